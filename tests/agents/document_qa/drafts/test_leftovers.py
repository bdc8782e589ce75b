"""Plain terms in words that no particular finder knows."""

import pytest

from tests.support.drafts import drafted, summaries


@pytest.mark.parametrize(
    ("kind", "term"),
    [
        ("fee", "If you cannot settle the bill, interest of 2.9% per month applies."),
        ("fee", "Paying a landlord is subject to a 1.2% levy."),
        ("fee", "Holders who reach ₹90,000 in a year need not pay the renewal fee."),
        ("earn", "Bus fares are rewarded at 6%, as cashback."),
        ("perk", "Reach ₹80,000 by March and ₹600 cashback is yours."),
        ("lounge", "You may rest in an airport lounge twice a year."),
        ("exclusion", "Payments for rent or fuel will not be considered."),
        ("exclusion", "Cash advances and other such transactions are not included."),
    ],
)
def test_a_plain_term_is_drafted_untyped_in_its_own_words(kind, term):
    (draft,) = drafted(term)
    assert (draft.kind, draft.summary, draft.fact) == (kind, term, None)


def test_a_listed_gift_comes_with_its_lead_in_and_after_the_other_drafts():
    text = "You will qualify for the following:\n\n• Cashback of ₹650\n\nThe annual fee is ₹300."
    assert summaries(text) == ["The annual fee is ₹300.", "You will qualify for: Cashback of ₹650."]


@pytest.mark.parametrize(
    "text",
    [
        "Step 2: Pick the complimentary Heron Plus membership and pay.",
        "Our liability for any fee is at most ₹900.",
        "GST is charged at 18% on each fee.",
        "You will not get a voucher worth ₹400.",
        "Such vouchers are worth ₹400.",
        "Insurance payments are not considered as utility payments.",
    ],
)
def test_steps_law_and_what_leans_on_another_sentence_are_not_drafted(text):
    assert summaries(text) == []


def test_a_second_annual_fee_is_not_offered_beside_the_first():
    text = "The annual fee is ₹300.\n\nSome holders pay ₹800 as their annual fee."
    assert summaries(text) == ["The annual fee is ₹300."]


def test_a_list_under_no_points_on_is_an_exclusion():
    (draft,) = drafted("## No points on\n\n• Rent\n\n• Tolls")
    assert draft.fact.categories == ("rent", "tolls")


def test_thousands_of_spend_are_not_the_unit_of_a_rate():
    drafts = drafted("Welcome gift: 3,000 points on spend of Rs. 40k in 60 days.")
    assert [draft.kind for draft in drafts] == ["perk"]
