"""Terms that a hasty reading gets wrong."""

import pytest

from agents.document_qa.drafts.subject import subject_of
from tests.support.drafts import SCHEDULE, drafted, only_fact, stated, statements, summaries, table


def test_two_rates_in_a_sentence_are_two_rules_whatever_the_heading():
    drafts = drafted(
        "# Welcome benefit\n\nYou earn 2 points for every retail purchase worth Rs 100 spent and "
        "8 points for every retail purchase worth Rs 100 spent on groceries."
    )
    assert [stated(each.fact) for each in drafts] == [
        {"points": "2", "per": "100"},
        {"points": "8", "per": "100", "categories": ["groceries"]},
    ]


def test_a_cap_is_read_without_what_comes_beyond_it():
    _rule, cap = drafted(
        "Earn 8 points per Rs 100 on groceries.\n\nPoints on groceries are capped at 700 points "
        "a month; beyond this they earn 1 point per Rs 100."
    )
    assert (cap.limit.ids, cap.limit.cap.amount) == (("earn-1",), 700)


def test_a_rate_that_is_no_longer_earned_is_no_rule():
    (draft,) = drafted("2% cashback will no longer be earned on fuel.")
    assert (draft.kind, draft.fact) == ("exclusion", None)


@pytest.mark.parametrize(
    "text",
    [
        "The annual fee is Rs 590, inclusive of GST.",
        "Annual fee: Rs 590 (GST included)",
        table("Charge | Amount (incl. GST)", "Annual fee | Rs 590"),
    ],
)
def test_a_fee_that_includes_tax_is_told_but_not_typed(text):
    (draft,) = drafted(text)
    assert draft.fact is None
    assert "₹590" in draft.summary
    assert "inclu" in draft.summary


def test_any_labelled_fee_is_drafted():
    text = table("Service | Amount", "Duplicate Statement Fee | Rs 75", "Credit limit | Rs 9,000")
    assert summaries(text) == ["The duplicate statement fee is ₹75."]


def test_each_free_extra_is_drafted():
    text = "You get:\n\n- Complimentary tea at partner cafes\n- Complimentary parking at malls"
    assert len(summaries(text)) == 2


def test_a_card_quotes_its_own_row_of_a_shared_rule():
    rule = "1% fuel surcharge waiver on payments between Rs 300 and Rs 3,000"
    rows = [
        f"{rule} | {card} Credit Card | Rs {cap}" for card, cap in (("Wren", 90), ("Plover", 150))
    ]
    drafts = drafted(SCHEDULE + table("Benefit | Card | Maximum waiver per month", *rows), "Plover")
    quotes = [each.quote for each in drafts if each.topic == "fuel"]
    assert quotes
    assert all("Plover" in quote and "Wren" not in quote for quote in quotes)


def test_a_row_comes_with_its_headings_and_a_merged_cell_once():
    (draft,) = drafted(
        table("Charge | Kind | Amount", "Late payment fee | Late payment fee | Rs 450")
    )
    assert (draft.headings, draft.quote) == ("Charge / Kind | Amount", "Late payment fee | Rs 450")


def test_a_sentence_has_no_headings():
    assert [each.headings for each in drafted("The annual fee is Rs 500.")] == [""]


@pytest.mark.parametrize(
    ("text", "issuer"),
    [
        ("# Alder Bank Wren Credit Card", "Alder Bank"),
        ("# The Blue River Bank Wren Credit Card", "Blue River Bank"),
        ("# Wren Credit Card\n\nThe Reserve Bank sets the rules. Ask your Issuing Bank.", None),
    ],
)
def test_a_bank_that_is_not_listed_is_the_issuer_and_no_part_of_the_name(text, issuer):
    subject = subject_of(statements(text))
    assert (subject.issuer, subject.cards) == (issuer, ("Wren",))


def test_the_step_after_a_cover_is_how_to_claim_it():
    _cover, claim = drafted(
        "Air accident cover of ₹50 lakh is provided. To claim, call 1800 200 3344 within 30 days."
    )
    assert claim.summary == "To claim air accident cover: call 1800 200 3344 within 30 days."
    assert claim.limit.ids == ("air-accident",)


def test_lost_card_cover_has_its_amount():
    assert only_fact("You have lost credit card cover of ₹2 lakh.")["amount"] == "200000"


@pytest.mark.parametrize(("ending", "use"), [(" Wren Cash", "Wren Cash"), ("", "rewards")])
def test_a_point_is_redeemed_for_something(ending, use):
    (draft,) = drafted(f"1 point = ₹0.40{ending}.")
    assert use in draft.fact.model_dump_json()


def test_a_cards_exclusions_in_the_same_words_are_one_draft():
    lines = (
        f"No points will be given for spends on {spend}." for spend in ("rent", "fuel", "tolls")
    )
    drafts = drafted(SCHEDULE + "\n" + "\n\n".join(lines), "Plover")
    (draft,) = [each for each in drafts if each.kind == "exclusion"]
    assert draft.summary == "No points will be given for spends on rent, fuel or tolls."
    assert draft.fact.categories == ("rent", "fuel", "tolls")
    assert all(spend in draft.quote for spend in draft.fact.categories)


def test_a_fee_that_does_not_include_tax_is_typed():
    assert only_fact("The annual fee is Rs 500, not including GST.") == {"annual": "500"}


def test_a_column_of_charges_makes_each_row_a_fee():
    text = table("Description | Charges", "Balance enquiry | Rs 20", "Late payment | Rs 450")
    assert summaries(text) == ["The late payment fee is ₹450.", "The balance enquiry fee is ₹20."]


@pytest.mark.parametrize(
    "text",
    [
        "Points are not given in these categories.\n"
        + table("Spend | MCC", "Fuel | 5541", "Rent | 6513"),
        "# Cashback exclusions\n\n- Fuel\n- Rent payments",
        "# Cashback\n" + table("Excluded category | MCC", "Fuel | 5541", "Rent | 6513"),
    ],
)
def test_a_list_of_exclusions_needs_no_sentence(text):
    assert only_fact(text) == {"categories": ["fuel", "rent"]}


def test_the_exclusions_of_a_cover_are_not_those_of_rewards():
    assert drafted("# Travel cover\n\n## Exclusions\n\n- Fuel\n- Jewellery") == []


def test_a_cap_may_stand_between_a_rate_and_its_spends():
    rule = only_fact("6% cashback, up to Rs 800 a month, on dining.")
    assert (rule["percent"], rule["categories"], rule["cap"]["amount"]) == ("6", ["dining"], "800")
