"""Ranking and comparison."""

import re
from decimal import Decimal
from itertools import combinations
from typing import get_args

import pytest

from agents.advisor.built_in import built_in_products
from agents.advisor.comparing import NothingToCompareError, compare
from agents.advisor.matching import rank
from agents.advisor.parsing.request import Request
from agents.advisor.payloads import comparison_card
from agents.advisor.profile import Profile
from agents.advisor.selection import caveats
from agents.banking_guides.guides import Circumstance
from services.language import Language

BD = [product for product in built_in_products() if product.market == "BD"]
ANY_PRODUCT_FITS = Profile(
    age=30,
    income_monthly=10**6,
    employment_type="salaried",
    deposit=10**8,
    circumstances=get_args(Circumstance),
)
CLAIMS = {
    "highest stated starting rate": ("Yearly rate", max),
    "lowest stated starting rate": ("Yearly rate", min),
    "lowest stated yearly fee": ("Yearly fee", min),
    "lowest stated outlay": ("Least to put in over the first year", min),
}


def named(*names):
    return [next(p for p in BD if p.name == f"Shapla {name}") for name in names]


def ranked(profile=None, **request):
    found = rank(BD, Request(**request), profile or Profile())
    return [product.name.removeprefix("Shapla ") for product in found]


def first_number(cell):
    match = re.match(r"[₹৳]?([\d,.]*\d)", cell)
    return Decimal(match[1].replace(",", "")) if match else None


@pytest.mark.parametrize("market", ["IN", "BD"])
@pytest.mark.parametrize("wishes", [set(), {"low_fee"}, {"high_return"}])
def test_the_reason_can_be_checked_from_the_printed_table(market, wishes):
    products = [product for product in built_in_products() if product.market == market]
    for pair in combinations(products, 2):
        card = comparison_card(compare(pair, ANY_PRODUCT_FITS, wishes), Language.ENGLISH)
        if pair[0].kind != pair[1].kind:
            assert card["recommended"] is card["recommended_id"] is None
            assert "no winner" in card["reason"]
            assert not any(row["deciding"] for row in card["rows"])
            continue
        table = {row["label"]: row["cells"] for row in card["rows"]}
        winner = [product.name for product in pair].index(card["recommended"])
        claims = [CLAIMS[claim] for claim in CLAIMS if claim in card["reason"]]
        assert len(claims) == ("No comparable figure" not in card["reason"])
        for label, best in claims:
            figures = [first_number(cell) for cell in table[label]]
            assert figures[winner] == best(f for f in figures if f is not None)
            assert figures[0] != figures[1]
            assert table[label][winner] in card["reason"]


def test_a_borrower_gets_the_low_rate_and_a_saver_the_high_one():
    loans, savings = named("Quick Loan", "Flexi Loan"), named("Everyday Savings", "Savings Plus")
    assert compare(loans, Profile()).recommended == loans[1]
    assert compare(savings, Profile()).recommended == savings[1]
    assert compare(savings, Profile(), {"low_fee"}).recommended == savings[0]


def test_a_tie_is_broken_by_the_next_figure_and_says_so():
    found = compare(named("Savings Plus", "Steady DPS", "Growth DPS"), Profile(), {"low_fee"})
    assert found.recommended.name == "Shapla Growth DPS"
    assert list(map(str, found.deciding_rows)) == ["Yearly fee", "Yearly rate"]
    assert "Among those level" in str(found.reason)


def test_what_is_out_of_reach_is_shown_but_not_recommended():
    products = named("Premier Deposit", "Savings Plus", "Everyday Savings")
    found = compare(products, Profile(deposit=10_000))
    assert (found.products, found.recommended) == (products, products[2])
    assert "Out of reach: Shapla Premier Deposit. Not met: a deposit of at least" in str(
        found.reason
    )


def test_an_excluded_product_never_reaches_the_table():
    products = named("Growth DPS", "Mudaraba DPS", "Mudaraba Hajj DPS")
    card = comparison_card(compare(products, Profile(shariah_only=True)), Language.ENGLISH)
    assert "Growth" not in str(card)
    assert "6.5% (provisional" in card["reason"]
    with pytest.raises(NothingToCompareError):
        compare(products[:1], Profile(shariah_only=True))


def test_ranking_follows_the_wish():
    cards = ("credit_card",)
    assert ranked(types=cards, wishes=frozenset({"low_fee"}))[0] == "Visa Classic"
    assert ranked(types=cards, wishes=frozenset({"premium"}))[0] == "Visa Platinum"
    assert ranked(types=("personal_loan",), wishes=frozenset({"short_term"}))[0] == "Quick Loan"
    assert ranked(types=cards, islamic=True) == ["Ujrah Gold", "Ujrah Platinum"]


def test_ranking_follows_the_profile():
    saver = {"age": 30, "income_monthly": 25_000, "employment_type": "salaried"}
    assert ranked(Profile(**saver, deposit=100_000), category="deposit")[0] == "Premier Deposit"
    assert ranked(Profile(**saver, deposit=1_000), category="deposit")[:2] == [
        "Growth DPS",
        "Mudaraba Savings",
    ]
    assert ranked(Profile(shariah_only=True), types=("dps",)) == [
        "Mudaraba Hajj DPS",
        "Mudaraba DPS",
    ]


def test_a_fee_that_outweighs_the_rate_on_a_small_balance_is_pointed_out():
    savings = named("Everyday Savings", "Mudaraba Savings", "Savings Plus")
    reason = str(compare(savings, Profile()).reason)
    assert "৳600 more than that of Shapla Everyday Savings" in reason
    assert "under about ৳40,000" in reason
    assert "outweighs" not in str(compare(savings, Profile(), {"low_fee"}).reason)
    assert "outweighs" not in str(compare(named("Steady DPS", "Growth DPS"), Profile()).reason)


def test_bangladesh_has_islamic_savings_accounts_to_compare():
    savings = [product for product in BD if product.type == "savings_account"]
    assert len(compare(savings, Profile(shariah_only=True)).products) > 1


def test_the_provisional_rate_is_named_by_its_product():
    said = str(caveats(named("Everyday Savings", "Mudaraba Savings"))[0])
    assert "Shapla Mudaraba Savings is provisional" in said and "Everyday" not in said
