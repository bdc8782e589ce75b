from agents.catalogue.own_cards.editing import edit
from agents.catalogue.own_cards.limits import with_limits
from tests.support.drafts import drafted, stated, summaries, table
from tests.support.kept_drafts import start

RATES = "# Rates\n\nEarn 5% cashback on dining.\n\nEarn 1% cashback on other spends.\f# Limits\n\n"
FAR_CAP = RATES + "The 5% cashback is capped at Rs. 400 per month."


def rules(drafts):
    return [draft.fact for draft in with_limits(drafts) if draft.fact]


def test_a_far_cap_has_its_own_quote_and_reaches_only_its_rule():
    drafts = drafted(FAR_CAP)
    assert [(each.summary, each.page) for each in drafts] == [
        ("Earn 5% cashback on dining, subject to a cap.", 1),
        ("Earn 1% cashback on other spends.", 1),
        ("The 5% cashback is capped at ₹400 per month.", 2),
    ]
    dining, base = rules(drafts)
    assert stated(dining.cap) == {"amount": "400", "unit": "cashback", "period": "month"}
    assert base.cap is None


def test_a_dropped_cap_leaves_the_cap_unknown():
    assert [rule.cap for rule in rules(drafted(FAR_CAP)[:2])] == [None, None]


def test_a_cap_that_the_person_corrected_is_counted():
    *rates, cap = drafted(FAR_CAP)
    dining, _base = rules([*rates, edit(cap, {"cap.amount": "600"}, start())])
    assert dining.cap.amount == 600


def test_a_cap_on_everything_is_shared():
    dining, base = rules(drafted(RATES + "Total cashback is limited to Rs. 900 a month."))
    assert dining.cap == base.cap and dining.cap.group


def test_a_cap_on_a_category_limits_the_base_rate_there():
    *_rates, groceries = rules(drafted(RATES + "Cashback on grocery is capped at Rs. 90 a month."))
    assert (groceries.categories, groceries.percent, groceries.cap.amount) == (
        ("groceries",),
        1,
        90,
    )


def test_no_limit_is_said_of_every_rule():
    drafts = drafted(RATES + "There is no limit on the cashback that you can earn.")
    assert [rule.cap for rule in rules(drafts)] == ["none", "none"]


def test_a_limit_on_redeeming_is_no_cap():
    text = RATES + "Redemption of cashback is capped at Rs. 5,000 a month."
    assert not any("subject to a cap" in summary for summary in summaries(text))


def test_a_spend_condition_and_the_way_in_reach_the_lounge():
    (lounge,) = rules(
        drafted(
            "# Airport lounges\n\nYou get two free domestic lounge visits a quarter.\f"
            "To qualify, spend Rs. 35,000 in the previous quarter. Show your boarding pass."
        )
    )
    assert stated(lounge.needs_spend) == {"amount": "35000", "within": "previous_quarter"}
    assert stated(lounge)["how_to_use"] == {"en": "Show your boarding pass"}


def test_the_smallest_payment_for_one_rate_is_a_condition_of_its_rule():
    text = table("Spends | Cashback", "Uber | 6%", "Other spends | 1%")
    uber, base = rules(drafted(text + "Minimum transaction for 6% cashback is Rs. 800."))
    assert (len(uber.conditions), len(base.conditions)) == (1, 0)


def test_a_table_of_spends_that_earn_gives_a_cap_on_each_category():
    text = "Points per month are capped as below:\n" + table(
        "Tier | Utility spend | Insurance spend", "Standard | Rs. 30,000 | Rs. 20,000"
    )
    caps = [(d.limit.categories, d.limit.cap.amount, d.limit.cap.unit) for d in drafted(text)]
    assert caps == [(("utilities",), 30000, "spend"), (("insurance",), 20000, "spend")]
