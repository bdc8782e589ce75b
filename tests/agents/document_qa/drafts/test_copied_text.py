"""Text that was copied out of print, where tables have lost their grid."""

import pytest

from agents.document_qa.drafts.doubts import is_doubtful
from tests.support.drafts import drafted, summaries


@pytest.mark.parametrize(
    "summary",
    [
        "No points are given in the following categories.",
        "Cashback is capped for the merchants listed below.",
        "The card has an annual fee of 7.",
        "A 2% fee on rent In the event of a dispute, write to us.",
        "Osprey annual fee ₹750 ₹750.",
        "Earn 3% cashback on dining and.",
        "The cash fee is 2% (at least ₹300.",
    ],
)
def test_a_garbled_summary_is_doubtful(summary):
    assert is_doubtful(summary)


@pytest.mark.parametrize(
    "summary",
    [
        "No points are given in the following categories: rent and fuel.",
        "Spend ₹9,000 for a visit in the following quarter.",
        "The redemption fee is 200 points.",
        "Lounge access: The visit is free.",
    ],
)
def test_a_whole_summary_is_not(summary):
    assert not is_doubtful(summary)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Cash advance fee 2% of the sum Late payment fee Rs 450",
            ["The late payment fee is ₹450.", "The cash withdrawal fee is 2% of the sum."],
        ),
        ("Interest rate 3.1% a month", ["Interest is 3.1% a month."]),
        ("Late payment fee\n\nRs 450 a statement", ["The late payment fee is ₹450 a statement."]),
        ("Late payment fee\n\nCash advance fee\n\nRs 450\n\nRs 300", []),
        (
            "Earn 4% cashback on dining, food\n\ndelivery and groceries.",
            ["Earn 4% cashback on dining, food delivery and groceries."],
        ),
        (
            "There is a joining fee of Rs 400 and an annual fee of 7.",
            ["There is a joining fee of ₹400."],
        ),
        ("Accordingly, the forex markup is 2%.", ["The forex markup is 2%."]),
    ],
)
def test_rows_are_parted_and_broken_lines_are_joined(text, expected):
    assert summaries(text) == expected


def test_the_most_that_a_markup_may_be_is_not_typed_as_the_markup():
    (draft,) = drafted("Forex markup\n\nUp to 3%")
    assert (draft.summary, draft.fact) == ("The foreign currency markup is up to 3%.", None)


def test_a_table_of_merchant_codes_gives_the_exclusions():
    lines = [
        "Points are not earned in the following categories and cash advances.",
        *("Category MCC", "Utilities 4900", "Jewellery 5094, 5944"),
    ]
    (draft,) = drafted("\n\n".join(lines))
    assert set(draft.fact.categories) == {"utilities", "jewellery", "cash_advances"}


def test_a_sentence_about_two_fees_is_not_parted():
    (summary,) = summaries("The late fee is Rs 450 and the Cash Advance fee is Rs 300.")
    assert summary.endswith("is ₹300.")


def test_serial_numbers_are_not_figures():
    text = (
        "6 Welcome Gift 900 points on joining 7 Birthday Treat A card from us.\n\n"
        "8 Lounge Entry Complimentary - Unlimited\n\n9 Forex Markup Nil"
    )
    assert summaries(text) == [
        "You get unlimited airport lounge visits.",
        "The foreign currency markup is nil.",
        "Welcome Gift 900 points on joining.",
    ]


def test_rates_that_count_upwards_are_not_serial_numbers():
    spends = enumerate(("fuel", "dining", "hotels"), 2)
    text = "\n\n".join(f"{points} Reward Points per ₹100 on {spend}." for points, spend in spends)
    assert [draft.fact.points for draft in drafted(text)] == [2, 3, 4]
