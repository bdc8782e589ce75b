"""A perk in words."""

import pytest

from services.amounts.figures import figures
from tests.support.made_up_card import QUARTER_RUPEE, descriptions, phrase, record_of

MONTHLY = {"merchants": ["bookmyshow"], "period": "month"}


@pytest.mark.parametrize(
    ("perk", "description", "fields"),
    [
        (
            MONTHLY | {"kind": "second_ticket", "up_to": 500, "times": 2, "cap": 1000},
            "Second film ticket free on BookMyShow. "
            "You can use it twice a month, for up to ₹500 each time.",
            ("benefit", "movies", None, None),
        ),
        (
            MONTHLY | {"kind": "free_ticket", "up_to": 250, "times": 2, "cap": 400},
            "2 free film tickets a month on BookMyShow. Up to ₹250 a ticket. Up to ₹400 a month.",
            ("benefit", "movies", None, None),
        ),
        (
            MONTHLY | {"kind": "discount", "percent": 10, "times": 1, "cap": 100},
            "10% off at BookMyShow. You can use it once a month, for up to ₹100 each time.",
            ("benefit", "movies", None, None),
        ),
        (
            {"kind": "fuel_waiver", "percent": 1, "cap": 250, "period": "statement_cycle"},
            "1% fuel surcharge waived. Up to ₹250 each statement cycle.",
            ("benefit", "fuel", None, None),
        ),
        (
            {"kind": "credit", "amount": 300, "categories": ["hotels"], "period": "year"},
            "₹300 back a year on hotels.",
            ("benefit", "hotels", 300, "saving"),
        ),
        (
            {"kind": "milestone", "points": 10000, "period": "year"},
            "Spending bonus: 10,000 points. You can earn it once a year. "
            "The points come to about ₹2,500, redeemed for statement credit.",
            ("benefit", "rewards", None, None),
        ),
        (
            {"kind": "welcome", "what": phrase("a gift voucher"), "amount": 500},
            "Welcome gift: a gift voucher worth ₹500.",
            ("benefit", "rewards", 500, "saving"),
        ),
        (
            {"kind": "cover", "what": phrase("baggage cover"), "topic": "baggage", "amount": 10**5},
            "Baggage cover of up to ₹1,00,000.",
            ("benefit", "baggage", 100000, "cover"),
        ),
        (
            {"kind": "service", "what": phrase("golf"), "topic": "golf"}
            | {"times": 4, "period": "year"},
            "Golf, 4 times a year.",
            ("benefit", "golf", None, None),
        ),
        (
            {"kind": "limit", "what": phrase("ATM cash withdrawals"), "amount": 25000},
            "Daily limit of ₹25,000 on ATM cash withdrawals.",
            ("good_to_know", "cash_withdrawal", None, None),
        ),
    ],
)
def test_perks(perk, description, fields):
    record = record_of(perks=[perk | {"id": "it"}], point_values=QUARTER_RUPEE)
    assert record.description == description
    assert (record.kind, record.category, record.value, record.value_kind) == fields
    assert all(figures(each) == figures(description) for each in descriptions(record))
