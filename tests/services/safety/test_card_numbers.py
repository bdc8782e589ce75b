from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn

from services.safety.card_numbers import (
    HIDDEN,
    contains_card_number,
    hide_card_numbers,
)
from services.text.words import ascii_digits

VISA = "4012888888881881"
SCRIPTS = {
    "latin": "0123456789",
    "tamil": "௦௧௨௩௪௫௬௭௮௯",
    "devanagari": "०१२३४५६७८९",
    "arabic": "٠١٢٣٤٥٦٧٨٩",
    "full width": "０１２３４５６７８９",
    "bold": "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗",
    "superscript": "⁰¹²³⁴⁵⁶⁷⁸⁹",
    "circled": "⓪①②③④⑤⑥⑦⑧⑨",
}
SEPARATORS = [
    *" -–—._/,|:\n\t\u00a0\u200b\u00ad*•·x'=",
    "",
    "  ",
    " - ",
    ", ",
    ") (",
    "\ufe0f\u20e3",
]


def written(digits, size=4, separator=" ", script="latin"):
    digits = digits.translate(str.maketrans(SCRIPTS["latin"], SCRIPTS[script]))
    return separator.join(digits[at : at + size] for at in range(0, len(digits), size))


def digit_strings(count):
    return st.text("0123456789", min_size=count, max_size=count)


@st.composite
def visa_numbers(draw):
    body = "4" + draw(digit_strings(14))
    return next(body + check for check in "0123456789" if luhn.is_valid(body + check))


@pytest.mark.parametrize("script", SCRIPTS)
def test_digits_of_any_script_are_read(script):
    assert ascii_digits(f"₹{SCRIPTS[script]}") == "₹0123456789"
    assert contains_card_number(written(VISA, script=script))


def test_the_checksum_catches_a_slip():
    assert luhn.is_valid(VISA)
    assert not luhn.is_valid(VISA[:-1] + "2")


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("size", [1, 4])
def test_any_spacing_is_hidden(separator, size):
    assert hide_card_numbers(f"use {written(VISA, size, separator)} now") == f"use {HIDDEN} now"


@given(
    visa_numbers(),
    st.sampled_from([1, 2, 4, 8]),
    st.sampled_from(SEPARATORS),
    st.sampled_from(list(SCRIPTS)),
    st.sampled_from(["", "card:", "No. 1 ", "25/12/2026 ", "₹5,000 ", "+91 98765 43210 "]),
    st.sampled_from(["", ".", " 12/27", " 12/27 123", " 2026-12-25", "cvv"]),
)
def test_a_number_is_found_whatever_stands_beside_it(number, size, gap, script, before, after):
    text = before + written(number, size, gap, script) + after
    assert contains_card_number(text)
    left = "".join(filter(str.isdigit, hide_card_numbers(text)))
    assert len(left) <= sum(map(str.isdigit, before + after))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("4222222222222", id="13 digits"),
        pytest.param("4012 8888 8888 1881 003", id="19 digits"),
        pytest.param("4012 8888 8888 1882", id="a wrong digit"),
        pytest.param("4012 8888 8888 188", id="a digit short"),
        pytest.param("4012-8888 88881881", id="uneven spacing"),
        pytest.param("40128888888818811227123", id="joined to its expiry and code"),
        pytest.param("4,012,888,888,881,881", id="grouped by a spreadsheet"),
        pytest.param("4012 ௮௮௮௮ ८८८८ 1881", id="mixed scripts"),
        pytest.param("5555 5555 5555 4444", id="Mastercard"),
        pytest.param("2223 0031 2200 3222", id="Mastercard 2"),
        pytest.param("3782 822463 10005", id="Amex"),
        pytest.param("3056 930902 5904", id="Diners"),
        pytest.param("6011 1111 1111 1117", id="Discover"),
    ],
)
def test_other_shapes_are_hidden_whole(text):
    assert hide_card_numbers(text) == HIDDEN


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        (f"{written(VISA)}, {written(VISA)}", f"{HIDDEN}, {HIDDEN}"),
        ("4012 8888 8888 1882 12/27", f"{HIDDEN} 12/27"),
        ("3782 822463 10005 12/27", f"{HIDDEN} 12/27"),
        (f"https://bank.example/?card={VISA}&x", f"https://bank.example/?card={HIDDEN}&x"),
    ],
)
def test_only_the_number_is_replaced(text, hidden):
    assert hide_card_numbers(text) == hidden


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Call 1800 425 3800 / 1800 11 2211.",
        "Call 1800 4250 0000 / 1800 1030.",
        "Call 000-800-100-1219 or +1 303 967 1096.",
        "Call 044-28592020, 044-28592021.",
        "Call 4567 8901, 4567 8902.",
        "Valid 2026-04-01 - 2027-03-31.",
        "Valid 31/03/2026 - 30/04/2027.",
        "Updated 2026-12-25 10:30:00.123456",
        "The offer ends in 2027.",
        "For the year ending 2026.",
        "Limits: 4,00,000 / 5,00,000 / 10,00,000",
        "Spend ₹4000, ₹5000, ₹6000, ₹7000",
        "Spend 4000, 5000, 6000, 7001",
        "Cover of ₹6,00,00,000 or $1,000,000.50",
        "Earn 5x or 10X points, 24x7.",
        "Get **5000** points.",
        "https://bank.example/files/1712345678901/terms-20261225103000.pdf?v=4.2",
        "Bengaluru 560001, Chennai 600001, Mumbai 400001",
    ],
)
def test_innocent_figures_are_left_alone(text):
    assert not contains_card_number(text)
    assert hide_card_numbers(text) == text


