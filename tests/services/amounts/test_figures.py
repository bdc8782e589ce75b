from decimal import Decimal

import pytest

from services.amounts.figures import figures, find_figures
from services.amounts.money import format_money, reference_rates


@pytest.mark.parametrize(
    ("figure", "spellings"),
    [
        (
            "150000 INR",
            "₹1,50,000|₹150,000|Rs. 1.5 lakh|Rs150000/-|INR 150k|1,50,000 rupees|₹१,५०,०००"
            "|1.5 लाख रुपये|ரூ.1.5 லட்சம்|1,50,000 ரூபாய்க்கு|1,50,000 रुपयों",
        ),
        ("20000000 INR", "₹2 crore|₹2 Cr|₹2 करोड़|₹2 கோடி"),
        ("500 USD", "$500|US$500.00|USD 500|500 dollars|500 US dollars|500 டாலருக்கு|500 डॉलर"),
        ("500 BDT", "৳500|Tk 500|Tk. 500|tk500|500 taka|BDT 500"),
        ("2.5 %", "2.5%|2.50 per cent|2.5 percent|2.5 प्रतिशत|2.5 சதவீதத்"),
        ("5", "5 km|5 credits|5 lacquer boxes|offers 5|5."),
    ],
)
def test_one_figure_in_many_spellings(figure, spellings):
    for text in spellings.split("|"):
        assert list(map(str, figures(text))) == [figure], text


def test_a_currency_sign_belongs_to_the_number_after_it():
    text = "2 ₹500 vouchers"
    assert [text[start:end] for _, start, end in find_figures(text)] == ["2", "₹500"]


@pytest.mark.parametrize(
    ("amount", "currency", "text"),
    [("100000", "INR", "₹1,00,000"), ("100000.5", "USD", "$100,000.50"), ("5.00", "USD", "$5")],
)
def test_money_is_grouped_as_its_users_expect(amount, currency, text):
    assert format_money(Decimal(amount), currency) == text
    assert figures(text) == {(Decimal(amount), currency)}


def test_only_currencies_with_a_rate_are_converted():
    rates = reference_rates()
    assert rates.to_usd(rates.per_usd["INR"] * 3, "INR") == 3
    assert rates.to_usd(Decimal(3), "USD") == 3
    assert rates.to_usd(Decimal(3), "XXX") is None
