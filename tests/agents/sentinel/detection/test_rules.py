"""Each rule, just inside and just outside its limits."""

from datetime import date

import pytest

from tests.support.payments_batch import MINUTE, chain, marked, pay, run

WEEK = 7 * 24


@pytest.mark.parametrize(
    ("rating", "country", "limit"),
    [
        ("low", "SG", 100_000),
        ("medium", "SG", 50_000),
        (None, None, 50_000),
        ("high", "SG", 20_000),
        ("high", "CH", 15_000),
    ],
)
def test_large_amount_goes_by_rating_and_corridor(rating, country, limit):
    who = {"customer_risk_rating": rating, "originator_country": "SG"}
    rows = [pay(usd=usd, beneficiary_country=country, **who) for usd in (limit, limit - 0.01)]
    assert marked("large_amount", rows) == 1


@pytest.mark.parametrize(
    ("origin", "limit"), [("SG", "domestic"), ("HK", "cross-border"), (None, "standard")]
)
def test_a_payment_is_called_domestic_only_when_both_countries_are_known(origin, limit):
    [case] = run([pay(usd=1e6, originator_country=origin, beneficiary_country="SG")]).cases
    assert f"the {limit} limit" in case.rule_hits[0].rationale


@pytest.mark.parametrize(("count", "last", "hits"), [(10, 24, 10), (10, 24 + MINUTE, 0), (9, 9, 0)])
def test_velocity(count, last, hits):
    rows = [pay(hour=hour) for hour in [*range(count - 1), last, 100]]
    assert marked("velocity", rows) == hits


@pytest.mark.parametrize(
    ("usd", "hour", "hits"),
    [(9_000, 72, 3), (10_000, 2, 3), (8_999.99, 2, 0), (10_000.01, 2, 0), (9_500, 72 + MINUTE, 0)],
)
def test_structuring(usd, hour, hits):
    rows = [pay(usd=9_500), pay(usd=9_900, hour=1), pay(usd=usd, hour=hour)]
    assert marked("structuring", rows) == hits


def test_structuring_follows_a_customer_across_accounts():
    assert marked("structuring", [pay(a, usd=9_500, customer_id="C") for a in "XYZ"]) == 3
    assert marked("structuring", [pay(a, usd=9_500) for a in "XYZ"]) == 0


@pytest.mark.parametrize(
    ("rule", "listed", "other"),
    [("blacklisted_country", "IR", "YE"), ("greylisted_country", "YE", "IR")],
)
def test_listed_countries_count_at_either_end(rule, listed, other):
    rows = [pay(originator_country=listed), pay(beneficiary_country=listed)]
    assert marked(rule, [*rows, pay(originator_country=other, beneficiary_country="RU")]) == 2


def test_a_listed_name_is_critical_at_any_amount():
    rows = [pay(usd=1, beneficiary_name="Dreskomir Vorlanthe"), pay(originator_name="Asha Rao")]
    [case] = run(rows).cases
    assert (case.transaction_ids, case.severity, case.critical) == (("T0",), "high", True)
    assert case.rule_hits[0].evidence["side"] == "beneficiary"


def test_only_a_confirmed_screening_flag_raises_an_alert_alone():
    found = run([pay(sanctions_screening=flag) for flag in ("none", "potential", "confirmed")])
    assert [(case.transaction_ids, case.severity) for case in found.cases] == [(("T2",), "high")]
    assert {rule.rule_id: rule.hits for rule in found.rules}["sanctions_flag"] == 2


@pytest.mark.parametrize(
    ("rows", "hits"),
    [
        (chain("ABCD"), 3),
        (chain("ABC"), 0),
        (chain("ABABA"), 0),
        (chain("ABCD", share=1), 3),
        (chain("ABCD", share=1.001), 0),
        (chain("ABCD", share=0.9), 3),
        (chain("ABCD", share=0.899), 0),
        (chain("ABCD", every=WEEK), 3),
        (chain("ABCD", every=WEEK + MINUTE), 0),
        (chain("ABCD", every=-1), 0),
        (chain("ABCD", usd=1_000), 3),
        (chain("ABCD", usd=999), 0),
        (chain("ABCDE", usd=50, every=60), 4),
        (chain("ABCDE", usd=50, every=61), 0),
        (chain("ABCDE", usd=0), 0),
    ],
)
def test_pass_through(rows, hits):
    assert marked("pass_through", rows) == hits


@pytest.mark.parametrize(
    ("rows", "hits"),
    [
        ([*chain("ABC"), pay("C", "A", 3_000, 48)], 3),
        ([*chain("ABC"), pay("C", "A", 2_999, 48)], 0),
        ([*chain("ABC"), pay("C", "A", 5_001, 48)], 0),
        ([*chain("ABC"), pay("C", "A", 4_000, 24 + 2 * WEEK)], 3),
        ([*chain("ABC"), pay("C", "A", 4_000, 24 + 2 * WEEK + MINUTE)], 0),
        ([*chain("ABC"), pay("C", "A", 5, 30), pay("C", "A", 4_000, 48)], 3),
        ([*chain("ABC", customer_id="X"), pay("C", "Z", 4e3, 48, beneficiary_customer_id="X")], 3),
        ([*chain("ABC"), pay("C", "Z", 4_000, 48)], 0),
        (chain("ABA", usd=10_000), 2),
        (chain("ABA", usd=9_999), 0),
        (chain("ABCA", usd=999), 0),
        (chain("ABCDA", usd=30), 4),
        (chain("AAA", usd=10_000), 0),
    ],
)
def test_round_trip(rows, hits):
    assert marked("round_trip", rows) == hits


@pytest.mark.parametrize("rule", ["fan_in", "fan_out"])
@pytest.mark.parametrize(
    ("last", "hits"),
    [(("Z", 500, WEEK), 5), (("Z", 499, 1), 0), (("Z", 500, WEEK + MINUTE), 0), (("V", 500, 1), 0)],
)
def test_fans_count_different_accounts(rule, last, hits):
    spokes = [*((account, 800, 0) for account in "VWXY"), last]
    step = 1 if rule == "fan_in" else -1
    rows = [pay(*(account, "H")[::step], usd, hour) for account, usd, hour in spokes]
    assert marked(rule, rows) == hits


def test_pep():
    assert marked("pep", [pay(customer_is_pep=flag) for flag in (True, False, None)]) == 1


def test_kyc_is_overdue_from_the_day_after():
    days = (date(2026, 3, 1), date(2026, 3, 2), None)
    assert marked("kyc_overdue", [pay(kyc_due_date=day) for day in days]) == 1


@pytest.mark.parametrize(
    ("columns", "hits"),
    [
        ({"swift_mt": "MT103", "swift_f50_present": False}, 1),
        ({"channel": "SWIFT", "swift_f59_present": False}, 1),
        ({"swift_mt": "MT103", "travel_rule_complete": False, "usd": None}, 1),
        ({"swift_mt": "MT103", "travel_rule_complete": False, "usd": 1_000}, 0),
        ({"swift_mt": "MT103", "travel_rule_complete": True}, 0),
        ({"channel": "Cash", "swift_f50_present": False}, 0),
    ],
)
def test_wire_details(columns, hits):
    assert marked("wire_details", [pay(**{"usd": 1_000.01, **columns})]) == hits
