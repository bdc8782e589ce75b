"""What a card gives on one purchase, against sums worked by hand."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.catalogue.cards.facts import Cap
from agents.catalogue.cards.files import all_cards
from agents.catalogue.earning import Purchase
from agents.catalogue.spending import categories, merchants
from agents.wallet.held_cards import redemptions
from agents.wallet.purchase.payout import payout
from agents.wallet.purchase.quote import quote, ranked
from services.language import Language
from tests.support.fixed import TODAY
from tests.support.made_up_card import QUARTER_RUPEE, cap, card_with
from tests.support.wallet import best, only_card


def figures(row):
    return tuple(None if each is None else str(each) for each in (row.reward, row.net))


def test_the_phone_on_amazon():
    answer = best("a ₹40,000 phone on Amazon")
    assert [(row.card_id, str(row.reward), row.best) for row in answer.ranked] == [
        ("sbi-cashback", "2000.00", True),
        ("icici-amazon-pay", "1200.00", False),
        ("hdfc-millennia", "1000.00", False),
    ]
    sbi, icici, millennia = answer.ranked
    assert "₹40,000 at 5% gives ₹2,000, which is the cap." in sbi.why
    assert "27 October 2026" in sbi.source_note
    assert icici.conditions[0] == "You get ₹2,000 with Amazon Prime."
    assert "does not say what the other ₹20,000 earns" in millennia.why


@pytest.mark.parametrize(
    ("card", "purchase", "reward", "net"),
    [
        # Caps in cashback, in points and in spend, and what lies past them.
        ("sbi-cashback", "90000 on Flipkart", "2000.00", "2000.00"),
        ("axis-ace", "20000 on Swiggy", "500.00", "500.00"),
        ("hdfc-moneyback-plus", "40000 on Amazon", "500.00", "500.00"),  # 2,500 points at 0.20
        ("sbi-simplysave", "90000 at a restaurant", "1275.00", "1275.00"),  # 5,000 + 100 points
        ("axis-atlas", "3 lakh hotel", "12000.00", "12000.00"),  # 10,000 + 2,000 points
        ("axis-magnus", "3 lakh hotel on Travel EDGE", "15500.00", "15500.00"),  # 60,000 + 17,500
        ("hdfc-regalia-gold", "60000 on Myntra", "975.00", "975.00"),  # 1,500 + 5,000 extra
        ("citi-costco-anywhere", "$8000 of fuel", "290.00", "290.00"),  # 4% of 7,000 + 1% of 1,000
        ("au-ixigo", "50000 insurance premium", "25.00", "25.00"),  # 100 points on a payment
        # Steps: 2% of 5,000, 5% of 35,000 and 7% of 10,000.
        ("axis-cashback", "50000 on Amazon", "2550.00", "2550.00"),
        ("axis-cashback", "2 lakh on Amazon", "4000.00", "4000.00"),
        # Points come for whole blocks: 4 of ₹200, at 5 points of ₹0.15.
        ("hdfc-regalia-gold", "900 on Swiggy", "3.00", "3.00"),
        # Exclusions, and the rules that override them.
        ("sbi-cashback", "3000 electricity bill online", "0.00", "0.00"),
        ("sbi-cashback", "2000 on IRCTC", "0.00", "0.00"),
        ("icici-amazon-pay", "3000 electricity bill", "0.00", "0.00"),
        ("icici-amazon-pay", "3000 electricity bill through Amazon Pay", "60.00", "60.00"),
        ("icici-amazon-pay", "50000 gold coin on Amazon", "0.00", "0.00"),
        ("hdfc-millennia", "40000 phone on Amazon on EMI", "0.00", "0.00"),
        ("hdfc-freedom", "2000 on BigBasket on EMI", "1.50", "1.50"),
        ("hdfc-millennia", "10000 school fees", "100.00", "100.00"),
        ("hdfc-millennia", "10000 school fees through CRED", "0.00", "0.00"),
        # Minimum payments.
        ("sbi-cashback", "₹99 on Swiggy", "0.00", "0.00"),
        ("sbi-cashback", "₹100 on Swiggy", "5.00", "5.00"),
        # Fuel surcharge waivers: the size of the payment, and the pump.
        ("sbi-cashback", "3000 of petrol", "0.00", "30.00"),
        ("sbi-cashback", "3001 of petrol", "0.00", "0.00"),
        ("sbi-cashback", "499 of petrol", "0.00", "0.00"),
        ("sbi-bpcl", "2000 at BPCL", "65.00", "85.00"),
        ("sbi-bpcl", "2000 at HPCL", "0.00", "0.00"),
        ("axis-indianoil", "10000 at IndianOil", "200.00", "250.00"),
        # The markup abroad.
        ("hdfc-millennia", "₹10,000 dinner in Paris", "100.00", "-250.00"),
        ("icici-amazon-pay", "10000 abroad", "0.00", "-199.00"),
        ("hdfc-millennia", "₹10,000 at the Marriott in Dubai", "100.00", "-250.00"),
        ("hdfc-millennia", "10000 flight to Dubai", "100.00", "100.00"),
        # Unknown is not 0: no rules, and points with no value.
        ("canara-classic-debit", "900 on Swiggy", None, None),
        ("hsbc-platinum", "900 on Swiggy", None, None),
    ],
)
def test_sums_worked_by_hand(card, purchase, reward, net):
    assert figures(only_card(card, purchase)) == (reward, net)


def test_an_unknown_markup_leaves_the_net_unknown():
    row = only_card(card_with(earn=[{"id": "it", "percent": 2}]), "5000 abroad")
    assert figures(row) == ("100.00", None)
    assert row.headline == "Not known"
    assert not row.best


def test_a_merchants_rate_is_not_taken_for_its_shop_in_another_country():
    row = only_card("hdfc-millennia", "$100 on Amazon")
    assert figures(row) == ("92.91", "-232.28")
    higher = "₹464.55 back before the markup if its rate for this merchant also holds abroad."
    assert higher in row.conditions


def test_a_rule_that_has_ended_is_not_used():
    ended = {"id": "it", "percent": 5, "merchants": ["swiggy"], "valid_until": "2020-01-01"}
    card = card_with(earn=[ended, {"id": "base", "percent": 1}])
    assert figures(only_card(card, "1000 on Swiggy")) == ("10.00", "10.00")


def test_points_may_be_capped_in_money():
    rule = {"id": "it", "points": 4, "per": 100, "cap": cap(50)}
    card = card_with(earn=[rule], point_values=QUARTER_RUPEE)
    assert figures(only_card(card, "9000 on Swiggy")) == ("50.00", "50.00")


@pytest.mark.parametrize(
    ("card", "purchase", "rewards"),
    [
        ("hdfc-regalia-gold", "20000 dinner", ["75.00", "325.00", "250.00", "175.00"]),
        ("hdfc-millennia", "10000 on Amazon", ["500.00", "150.00"]),
        ("hdfc-millennia", "40000 on Amazon", ["1000.00", "300.00"]),
    ],
)
def test_each_redemption_gives_its_own_value(card, purchase, rewards):
    held = [{"id": card, "redemption": each} for each in redemptions(all_cards()[card])]
    assert [str(only_card(each, purchase).reward) for each in held] == rewards


def test_a_rate_that_the_holder_picks_counts_once_it_is_picked():
    rule = next(each for each in all_cards()["hdfc-pixel-play"].earn if each.choose == 1)
    held = {"id": "hdfc-pixel-play", "chosen": {rule.id: ["amazon"]}}
    unpicked = only_card("hdfc-pixel-play", "1000 on Amazon")
    assert (str(unpicked.reward), unpicked.conditions[0][:4]) == ("10.00", "₹30 ")
    assert str(only_card(held, "1000 on Amazon").reward) == "30.00"
    assert str(only_card(held, "1000 on Flipkart").reward) == "10.00"


@pytest.mark.parametrize(
    ("card", "purchase", "told"),
    [
        ("axis-ace", "900 on Swiggy", "The cap is shared with the 5% back on utility bills"),
        ("axis-my-zone", "900 on Swiggy", "₹120 more with its ₹120 off at Swiggy"),
        ("axis-my-zone", "300 on Swiggy", "Not counted: ₹120 off at Swiggy"),
        ("sbi-bpcl", "2000 of petrol", "₹65 with its 13 points per ₹100 at BPCL"),
        ("sbi-cashback", "5000 of petrol", "only payments of ₹500 to ₹3,000 count"),
        ("sbi-cashback", "2000 of groceries", "₹100 if you pay online"),
        ("indusind-legend", "2000 dinner", "₹20 with its 2 points per ₹100 at weekends"),
        ("axis-my-zone", "2000 dinner", "Our source does not say whether there is a cap"),
    ],
)
def test_what_is_not_counted_is_told(card, purchase, told):
    assert told in " ".join(only_card(card, purchase).conditions)


@pytest.mark.parametrize("language", list(Language))
def test_every_card_answers(language):
    ids = list(all_cards())
    for start in range(0, len(ids), 20):
        for purchase in ("2000 of petrol", "$90 hotel", "film tickets"):
            answer = best(purchase, ids[start : start + 20], language=language)
            assert len(answer.ranked) == len(ids[start : start + 20])
            for row in answer.ranked:
                assert language.share_of(row.why) > 0.2, row.why
                assert row.source_url.startswith("http")


CAPPED = [
    (card, rule)
    for card in all_cards().values()
    for rule in card.earn
    if isinstance(rule.cap, Cap) and rule.cap.unit != "spend" and not rule.cap.extra_only
]
INDIAN = [card for card in all_cards().values() if card.market == "IN"]
amounts = st.decimals(Decimal("0.01"), 10**7, places=2)
purchases = st.builds(Purchase, st.sampled_from(list(categories()))) | st.sampled_from(
    [Purchase(each.category, each.id) for each in merchants().values() if not each.portal]
)


@settings(max_examples=300)
@given(st.sampled_from(CAPPED), amounts)
def test_a_reward_never_passes_its_cap(capped, amount):
    card, rule = capped
    point = card.point_values[0].value if card.point_values else 1
    parts = [part for part in payout(card, rule, amount).parts if part.rule is rule]
    earned = sum(part.units * (point if part.in_points else 1) for part in parts)
    assert earned <= rule.cap.amount * (point if rule.cap.unit == "points" else 1)


@settings(max_examples=300)
@given(st.sampled_from([(c, rule) for c in INDIAN for rule in c.earn]), amounts, amounts)
def test_paying_more_never_earns_less(ruled, one, other):
    less, more = (payout(*ruled, amount) for amount in sorted((one, other)))
    assert (less.money or less.points) <= (more.money or more.points)
    assert sum(part.spend for part in more.parts) <= max(one, other)


@given(st.lists(st.sampled_from(INDIAN), min_size=2, max_size=6), purchases, amounts)
def test_adding_a_card_never_lowers_the_best_net(cards, purchase, amount):
    quotes = [quote(card, purchase, amount, TODAY) for card in cards]
    before, after = ranked(quotes[:-1])[0].net, ranked(quotes)[0].net
    assert before is None or after >= before
