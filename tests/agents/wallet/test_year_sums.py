"""A year with one card, against sums worked by hand."""

import random
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.catalogue.cards.files import all_cards
from services.errors import InvalidRequestError
from services.language import Language
from tests.support.made_up_card import QUARTER_RUPEE, cap, card_with, phrase
from tests.support.wallet import planner
from tests.support.wallet_year import LINES, alone, year

BASE = {"id": "base", "percent": 1, "cap": "none"}


def working(card):
    return " ".join(each.text for each in card.sums)


@pytest.mark.parametrize(
    ("card", "spend", "rewards"),
    [
        # Caps in cashback, by statement, by quarter, and shared by merchants.
        ("sbi-cashback", {"online": 60_000}, 12 * 2000),
        ("sbi-cashback", {"online": 10_000, "other": 5000}, 12 * (500 + 50)),
        ("sbi-flipkart", {"flipkart": 30_000}, 4 * 4000),
        ("axis-flipkart", {"myntra": 20_000, "flipkart": 10_000}, 4 * 4000 + 12 * 500),
        ("axis-ace", {"swiggy": 10_000, "zomato": 10_000, "other": 1000}, 12 * (500 + 15)),
        # Caps in points: on a percentage, on each category, and on the extra points alone.
        ("hdfc-millennia", {"amazon": 30_000, "other": 10_000}, 12 * (1000 + 100)),
        ("hdfc-infinia", {"groceries": 90_000, "utilities": 30_000}, 12 * (2000 + 1000) * 0.3),
        ("hdfc-regalia-gold", {"myntra": 60_000}, 12 * (1500 + 5000) * 0.15),
        # Past a cap: the base rate, or a rate of its own.
        ("sbi-simplysave", {"dining": 90_000}, 12 * (5000 + 100) * 0.25),
        ("citi-costco-anywhere", {"fuel": 1000}, 7000 * 0.04 + 5000 * 0.01),
        ("axis-magnus", {"travel_edge": 3_00_000}, 12 * (60_000 + 17_500) * 0.2),
        # Steps, and steps under a cap.
        ("axis-cashback", {"online": 50_000}, 12 * (100 + 1750 + 700)),
        ("axis-cashback", {"online": 2_00_000}, 12 * 4000),
        ("axis-magnus", {"other": 2_00_000}, 12 * (9000 + 8750) * 0.2),
        ("au-ixigo", {"insurance": 50_000}, 12 * 100 * 0.25),
        # Exclusions, and rates that need something that we were not told.
        ("sbi-cashback", {"fuel": 5000, "utilities": 3000, "rent": 20_000}, 0),
        ("icici-amazon-pay", {"online": 10_000}, 12 * 100),
        ("icici-amazon-pay", {"amazon": 10_000}, 12 * 300),
        ("us-bank-cash-plus", {"utilities": 1000}, 12 * 10),
        # 2% at Lyft ends after 9 of the 12 months, and 1.5% follows.
        ("chase-freedom-unlimited", {"lyft": 100}, 9 * 2 + 3 * 1.5),
    ],
)
def test_rewards_of_real_cards(card, spend, rewards):
    assert float(alone(card, spend).rewards) == pytest.approx(rewards, abs=0.001)


@pytest.mark.parametrize(
    ("limit", "rewards"),
    [
        (cap(300), 12 * 300),
        (cap(300, period="statement_cycle"), 12 * 300),
        (cap(300, period="quarter"), 4 * 300),
        (cap(300, period="half_year"), 2 * 300),
        (cap(300, period="year"), 300),
        (cap(300, period=None), 300),
        (cap(400, "points"), 12 * 100),
        (cap(4000, "spend"), 12 * 200),
        (cap(4000, "spend", then="base"), 12 * (200 + 60)),
        (cap(4000, "spend", then={"percent": 2}), 12 * (200 + 120)),
        (cap(600, "spend", "quarter", then="base"), 4 * (30 + 294)),
    ],
)
def test_each_kind_of_cap_on_5_percent_of_10000_a_month(limit, rewards):
    dining = {"id": "dining", "categories": ["dining"], "percent": 5, "cap": limit}
    card = card_with(earn=[dining, BASE], point_values=QUARTER_RUPEE)
    assert alone(card, {"dining": 10_000}).rewards == rewards


