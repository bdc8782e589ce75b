import pytest

from tests.support.drafts import drafted, only_fact, stated, summaries, table


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("You get 1.5% cash back on all other purchases.", {"percent": "1.5"}),
        ("Earn 4% cashback at Swiggy and Uber.", {"percent": "4", "merchants": ["swiggy", "uber"]}),
        (
            "Earn 3 Reward Points for every Rs. 150/- spent, on all retail spends except fuel.",
            {"points": "3", "per": "150", "except_categories": ["fuel"]},
        ),
        (
            "For every INR 100 spent on dining, you earn 6 points.",
            {"points": "6", "per": "100", "categories": ["dining"]},
        ),
        (
            "Enjoy 6% cashback on hotel bookings on Cleartrip, with no cap.",
            {"percent": "6", "categories": ["hotels"], "through": "cleartrip", "cap": "none"},
        ),
        (
            "You get a cashback of 2% on fuel at BPCL pumps, up to Rs 150 a month.",
            {
                "percent": "2",
                "merchants": ["bpcl"],
                "cap": {"amount": "150", "unit": "cashback", "period": "month"},
            },
        ),
        (
            "Get 7% cashback at the following merchants:\n\n• Myntra\n\n• Nykaa",
            {"percent": "7", "merchants": ["myntra", "nykaa"]},
        ),
    ],
)
def test_a_sentence_becomes_a_rule(text, rule):
    assert only_fact(text) == rule


@pytest.mark.parametrize(
    "text",
    [
        "Earn 4% cashback at preferred merchants.",
        "Earn 4% cashback at Zorbo Mart.",
        "Earn 5X points on dining.",
        "Earn an additional 2% cashback on dining.",
        "Earn up to 10% cashback on dining.",
        "Earn 2% cashback on UPI payments.",
    ],
)
def test_a_rate_that_cannot_be_ranked_is_only_told(text):
    (draft,) = drafted(text)
    assert (draft.kind, draft.summary, draft.fact) == ("earn", text, None)


@pytest.mark.parametrize(
    "text",
    [
        "For example, a bill of Rs. 900 earns 5% cashback on dining.",
        "Earlier the card gave 10% cashback on dining.",
        "“Partner” shall mean a shop that gives 4% cashback on purchases.",
        "The 5% cashback on dining will be reversed after a refund.",
        "You will not get 5% cashback on travel.",
    ],
)
def test_what_grants_no_rate_gives_no_draft(text):
    assert summaries(text) == []


def test_each_rate_of_a_sentence_is_a_draft():
    assert summaries("You earn 3% cashback on dining, and 1% on other purchases.") == [
        "Earn 3% cashback on dining.",
        "Earn 1% on other purchases.",
    ]


def test_a_bare_figure_is_read_by_its_heading_which_is_then_quoted():
    text = table("Spends | Points per Rs. 200 spent", "Groceries | 8", "Insurance | 0")
    rule, nothing = drafted(text)
    assert stated(rule.fact) == {"points": "8", "per": "200", "categories": ["groceries"]}
    assert rule.quote == "Spends | Points per Rs. 200 spent\nGroceries | 8"
    assert nothing.fact.categories == ("insurance",)


def test_a_multiple_is_worked_out_only_from_a_base_of_one_point_in_its_table():
    rows = "Spends | Points | Most points per month", "Zomato | 10X | 900"
    multiple, _base = drafted(table(*rows, "Other spends | 1 point per Rs. 150 | NA"))
    assert (multiple.fact.points, multiple.fact.per) == (10, 150)
    *_base, multiple = drafted(table(*rows, "Other spends | 2 points per Rs. 150 | NA"))
    assert multiple.fact is None


def test_a_rate_is_drafted_once_however_often_it_is_said():
    text = table("Spends | Cashback", "Amazon | 5%") + "You will get 5% cashback on Amazon orders."
    assert summaries(text) == ["Earn 5% cashback on Amazon."]


def test_a_row_may_state_its_rate_in_its_first_cell():
    text = table(
        "Spends on | Maximum points per month",
        "Earn 6X points i.e., 6 points per Rs. 150 spent on -- Uber & Myntra | 700",
        "Earn 1 point per Rs. 150 spent on other spends | -",
    )
    text += "UPI payments will earn 1 point per Rs. 150 and are capped at 300 points a month."
    partners, base, upi = drafted(text)
    assert (partners.fact.merchants, partners.fact.cap.amount) == (("uber", "myntra"), 700)
    assert base.summary == "Earn 1 point per ₹150 spent on other spends."
    assert (upi.summary[:3], upi.fact) == ("UPI", None)


def test_a_multiple_quotes_the_base_rate_of_another_page():
    multiple, _base = drafted("Earn 8X points at Zomato.\fYou earn 1 point for every Rs. 150.")
    assert stated(multiple.fact) == {"points": "8", "per": "150", "merchants": ["zomato"]}
    assert multiple.quote.endswith("[page 2] You earn 1 point for every Rs. 150.")


def test_later_terms_narrow_a_rate_to_one_merchant_and_to_larger_payments():
    text = (
        "a. You get 3% cashback on fuel, where the cashback is capped at Rs. 90 a month.\n\n"
        "b. Minimum amount for the cashback is Rs. 600.\f"
        "c. The benefit is given at BPCL pumps only."
    )
    assert only_fact(text) == {
        "percent": "3",
        "merchants": ["bpcl"],
        "min_payment": "600",
        "cap": {"amount": "90", "unit": "cashback", "period": "month"},
    }


def test_a_choice_takes_its_merchants_from_the_note():
    text = table("Spends | Cashback", "Your choice of any one bundle* | 4%") + (
        "*The bundles to choose from are:\n\n• Food – Swiggy & Zomato\n\n• Rides – Uber & Ola"
    )
    (draft,) = drafted(text)
    assert (draft.fact.merchants, draft.fact.choose) == (("swiggy", "zomato", "uber", "ola"), 2)
    assert "(Swiggy & Zomato or Uber & Ola)" in draft.summary


@pytest.mark.parametrize(
    ("scope", "rule"),
    [
        ("all spends including insurance", {}),
        ("other spends (except fuel) including rent", {"except_categories": ["fuel"]}),
        ("spends with partners – Uber, Myntra", {"merchants": ["uber", "myntra"]}),
    ],
)
def test_what_a_scope_includes(scope, rule):
    fact = only_fact(f"Earn 2% cashback on {scope}.")
    fact.pop("conditions", None)
    assert fact == {"percent": "2"} | rule
