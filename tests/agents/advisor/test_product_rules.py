from decimal import Decimal

import pytest

from agents.advisor.built_in import built_in_products
from agents.advisor.payloads import assessment_card
from agents.advisor.product import ProductType
from agents.advisor.profile import Profile
from agents.advisor.rules import assess, rule_for, slots_needed
from services.language import Language

SAVING = {"savings_account", "dps", "monthly_sip"}
CREDIT = {"credit_card", "personal_loan"}
INVESTING = {"investment_account", "wealth_management"}
PREMIUM = {"fixed_deposit_premium"}


def assessed(market, **profile):
    return assess(Profile(**profile), [p for p in built_in_products() if p.market == market])


def about(name, market="BD", **profile):
    return next(a for a in assessed(market, **profile) if a.product.name == name)


@pytest.mark.parametrize("market", ["IN", "BD"])
@pytest.mark.parametrize(
    ("age", "income", "work", "deposit", "expected"),
    [
        (17, 20_000, "salaried", 0, set()),
        (18, 20_000, "salaried", 0, SAVING),
        (65, 20_000, "salaried", 0, SAVING),
        (66, 20_000, "salaried", 0, set()),
        (30, "19999.99", "salaried", 0, set()),
        (30, 20_000, "self-employed", 0, set()),
        (20, 30_000, "student", 0, set()),
        (21, 30_000, "student", 0, CREDIT),
        (90, 30_000, "retired", 0, CREDIT),
        (21, "29999.99", "student", 0, set()),
        (17, "49999.99", "student", 0, set()),
        (17, 50_000, "student", 0, INVESTING),
        (17, 0, "unemployed", "99999.99", set()),
        (17, 0, "unemployed", 100_000, PREMIUM),
        (40, 50_000, "salaried", 100_000, SAVING | CREDIT | INVESTING | PREMIUM),
    ],
)
def test_each_boundary(market, age, income, work, deposit, expected):
    found = assessed(market, age=age, income_monthly=income, employment_type=work, deposit=deposit)
    for each in found:
        assert each.reasons
        if rule_for(each.product.type):
            meets_the_rule = each.status == "eligible" or each.out_of_reach
            assert meets_the_rule == (each.product.type in expected)
            assert bool(each.to_change) == (each.status == "not_eligible")
        else:
            assert each.status != "eligible"
    assert {each.product.type for each in found} >= expected


@pytest.mark.parametrize(("market", "name", "gap"), [("BD", "Shapla", "৳"), ("IN", "Neem", "₹")])
def test_the_gap_is_given_in_the_markets_currency(market, name, gap):
    card = about(f"{name} Visa Gold", market, age=28, income_monthly=25_000)
    assert list(map(str, card.to_change)) == [f"Needs {gap}5,000 more a month."]


def test_a_missing_answer_leaves_it_open_unless_another_already_fails():
    open_yet = about("Shapla Steady DPS", age=30)
    assert (open_yet.status, open_yet.missing) == ("unknown", ["income_monthly", "employment_type"])
    assert about("Shapla Steady DPS", age=17).status == "not_eligible"


def test_no_rule_is_invented_for_a_home_loan():
    loan = about("Home loan", "IN", age=30, income_monthly=Decimal(10**6))
    assert (loan.status, loan.missing) == ("unknown", [])
    assert "No rule of ours" in str(loan.reasons[0])
    assert "18 to 70" in str(loan.reasons[1])
    assert slots_needed([ProductType.HOME_LOAN]) == []


def test_only_the_slots_that_a_rule_reads_are_needed():
    assert slots_needed([ProductType.CREDIT_CARD]) == ["age", "income_monthly"]
    assert slots_needed([ProductType.FIXED_DEPOSIT_PREMIUM]) == ["deposit"]


def test_the_shariah_preference_leaves_conventional_products_out():
    assert {a.product.shariah_compliant for a in assessed("IN", shariah_only=True)} == {True}


@pytest.mark.parametrize("language", [Language.TAMIL, Language.HINDI])
def test_every_assessment_is_in_the_readers_language(language):
    for each in assessed("IN", age=19, income_monthly=25_000, deposit=500):
        card = assessment_card(each, language)
        for text in [*card["reasons"], *card["to_change"], card["product"]["summary"]]:
            assert language.share_of(text) > 0.3, text