def test_rules_share_a_cap_and_the_rest_falls_under_the_base_rules_own():
    shared = cap(500, group="both", then="base")
    card = card_with(
        earn=[
            {"id": "dining", "categories": ["dining"], "percent": 10, "cap": shared},
            {"id": "fuel", "categories": ["fuel"], "percent": 5, "cap": shared},
            BASE | {"cap": cap(100)},
        ]
    )
    assert alone(card, {"dining": 3000, "fuel": 3000}).rewards == 12 * (300 + 150)
    # 5% of 4,000 fills the cap, and the other 6,000 earns 1%.
    assert alone(card, {"dining": 3000, "fuel": 10_000}).rewards == 12 * (500 + 60)
    assert alone(card, {"dining": 3000, "fuel": 10_000, "other": 9000}).rewards == 12 * 600


def test_a_step_stops_at_its_most_points():
    step = {"above": 20_000, "period": "month", "points": 8, "max_points": 2000}
    rule = {"id": "base", "points": 4, "per": 100, "steps": [step]}
    card = card_with(earn=[rule], point_values=QUARTER_RUPEE)
    assert alone(card, {"other": 30_000}).rewards == 12 * (800 + 800) / 4
    assert alone(card, {"other": 90_000}).rewards == 12 * (800 + 2000) / 4


def test_the_holders_replies_picks_and_redemption_count():
    with_prime = alone("icici-amazon-pay", {"amazon": 10_000}, replies={"amazon_prime": "yes"})
    assert with_prime.rewards == 12 * 500
    picks = {"us-bank-cash-plus-two-chosen": ["utilities", "streaming"]}
    picked = alone({"id": "us-bank-cash-plus", "chosen": picks}, {"utilities": 1000})
    assert picked.rewards == 4 * (100 + 10)
    flights = {"id": "hdfc-infinia", "redemption": "smartbuy-flights-and-hotels"}
    assert alone(flights, {"other": 15_000}).rewards == 12 * 500


@pytest.mark.parametrize(
    ("monthly", "waived", "net"),
    [("16666.66", False, "8821.18"), ("16666.67", True, "10000.00")],
)
def test_the_fee_has_its_tax_whether_or_not_it_is_waived(monthly, waived, net):
    card = alone("sbi-cashback", {"online": monthly})
    assert (str(card.fee), card.fee_waived, str(card.net)) == ("1178.82", waived, net)


def test_the_tax_has_its_own_source_and_a_dollar_fee_has_none():
    tax = alone("sbi-cashback", {"online": 1000}).sums[-1]
    assert (tax.text, str(tax.amount)) == ("18% GST on the fee.", "-179.82")
    assert tax.source_url.endswith("mitc_cc.pdf") and tax.source_date == "2026-04-25"
    assert alone("chase-sapphire-reserve", {"other": 1000}).fee == 795


def test_the_net_adds_milestones_and_waivers_and_takes_off_the_markup():
    card = alone("hdfc-millennia", {"other": 10_000, "abroad": 2000, "fuel": 30_000})
    assert (card.rewards, card.milestones, card.waivers) == (12 * 120, 4 * 1000, 12 * 250)
    assert (card.charges, card.fee_waived, card.net) == (12 * 70, True, 7600)


def test_a_gift_for_paying_the_fee_is_lost_when_the_fee_is_waived():
    assert alone("hdfc-moneyback-plus", {"other": 4000}).milestones == 100
    assert alone("hdfc-moneyback-plus", {"other": 5000}).milestones == 0


def test_a_card_held_lifetime_free_has_no_fee_and_no_gift_for_paying_one():
    card = alone({"id": "hdfc-moneyback-plus", "lifetime_free": True}, {"other": 4000})
    assert (card.fee, card.milestones, card.net, card.outcome) == (0, 0, card.rewards, "no_fee")
    assert card.verdict.startswith("You told us that your card has no annual fee.")


def test_a_perk_counts_when_chosen_up_to_its_uses_and_only_with_its_spend():
    lounge = all_cards()["hdfc-regalia-gold"].lounges[0]
    assert (lounge.visits, lounge.period, lounge.needs_spend.amount) == (3, "quarter", 60_000)

    def perks(uses, monthly):
        held = {"id": "hdfc-regalia-gold", "perks": {lounge.id: uses}}
        return alone(held, {"other": monthly}).perks

    assert [perks(0, 20_000), perks(4, 20_000), perks(99, 20_000)] == [0, 4000, 12_000]
    assert perks(4, 19_999) == 0


