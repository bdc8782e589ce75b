from datetime import date, datetime
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from services.tables import Amounts, CellError, Dates, parse_boolean
from services.tables.cells import as_cell

DAYS = st.dates(date(1970, 1, 1), date(2068, 12, 31))


def having_seen(parser, *cells):
    for cell in cells:
        parser.observe(cell)
    return parser


@pytest.mark.parametrize(
    ("cell", "number", "currency"),
    [
        ("Rs. 1,50,000/-", "150000", "INR"),
        ("Rs.500", "500", "INR"),
        ("2 lakh", "200000", None),
        ("₹1.125 Crores", "11250000", "INR"),
        ("२ लाख रुपये", "200000", "INR"),
        ("1.234,50 €", "1234.5", "EUR"),
        ("1\u202f234,5", "1234.5", None),
        ("CHF 1'234.50", "1234.5", "CHF"),
        ("500 LKR", "500", "LKR"),
        ("($1,500)", "-1500", "USD"),
        ("12.5-", "-12.5", None),
        ("0.125", "0.125", None),
        (".5", "0.5", None),
        ("1.5E+05", "150000", None),
        (as_cell(1.234), "1.234", None),
    ],
)
def test_amounts_as_people_write_them(cell, number, currency):
    assert Amounts().parse(cell) == (Decimal(number), currency)


@pytest.mark.parametrize("cell", ["", "10%", "5-10", "1,2,3", "NaN", "2 visits", "$5 EUR", "--5"])
def test_what_is_not_one_amount_is_refused(cell):
    with pytest.raises(CellError, match="not an amount"):
        Amounts().parse(cell)


def test_other_cells_settle_the_decimal_mark():
    assert having_seen(Amounts(), "2,5").parse("1.500").number == 1500
    assert having_seen(Amounts(), "2.5").parse("1.500").number == Decimal("1.5")
    assert Amounts(",").parse("1,500").number == Decimal("1.5")


@pytest.mark.parametrize(
    ("parser", "cell"),
    [
        (Amounts(), "1.500"),
        (Amounts(semicolons=True), "1,500"),
        (having_seen(Amounts(), "2,5", "2.5"), "1,500"),
    ],
)
def test_an_unsettled_amount_is_not_guessed(parser, cell):
    with pytest.raises(CellError, match=r"1\.5 or 1500|1500 or 1\.5"):
        parser.parse(cell)


@given(
    st.decimals(-(10**11), 10**11, places=3),
    st.sampled_from(["en_IN", "en_US", "de_DE", "fr_FR"]),
)
def test_an_amount_survives_any_locale(number, locale):
    parser = having_seen(Amounts(), format_decimal(Decimal("0.5"), locale=locale))
    assert parser.parse(format_decimal(number, locale=locale)).number == number


@given(
    DAYS,
    st.sampled_from(
        ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%y", "%A, %B %d, %Y", "%Y%m%d"]
    ),
)
def test_a_date_survives_any_layout(day, layout):
    parser = having_seen(Dates(), date(2026, 12, 31).strftime(layout))
    assert parser.parse_date(day.strftime(layout)) == day


@given(DAYS)
def test_without_evidence_a_date_is_right_or_refused(day):
    cell = f"{day.day}/{day.month}/{day.year}"
    if Dates().observe(cell):
        with pytest.raises(CellError, match="either way"):
            Dates().parse_date(cell)
    else:
        assert Dates().parse_date(cell) == day


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("31st Dec. 2026", "2026-12-31"),
        ("31 டிசம்பர் 2026", "2026-12-31"),
        ("46387.5", "2026-12-31T12:00"),
        ("31/12/2026 12:05 AM", "2026-12-31T00:05"),
        ("31 Dec 2026, 9:30 pm IST", "2026-12-31T21:30+05:30"),
        ("2026-12-31 09:30:15.25 UTC", "2026-12-31T09:30:15.25Z"),
        ("1798709400000", "2026-12-31T09:30Z"),
    ],
)
def test_dates_and_times_as_people_write_them(cell, moment):
    assert Dates().parse_datetime(cell) == datetime.fromisoformat(moment)


@pytest.mark.parametrize("cell", ["31/02/2026", "Dec 2026", "2026", "31/12/2026 25:00", "12/31/26"])
def test_what_is_not_a_date_in_the_given_order_is_refused(cell):
    with pytest.raises(CellError):
        Dates("dmy").parse_date(cell)


def test_a_file_with_both_orders_settles_nothing():
    assert having_seen(Dates(), "31/12/2026", "12/31/2026").order is None


def test_booleans():
    assert [parse_boolean(cell) for cell in ("TRUE", " y", "0", "No")] == [True, True, False, False]


@given(st.text() | st.text("0123456789,./-:+ eTrs₹²"))
def test_any_text_is_a_value_or_a_cell_error(cell):
    for parse, kind in (
        (lambda text: having_seen(Amounts(), text).parse(text).number, Decimal),
        (having_seen(Dates(), cell).parse_datetime, datetime),
        (parse_boolean, bool),
    ):
        try:
            assert isinstance(parse(cell), kind)
        except CellError as error:
            assert str(error).endswith(".")
