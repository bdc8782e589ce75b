from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn

from agents.benefits.masked_number import MaskedCard, parse_masked
from services.safety.card_numbers import (
    HIDDEN,
    contains_card_number,
    hide_card_numbers,
)
from tests.support.strategies import ZEROS, card_numbers, digits, in_groups, in_script, jumbles

GAPS = st.sampled_from(["", " ", "-", ".", " - ", "\u00a0", "\u200b", "–"])
PROSE = st.sampled_from(["", "My card: ", "கார்டு ", "(", "Paid ₹1,500 on 2026-03-01 with "])


@given(card_numbers(), st.data())
def test_the_checksum_catches_any_one_wrong_digit(number, data):
    at, slip = data.draw(st.integers(0, len(number) - 1)), data.draw(st.integers(1, 9))
    assert luhn.is_valid(number)
    assert not luhn.is_valid(f"{number[:at]}{(int(number[at]) + slip) % 10}{number[at + 1 :]}")


@given(st.lists(card_numbers(), min_size=1, max_size=3), GAPS, ZEROS, PROSE)
def test_cards_are_hidden_and_the_words_around_them_kept(numbers, gap, zero, before):
    typed = [in_script(in_groups(number, 4, gap), zero) for number in numbers]
    text = f"{before}{' and '.join(typed)} thanks"
    assert contains_card_number(text)
    assert hide_card_numbers(text) == f"{before}{' and '.join([HIDDEN] * len(typed))} thanks"


@given(jumbles("4111|1111|4111111111111111|****|xx|-|,|.|+|12/27|2026-01-02|1,000|ending in|४१११"))
def test_no_card_number_is_left_after_hiding(text):
    assert not contains_card_number(hide_card_numbers(text))


@given(digits(3), digits(4), st.sampled_from("*xX•●#"), GAPS, ZEROS)
def test_a_masked_card_is_read_and_is_hidden_in_text(first, last, mask, gap, zero):
    typed = in_script(gap.join([f"4{first}", mask * 4, mask * 4, last]), zero)
    card = parse_masked(typed)
    assert card == MaskedCard(f"4{first}", last) == parse_masked(card.masked)
    assert hide_card_numbers(f"Use {card.masked}.") == f"Use {HIDDEN}."


@given(card_numbers(), GAPS, ZEROS)
def test_a_full_number_is_never_read_as_a_masked_one(number, gap, zero):
    assert parse_masked(in_script(in_groups(number, 4, gap), zero)) is None


@given(jumbles("4111|9876|12|****|xx|-|.|...|visa|४१११", most=6))
def test_any_text_is_eight_plain_digits_or_no_card(text):
    if card := parse_masked(text):
        kept = card.first + card.last
        assert len(kept) == 8 and kept.isascii() and kept.isdigit()