@pytest.mark.parametrize(
    ("card", "spend", "least"),
    [
        ("sbi-cashback", {"online": 60_000}, 1965),  # 1,178.82 / 12 / 5%
        ("sbi-cashback", {"online": 500, "other": 500}, 3275),  # at 3%
        ("hdfc-millennia", {"other": 1000}, 8334),  # The waiver comes before 1% covers it.
        ("axis-cashback", {"online": 1000}, 4917),  # 1,180 / 12 / 2%
        ("icici-amazon-pay", {"other": 1000}, 0),
        ("axis-atlas", {"abroad": 1000}, None),  # The markup is more than it earns.
    ],
)
def test_break_even(card, spend, least):
    assert alone(card, spend).break_even == least


def test_break_even_is_where_the_net_stops_being_a_loss():
    mix = {"online": Decimal("0.5"), "groceries": Decimal("0.25"), "fuel": Decimal("0.25")}

    def at(card, total):
        return alone(card, {line: share * total for line, share in mix.items()})

    with_fee = [c for c in all_cards().values() if c.market == "IN" and c.fees and c.fees.annual]
    points = {card.id: at(card.id, 20_000).break_even for card in with_fee[::3]}
    assert sum(map(bool, points.values())) >= 10
    for card, least in points.items():
        if least:
            # A rupee less may lose under half a paisa, which is shown as 0.
            assert at(card, least - 1).net <= 0, card
            assert at(card, least - 2).net < 0 <= at(card, least).net, card


def test_verdicts():
    assert alone("sbi-cashback", {"online": 5000}).verdict == (
        "Worth it: you gain ₹1,821.18 a year after paying the fee. "
        "₹1,965 a month on the same things is enough to break even."
    )
    loser = alone("sbi-cashback", {"online": 1000})
    assert (loser.outcome, loser.could_change) == ("not_worth_it", False)
    assert loser.verdict.startswith("Not worth it at this spending: you lose ₹578.82 a year.")
    unsure = alone("hdfc-regalia-gold", {"dining": 10_000})
    assert (unsure.outcome, unsure.could_change) == ("not_worth_it", True)
    assert "the perks that you use" in unsure.verdict
    assert "waived once you spend ₹8,334" in alone("hdfc-millennia", {"other": 1000}).verdict


def test_a_waiver_that_rests_on_unrewarded_spending_says_so():
    rent_alone = alone("sbi-cashback", {"rent": 20_000})
    assert (rent_alone.outcome, rent_alone.net) == ("no_fee", 0)
    assert "needs your bank to count rent" in rent_alone.verdict
    assert "your bank" not in alone("sbi-cashback", {"rent": 20_000, "online": 20_000}).verdict


def test_what_is_assumed_or_left_out_is_said():
    assert "does not say what it earns" in working(alone("hdfc-millennia", {"amazon": 30_000}))
    assert "not apply at Amazon, Flipkart or Myntra" in working(
        alone("hsbc-live-plus", {"online": 5000})
    )
    assert "one such payment a month" in working(alone("au-ixigo", {"insurance": 50_000}))
    assert "Only the first step" in working(alone("icici-coral", {"other": 50_000}))
    assert "Amazon Prime" in alone("icici-amazon-pay", {"amazon": 5000}).notes[0]


def test_a_dated_rule_on_other_spending_does_not_cut_the_year_in_two():
    assert "of the next 12 months" not in working(alone("chase-freedom-unlimited", {"other": 100}))


def test_unknown_is_not_zero():
    points = alone("capital-one-venture-x", {"other": 1000})
    assert (points.rewards, points.net, points.outcome) == (None, None, "unknown")
    assert "about 24,000 points a year" in points.verdict
    no_markup = alone("us-bank-cash-plus", {"abroad": 100})
    assert (no_markup.rewards, no_markup.charges, no_markup.net) == (12, None, None)
    no_fee = alone(card_with(earn=[BASE]), {"other": 100})
    assert (no_fee.rewards, no_fee.fee, no_fee.net, no_fee.break_even) == (12, None, None, None)
    gift = {"id": "gift", "kind": "renewal", "what": phrase("a night", "இரவு", "रात")}
    gifted = alone(card_with(earn=[BASE], fees={"annual": 100}, perks=[gift]), {"other": 100})
    assert (gifted.milestones, gifted.net, gifted.outcome) == (None, None, "unknown")


def test_a_waiver_says_nothing_of_what_covers_an_unknown_fee():
    card = card_with(earn=[BASE], fees={"waiver_spend": 1_50_000})
    waived, due = alone(card, {"other": 20_000}), alone(card, {"other": 1000})
    assert (waived.net, waived.fee, waived.break_even) == (2400, None, None)
    assert waived.verdict.endswith("a year. Our source does not give the annual fee.")
    assert "It is waived, as your ₹2,40,000" in working(waived)
    assert (due.net, due.break_even, due.outcome) == (None, None, "unknown")
    assert "waived only if you spend ₹1,50,000" in working(due)


