from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from services.amounts import Amount, Unclear, find_amounts, read_amount
from services.amounts.lexicon import lists

AMOUNTS = """
2.5 lakh=250000 | 5k=5000 | 1 Cr=10000000 | ₹1,50,000/-=150000 | Rs.500=500 | rs500=500 | 2L=200000
dedh hazaar=1500 | ढाई सौ=250 | सवा लाख=125000 | साढ़े तीन हज़ार=3500 | पौने दो सौ=175 | पांचसौ=500
दो सौ भेज दो=200 | do sau bhej do=200 | bhej do 500=500 | मीना को 500 रुपये दो=500 | ५०० भेजो=500
दस रुपये पचास पैसे=10.50 | पन्द्रह सौ=1500 | निन्यानबे=99 | pachis hazar=25000 | paanch so rupaye=500
இரண்டாயிரத்து ஐநூறு=2500 | இரண்டாயிரத்தைநூறு=2500 | மூவாயிரம்=3000 | ஒன்றரை லட்சம்=150000
நூற்றைம்பது=150 | இருநூற்று இருபத்தைந்து=225 | ஆயிரத்து தொள்ளாயிரம்=1900 | ஐயாயிரம் ரூபாய்=5000
இருபத்தைந்தாயிரம்=25000 | பத்தாயிரம்=10000 | தொண்ணூற்றொன்பது=99 | ஐநூறுரூபாய்=500 | ௫௦௦=500
ஒரு கோடியே இருபது லட்சம்=12000000 | make a 500 payment=500 | बिस हजार=20000
rendayirathu ainooru=2500 | anju aayiram anuppu=5000 | noothi ambathu rooba=150
two and a half lakh=250000 | half a lakh=50000 | a lakh and a half=150000 | two fifty=250
one hundred and twenty-five=125 | two point five lakh=250000 | 1 lakh 50 thousand=150000 | 0=0
Pay Kiran1 10=10 | pay 98765@okbank 40=40 | send 500 on the 5th=500 | pay 200 for 2 coffees=200
send 300 on 12/05/2026 at 10:30=300 | 5 तारीख को 900 भेजो=900 | Meena - 500=500 | pay Anju 70=70
can you do five hundred=500 | send 500 right now=500 | pay 2000 on 5 March 2027=2000 | no 700=700
"""
NOT_AMOUNTS = """
भेज दो | bhej do | last 5 transactions | on the 5th | at 5 pm | pay Kiran1 | the second one
पिछले तीन महीने | கடைசி 5 பரிவர்த்தனைகள் | ஒரு பணம் அனுப்பு | இருக்கு | card ending in 4321
180 days | ரெண்டாயிரத்தீ ஐநூறு | two hundred dozen
call 9876543210 | 5 thousnd | 1,50 | मीना को पाँच सौ दो | 500 पैसे भेजो | mere saath | 1e5 | INV-204
"""


def entries(listed):
    return [entry.strip() for line in listed.strip().splitlines() for entry in line.split("|")]


@pytest.mark.parametrize("entry", entries(AMOUNTS))
def test_reads_the_amount(entry):
    text, value = entry.split("=")
    assert read_amount(text) == Decimal(value)


@pytest.mark.parametrize("text", entries(NOT_AMOUNTS))
def test_reads_nothing_from_other_numbers_or_doubtful_ones(text):
    assert read_amount(text) is None


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("range", "500-600 | 2 to 3k | दो तीन सौ | between one and two thousand | 500 या 600"),
        ("several", "500 to Meena and 700 to Ravi | 1k and 500"),
        ("negative", "send -500 | minus fifty | ₹-20 | -₹20"),
        ("foreign", "$50 | बीस डॉलर | 500 in euros | ৳500"),
        ("too_precise", "10.555 | 1.500"),
    ],
)
def test_says_why_an_amount_is_unclear(reason, texts):
    assert {text: read_amount(text) for text in entries(texts)} == dict.fromkeys(
        entries(texts), Unclear(reason)
    )


def test_a_number_in_an_ignored_name_is_not_an_amount():
    assert read_amount("pay studio 54 900", ignore=["Studio 54"]) == 900


def test_amounts_carry_their_place_and_currency():
    assert find_amounts("৳৫০,০০০ or 45k") == [
        Amount(50000, 0, 7, "BDT"),
        Amount(45000, 11, 14, None),
    ]


@pytest.mark.parametrize("language", ["hindi", "romanised_hindi"])
def test_every_spelling_below_a_hundred_has_its_own_value(language):
    counting = lists()[language]["counting"].split()
    assert len(counting) == 100
    for value, spellings in enumerate(counting):
        for spelling in spellings.split("/"):
            assert read_amount(f"{spelling} रुपये") == value, spelling


@seed(1)
@settings(deadline=None, database=None)
@given(st.integers(1, 10**10), st.sampled_from(["en_IN", "en_US"]), st.sampled_from("0०௦০"))
def test_figures_are_read_in_any_grouping_and_script(paise, locale, zero):
    value = Decimal(paise) / 100
    script = {ord("0") + digit: ord(zero) + digit for digit in range(10)}
    assert (
        read_amount(f"pay Kiran1 {format_decimal(value, locale=locale).translate(script)}") == value
    )


@seed(2)
@settings(deadline=None, database=None)
@given(st.integers(1, 10**9 - 1))
def test_any_hindi_number_is_read_beside_the_verb(value):
    names = [entry.split("/")[0] for entry in lists()["hindi"]["counting"].split()]
    rest, spoken = value, []
    for scale, word in [(10**7, "करोड़"), (10**5, "लाख"), (1000, "हज़ार"), (100, "सौ"), (1, "")]:
        count, rest = divmod(rest, scale)
        spoken += [names[count], word] if count else []
    assert read_amount(f"मीना को {' '.join(spoken)} रुपये भेज दो") == value


PIECES = (
    "two fifty hundred lakh and a half point दो सवा सौ ஐநூறு 5 0 1.5 k - ₹ paise , 999999999999"
)


@seed(3)
@settings(deadline=None, database=None, max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join))
def test_any_text_gives_spans_in_order_and_only_payable_values(text):
    edges = [edge for amount in find_amounts(text) for edge in (amount.start, amount.end)]
    assert edges == sorted(edges)
    if isinstance(value := read_amount(text), Decimal):
        assert value >= 0
        assert value == round(value, 2)
