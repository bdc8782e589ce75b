import pytest

from tests.support.drafts import drafted, only_fact, summaries, table


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("The joining and annual fees are Rs. 899.", {"joining": "899", "annual": "899"}),
        ("There is no annual fee on this card.", {"annual": "0"}),
        ("The renewal fee is waived on spends of Rs 2 lakh.", {"waiver_spend": "200000"}),
        (
            table("Item | Charges", "Joining fee | Nil", "Annual fee | Rs. 350 + GST"),
            {"joining": "0", "annual": "350"},
        ),
        ("Spends abroad carry a mark-up of 2.75%.", {"markup_percent": "2.75"}),
        ("There are no foreign transaction fees.", {"markup_percent": "0"}),
    ],
)
def test_fees_that_a_card_file_holds(text, fact):
    assert only_fact(text) == fact


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Over-limit charges: 2% (at least Rs. 450)", "The over-limit fee is 2% (at least ₹450)."),
        (table("Item | Rate (p.a.)", "Finance charges | 41%"), "Interest is 41% a year."),
        (
            table("Item | Existing | Revised", "Card replacement fee | Rs. 80 | Rs. 160"),
            "The card replacement fee is ₹160.",
        ),
        (
            table(
                " | | ",
                "Cash advance fee | Current charges | With effect from May",
                "Cash advance fee | Rs. 80 | Rs. 160",
            ),
            "The cash withdrawal fee is ₹160.",
        ),
        (
            table("Amount due | Late fee", "Less than Rs. 200 | Nil", "Above Rs. 200 | Rs. 450"),
            "The late payment fee depends on the amount: nil for less than ₹200 and ₹450 for "
            "above ₹200.",
        ),
    ],
)
def test_other_charges_are_told(text, summary):
    assert [(each.kind, each.summary, each.fact) for each in drafted(text)] == [
        ("fee", summary, None)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "If you spend less than Rs. 90,000, the annual fee will not be waived.",
        "There is no forex markup on refunds.",
        "The interest rate on EMI plans is 16%.",
        table("Item | Charges", "Cash withdrawal limit | 40% of the credit limit"),
    ],
)
def test_what_is_no_fee_of_the_card(text):
    assert summaries(text) == []