@given(st.sampled_from(["+91", "+44", "+49", "+55", "+86"]), digit_strings(11))
def test_no_international_phone_number_is_taken_for_a_card(code, digits):
    assert not contains_card_number(f"Call {code} {digits[:3]} {digits[3:7]} {digits[7:]}.")


@given(st.lists(digit_strings(9), min_size=2, max_size=4), st.sampled_from("6789"))
def test_no_list_of_mobile_numbers_is_taken_for_a_card(numbers, first):
    assert not contains_card_number(", ".join(written(first + rest, 5) for rest in numbers))


@given(st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)))
def test_no_timestamp_is_taken_for_a_card(moment):
    assert not contains_card_number(f"{moment:%Y%m%d%H%M%S} or {moment:%d.%m.%Y %H:%M:%S}")


@pytest.mark.parametrize(
    "masked",
    [
        "4111-****-****-1111",
        "4111 XXXX XXXX 1111",
        "4111 11xx xxxx 1111",
        "411111******1111",
        "41111111****1111",
        "•••• •••• •••• 1111",
        "4111 - **** - **** - 1111",
        "4111**1111",
        "4111…1111",
        "4111...1111",
        "XX1111",
        "4111-****-****-****",
        "௪௧௧௧-****-****-௧௧௧௧",
    ],
)
def test_a_masked_number_is_allowed_but_hidden(masked):
    assert not contains_card_number(f"{masked}, {masked}")
    assert hide_card_numbers(f"my {masked} card") == f"my {HIDDEN} card"


@pytest.mark.parametrize(
    "text", ["ending in 1881", "card ends with 2027", "last 4 digits are 1881", "Last four: 1881"]
)
def test_the_last_four_digits_are_hidden_when_named(text):
    assert hide_card_numbers(text) == text[:-4] + HIDDEN


@pytest.mark.parametrize("unit", ["1", "1 ", "1,", "11,", "1,000", "*", "x ", " ", "1" + "-" * 999])
def test_long_repetitive_text_does_not_stall_the_search(unit):
    filler = unit * (60_000 // len(unit))
    assert hide_card_numbers(f"{filler} and {VISA}").endswith(f"and {HIDDEN}")


@pytest.mark.parametrize("form", ["2027-01-01 22:47:11.{}+00:00", "2027-01-01T23:05:59.{}+05:30"])
def test_no_moment_of_the_day_is_a_card_number_but_one_beside_it_is(form):
    for moment in map(form.format, range(600780, 600790)):
        assert not contains_card_number(moment)
        assert hide_card_numbers(f"{moment} 4111 1111 1111 1111") == f"{moment} [card number]"
