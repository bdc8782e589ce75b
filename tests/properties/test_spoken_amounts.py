"""Figures and Hindi words have their properties in tests/services/test_amounts.py."""

from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from services.amounts import Unclear, find_amounts, read_amount
from services.amounts.figures import Figure, figures
from services.amounts.money import format_money
from tests.support.strategies import jumbles

ONES = """- one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
INDIAN = [(10**7, "crore"), (10**5, "lakh"), (1000, "thousand"), (100, "hundred")]
WESTERN = [(10**6, "million"), (1000, "thousand"), (100, "hundred")]

TAMIL_ONES = """- ஒன்று இரண்டு மூன்று நான்கு ஐந்து ஆறு ஏழு எட்டு ஒன்பது பத்து பதினொன்று பன்னிரண்டு
பதின்மூன்று பதினான்கு பதினைந்து பதினாறு பதினேழு பதினெட்டு பத்தொன்பது"""
TAMIL_TENS = "- - இருபது முப்பது நாற்பது ஐம்பது அறுபது எழுபது எண்பது தொண்ணூறு"
TAMIL_HUNDREDS = "- நூறு இருநூறு முந்நூறு நானூறு ஐநூறு அறுநூறு எழுநூறு எண்ணூறு தொள்ளாயிரம்"


def english(number, scales, hyphen):
    for size, name in scales:
        if number >= size:
            count, rest = divmod(number, size)
            tail = f" {'and ' * (rest < 100)}{english(rest, scales, hyphen)}" if rest else ""
            return f"{english(count, scales, hyphen)} {name}{tail}"
    if number < 20:
        return ONES.split()[number]
    return TENS.split()[number // 10] + (hyphen + ONES.split()[number % 10]) * (number % 10 > 0)


def tamil(number):
    for size, name in [(10**7, "கோடி"), (10**5, "லட்சம்"), (1000, "ஆயிரம்")]:
        if number >= size:
            count = "ஒரு" if number // size == 1 else tamil(number // size)
            return followed_by(f"{count} {name}", number % size)
    if number >= 100:
        return followed_by(TAMIL_HUNDREDS.split()[number // 100], number % 100)
    if number >= 20:
        return followed_by(TAMIL_TENS.split()[number // 10], number % 10)
    return TAMIL_ONES.split()[number]


def followed_by(word, rest):
    """A Tamil number changes its ending when a smaller one follows."""
    if not rest:
        return word
    joining = {"ம்": "த்து", "று": "ற்று", "து": "த்து", "டி": "டியே"}
    return f"{word[:-2]}{joining[word[-2:]]} {tamil(rest)}"


NUMBERS = st.integers(1, 10**9 - 1) | st.integers(1, 9999)


@given(NUMBERS, st.sampled_from([INDIAN, WESTERN]), st.sampled_from("- "), st.integers(0, 99))
def test_any_english_number_is_read_with_its_paise(rupees, scales, hyphen, paise):
    said = f"send {english(rupees, scales, hyphen)} rupees"
    said += f" and {english(paise, scales, hyphen)} paise" if paise else ""
    assert read_amount(f"{said} to Meena") == rupees + Decimal(paise) / 100


@given(NUMBERS)
def test_any_tamil_number_is_read(number):
    assert read_amount(f"மீனாவுக்கு {tamil(number)} ரூபாய் அனுப்பு") == number


@given(
    st.decimals("0.01", 99, places=2),
    st.sampled_from([("k", 3), (" lakh", 5), (" Cr", 7), (" लाख", 5), (" கோடி", 7)]),
)
def test_a_scale_multiplies_exactly(number, scale):
    text, value = f"₹{number}{scale[0]}", number.scaleb(scale[1])
    assert read_amount(f"pay {text}") == value
    assert figures(text) == {Figure(value, "INR")}


@given(NUMBERS, NUMBERS)
def test_two_amounts_are_both_found_and_neither_is_paid(first, second):
    written = [format_money(Decimal(number), "INR") for number in (first, second)]
    text = "send {} to Meena and {} to Ravi".format(*written)
    assert [text[found.start : found.end] for found in find_amounts(text)] == written
    assert read_amount(text) == Unclear("several")


@given(st.decimals(0, 10**11, places=2), st.sampled_from(["INR", "USD", "BDT", "EUR", "GBP"]))
def test_money_as_payan_writes_it_is_the_same_figure(number, currency):
    assert figures(f"Save {format_money(number, currency)}.") == {Figure(number, currency)}


@given(jumbles("point|crore|lakh|999999999999|0.000000000001|five|paise|half|rupees|minus|கோடி"))
def test_no_run_of_number_words_overflows(text):
    value = read_amount(text)
    assert not isinstance(value, Decimal) or 0 <= value == round(value, 2)