def test_no_card_is_suggested_that_would_bring_an_unknown_fee_back():
    card = card_with(earn=[BASE], fees={"waiver_spend": 2_40_000})
    asked = {"cards": [card.id], "monthly_spend": {"online": 20_000}}
    assert planner(card, all_cards()["sbi-cashback"]).year(asked).suggestions == []


def test_a_better_rate_in_points_of_unknown_worth_could_change_the_verdict():
    weekend = {"id": "weekend", "points": 10, "per": 100, "only": "weekend"}
    card = alone(card_with(earn=[BASE, weekend], fees={"annual": 500}), {"other": 1000})
    assert (card.outcome, card.could_change) == ("not_worth_it", True)


def test_rupees_are_never_added_to_dollars():
    cards = ["sbi-cashback", "wells-fargo-active-cash"]
    rupees, dollars = year(cards, {"online": 1000}), year(cards, {"online": 1000}, currency="usd")
    assert [(c.rewards, c.fee) for c in rupees.cards] == [(600, Decimal("1178.82")), (None, None)]
    assert [c.net for c in dollars.cards] == [None, 240]
    assert (rupees.together.rewards, dollars.together.rewards) == (600, 240)
    assert {all_cards()[each.card_id].currency for each in dollars.suggestions} <= {"USD"}
    with pytest.raises(InvalidRequestError, match="one of your cards: INR, USD"):
        year(cards, {"online": 1000}, currency="EUR")


def test_typical_spending_stands_in_and_is_said_to():
    answer = planner().year({"cards": ["sbi-cashback"], "context": "student"})
    assert answer.typical and sum(line.monthly for line in answer.monthly_spend) == 16_000
    assert "typical spending of ₹16,000 a month" in answer.notices[0]


@pytest.mark.parametrize(
    ("spend", "message"),
    [
        ({}, "at least one category"),
        ({"online": 0, "fuel": "0.001"}, "at least one category"),
        ({"online": "$50"}, "currency of one of your cards: INR"),
        ({"online": "$50", "fuel": "₹500"}, "in one currency"),
        ({"yachts": 500}, "or a category: "),
        ([500], "amounts by category"),
        *(
            ({"online": amount}, "an amount from 0 to 100,000,000")
            for amount in (-500, "-500", 10**9, "NaN", float("inf"), "lots", None, True)
        ),
    ],
)
def test_bad_spending_is_refused(spend, message):
    with pytest.raises(InvalidRequestError, match=message):
        year(["sbi-cashback"], spend)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    amounts=st.lists(st.integers(1, 5_00_000), min_size=2, max_size=2),
    percents=st.lists(st.integers(1, 20), min_size=2, max_size=2),
    most=st.integers(1, 5000),
    unit=st.sampled_from(["cashback", "points"]),
    period=st.sampled_from([("month", 12), ("statement_quarter", 4), ("year", 1)]),
)
def test_rewards_reach_a_shared_cap_and_never_pass_it(amounts, percents, most, unit, period):
    spend = dict(zip(["dining", "fuel"], amounts, strict=True))
    limit = cap(most, unit, period[0], group="both")
    rules = [
        {"id": line, "categories": [line], "percent": percent, "cap": limit}
        for line, percent in zip(spend, percents, strict=True)
    ]
    ceiling = most * period[1] * (0.25 if unit == "points" else 1)
    uncapped = 0.12 * (amounts[0] * percents[0] + amounts[1] * percents[1])
    rewards = alone(card_with(earn=rules, point_values=QUARTER_RUPEE), spend).rewards
    assert float(rewards) == pytest.approx(min(ceiling, uncapped), abs=0.011)


@pytest.mark.parametrize("language", Language)
def test_every_cards_working_adds_up_to_its_net(language):
    draw = random.Random(language.value)
    for market in ("IN", "US"):
        ids = [card.id for card in all_cards().values() if card.market == market]
        for start in range(0, len(ids), 20):
            spend = {line: draw.randrange(1, 40_000) for line in LINES}
            for card in year(ids[start : start + 20], spend, language=language).cards:
                assert language.share_of(card.verdict) > 0.5, card.verdict
                if card.net is not None:
                    assert sum(each.amount or 0 for each in card.sums) == card.net, card.card_id
