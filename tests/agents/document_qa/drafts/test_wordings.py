"""Ways in which banks word a term, and the sentence that each is drafted as."""

import pytest

from tests.support.drafts import SCHEDULE, drafted, only_fact, stated, summaries, table


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (
            "However, if you pay rent by an app, a 1% fee will be charged.",
            "If you pay rent by an app, a 1% fee will be charged.",
        ),
        (
            "If you pay in a foreign currency, a 2.75% markup fee will be applicable.",
            "If you pay in a foreign currency, a 2.75% markup fee will be applicable.",
        ),
        (
            "On education bills paid by apps like (but not limited to) Zing, a 2% fee is charged.",
            "On education bills paid by apps like Zing, a 2% fee is charged.",
        ),
        (
            "The Cardholder(s) shall qualify to earn <3> points on every Rs.<100> spent on tolls.",
            "Earn 3 points on every ₹100 spent on tolls.",
        ),
        (
            "Points will not accrue on the following spends, o Fuel o Rent o Jewellery",
            "No points are earned on Fuel, Rent or Jewellery.",
        ),
        (
            "No points are given on the following:\n\n• Cash advances, including loans\n\n• Rent",
            "No points are earned on Cash advances or Rent.",
        ),
        (
            "2% savings on fuel surcharge come on top of the other offers.",
            "You get a 2% fuel surcharge waiver.",
        ),
        (
            "Grace period: The grace period is up to 45 days.",
            "The grace period is up to 45 days.",
        ),
        (
            table("Charge | Amount", "Interest | Monthly rate - 3%<br>Annual rate - 36%"),
            "Interest is 3% a month, or 36% a year.",
        ),
        (
            table("Charge | Amount", "Fee on rent payments | Rs. 149"),
            "The fee on rent payments is ₹149.",
        ),
        (
            table("Spends | Points", "Bus tickets | 30 points on every bus booking"),
            "Earn 30 points per booking on Bus tickets.",
        ),
        (
            "The maximum points that can be earned in a month is 9,000.",
            "The maximum points that can be earned in a month is 9,000.",
        ),
        (
            "# Fee waiver\n\nRent is not counted in the yearly spend.",
            "Fee waiver: Rent is not counted in the yearly spend.",
        ),
    ],
)
def test_a_term_is_drafted_as_a_clean_sentence(text, summary):
    assert summaries(text) == [summary]


@pytest.mark.parametrize(
    "text",
    [
        "The 6 free lounge visits a year stand discontinued.",
        "Get 15% off on dining. This offer has expired.",
        "# Dining offer (withdrawn)\n\nYou earn 4% cashback on dining.",
        "4X points on hotels – Terms & Conditions (this feature is removed)\n\n"
        "• You earn 4X points on hotels.\n\n• Points are capped at 900 a month.",
        "Finance charges of 0.5% a month apply for the first 60 days.",
        "# Lounges\n\nSwipe your card at the lounge.",
        "# Lounges\n\nEntry Type 2 is subject to access limits every quarter.",
    ],
)
def test_what_has_ended_or_is_no_term_is_not_drafted(text):
    assert summaries(text) == []


def test_the_section_after_an_ended_one_is_read():
    text = "# Hotels (discontinued)\n\nEarn 9% cashback on hotels.\n\n# Dining\n\n"
    assert summaries(text + "Earn 3% cashback on dining.") == ["Earn 3% cashback on dining."]


def test_slabs_that_run_over_a_page_are_one_draft():
    headings = "Balance | Late payment fee"
    first = table(headings, "< = Rs. 200 | Nil", "Rs. 201 - Rs. 900 | Rs. 150")
    (draft,) = drafted(first + "\f" + table(headings, "> Rs. 900 | Rs. 450"))
    assert draft.summary == (
        "The late payment fee depends on the amount: nil for up to ₹200, ₹150 for ₹201 to ₹900 "
        "and ₹450 for more than ₹900."
    )
    assert (draft.page, draft.quote.partition(" … ")[2]) == (1, "[page 2] > Rs. 900 | Rs. 450")


def test_a_lounge_takes_its_place_from_the_title_and_its_spend_from_a_bare_figure():
    visits, spend, counted = drafted(
        "# Domestic lounge programme\n\nConditions for unlocking 2 lounge visits per quarter\n\n"
        "• You need spends of 40,000 in a quarter to enter in the next quarter.\n\n"
        "• Rent is not included in these spends."
    )
    assert (
        visits.summary
        == "You get 2 domestic lounge visits a quarter, subject to a spend condition."
    )
    assert stated(spend.limit.needs_spend) == {"amount": "40000", "within": "previous_quarter"}
    assert "Rent is not included" in counted.summary


def test_a_remark_leaves_its_card_out():
    text = SCHEDULE + "\nNo points are given on rent. (This will not apply for Plover Credit Card)"
    assert "Except on Plover, no points are given on rent." in summaries(text)
    assert "No points are given on rent." in summaries(text, "Osprey")
    assert not [each for each in summaries(text, "Plover") if "rent" in each]


def test_what_follows_the_list_of_one_card_is_not_drafted_for_another():
    text = SCHEDULE + (
        "\nFor Plover Credit Card, points are capped as below:\n\n"
        "1. Groceries: 800 points a month\n\nNo points are given on any rent or on any fuel."
    )
    assert any("fuel" in each for each in summaries(text, "Plover"))
    assert not any("fuel" in each for each in summaries(text, "Osprey"))


def test_a_renewal_fee_is_not_hidden_by_the_one_time_fee():
    text = table(
        "Fee | Amount",
        "Annual fee (one time) | Rs. 300",
        "Renewal fee | Rs. 400 (waived on yearly spends of Rs. 90,000)",
    )
    assert only_fact(text) == {"joining": "300", "annual": "400", "waiver_spend": "90000"}


def test_each_allowance_of_golf_is_a_draft():
    text = table(
        "Benefit | Allowance", "Golf at home | 9 free rounds", "Golf abroad | 2 free rounds"
    )
    assert summaries(text) == ["Golf at home: 9 free rounds.", "Golf abroad: 2 free rounds."]
