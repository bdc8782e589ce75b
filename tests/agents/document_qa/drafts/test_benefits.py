import pytest

from tests.support.drafts import drafted, only_fact, stated, summaries, table


def test_each_kind_of_lounge_in_a_sentence_keeps_the_shared_spend():
    drafts = drafted(
        "On spends of Rs. 45,000 in the previous quarter, you get 3 free domestic lounge visits "
        "and one international lounge visit."
    )
    assert [(d.fact.scope, d.fact.visits, d.fact.needs_spend.amount) for d in drafts] == [
        ("domestic", 3, 45000),
        ("international", 1, 45000),
    ]


def test_lounge_visits_from_a_table():
    text = "# Lounges\n" + table("Lounge | Visits per year", "Railway lounges | 4")
    assert only_fact(text) == {"scope": "railway", "visits": 4, "period": "year"}


def test_the_price_of_a_further_visit_is_no_allowance():
    (draft,) = drafted("If you exceed 4 free lounge visits, each visit is charged at USD 30.")
    assert draft.fact is None and "$30" in draft.summary


def test_the_fuel_waiver_gathers_its_limits():
    text = (
        "The 1% fuel surcharge is waived. It is valid on payments between Rs. 300 and Rs. 3,000. "
        "The maximum waiver is Rs. 120 per statement cycle."
    )
    assert only_fact(text) == {
        "kind": "fuel_waiver",
        "percent": "1",
        "min_payment": "300",
        "max_payment": "3000",
        "cap": "120",
        "period": "statement_cycle",
    }


def test_each_cover_of_a_sentence_has_its_own_sum():
    text = "You have personal accident cover of Rs 3 lakh and air accident cover of Rs 1 crore."
    assert summaries(text) == [
        "The air accident cover is ₹1 crore.",
        "The accident cover is ₹3 lakh.",
    ]


def test_a_cover_is_named_by_its_section_and_has_its_deadline():
    cover, claim = drafted(
        "# Purchase Protection\n\n## What is covered?\n\n"
        "We pay up to seven hundred dollars ($700) for each stolen item.\n\n"
        "You must notify us within forty (40) days."
    )
    assert cover.summary == "Purchase protection: We pay up to $700 for each stolen item."
    assert (cover.fact.amount, claim.limit.ids) == (700, (cover.fact.id,))


def test_cover_in_dollars_is_not_counted_as_rupees():
    (draft,) = drafted("In India, medical insurance of up to USD 20,000 comes with the card.")
    assert (draft.kind, draft.fact) == ("cover", None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("As a welcome gift you get 750 points.", {"kind": "welcome", "points": "750"}),
        (
            "You get a voucher worth Rs. 600 every quarter on spends of Rs. 40,000.",
            {"amount": "600", "needs_spend": {"amount": "40000", "within": "quarter"}},
        ),
        (
            "Get 20% off on BookMyShow, up to Rs. 90.",
            {"merchants": ["bookmyshow"], "percent": "20", "up_to": "90"},
        ),
        ("1 Reward Point = Re. 0.30 against flights.", {"value": "0.30"}),
    ],
)
def test_perks(text, expected):
    (draft,) = drafted(text)
    assert draft.kind == "perk" and stated(draft.fact).items() >= expected.items()


@pytest.mark.parametrize(
    "text",
    [
        "Personal accident cover of Rs 5 lakh is not provided on this card.",
        "You can buy health insurance of Rs 5 lakh from our partner.",
        "Complimentary golf rounds are not available.",
    ],
)
def test_what_the_card_does_not_give(text):
    assert summaries(text) == []


def test_what_a_point_is_redeemed_for_leaves_out_its_rate():
    (draft,) = drafted(
        "Points can be used towards flight redemption at the rate of 1 Point = ₹0.40."
    )
    assert draft.fact.redemption.render("en") == "flight"
