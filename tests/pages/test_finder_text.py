import pytest

from pages.widgets.card_field import card_field_text, read_card_field
from pages.widgets.markup import linked

MASKED = "4567-****-****-7302"


@pytest.mark.parametrize(
    ("typed", "name", "number"),
    [
        ("  ", None, None),
        ("sbi  cashback", "sbi cashback", None),
        ("एसबीआई कैशबैक", "एसबीआई कैशबैक", None),
        ("kotak 811", "kotak 811", None),
        ("venture x", "venture x", None),
        ("4567 xxxx xxxx 7302", None, MASKED),
        ("Visa 4567…7302", None, MASKED),
        ("4567 89** **** 7302", None, MASKED),
        ("hdfc millennia (4567 •••• •••• 7302)", "hdfc millennia", MASKED),
        ("4567********7302 - axis ace", "axis ace", MASKED),
        ("kotak 811 4567 **** **** 7302", "kotak 811", MASKED),
        ("venture x 4567 xxxx xxxx 7302", "venture x", MASKED),
        ("coral4567xxxxxxxx7302", "coral", MASKED),
        ("sbi cashback xxxx 7302", "sbi cashback", None),
        ("sbi cashback 7302", "sbi cashback", None),
    ],
)
def test_the_card_field_takes_a_name_a_number_or_both(typed, name, number):
    fields = read_card_field(typed)
    assert (fields.get("card_name"), fields.get("card_number")) == (name, number)
    assert read_card_field(card_field_text(name or "", number or "")) == fields


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("4539 1488 0343 6467", ""),
        ("sbi cashback 4539148803436467", ""),
        ("४५३९ १४८८ ०३४३ ६४६७", ""),
        ("4539 1488 0343", ""),
        ("4539", ""),
        ("hdfc millennia 5241 **** **** 7302", "hdfc millennia"),
    ],
)
def test_a_faulty_number_is_passed_on_to_be_refused_and_leaves_the_field(typed, left):
    fields = read_card_field(typed)
    assert fields["card_number"] == typed
    assert card_field_text(fields.get("card_name", ""), typed) == left


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Call 1-800-847-2911.", "tel:1-800-847-2911"),
        ("Call Visa on +1 303 967 1096.", "tel:+1-303-967-1096"),
        ("Ring 1860 180 1290 first", "tel:1860-180-1290"),
        ("Book at https://example.org/a?b=1&c=2.", "https://example.org/a?b=1&amp;c=2"),
        ("Check your visits at lounge.example.in.", "https://lounge.example.in"),
        ("www.example.org पर जाएँ", "https://www.example.org"),
    ],
)
def test_a_claim_route_can_be_tapped(text, target):
    assert f'href="{target}"' in linked(text)


def test_amounts_dates_and_markup_stay_text():
    text = "<b>₹18000000</b> or 1,80,00,000 from 2026-01-05 to 01-02-2027, help@example.com"
    assert linked(text).unescape() == text
    assert "<" not in linked(text)
