from decimal import Decimal

import pytest

from agents.catalogue.cards.facts import Exclusions, Fees, Lounge, Perk
from agents.catalogue.cards.files import all_cards
from agents.catalogue.own_cards.editing import EditedDraft, EditError, edit, typed_values
from agents.catalogue.own_cards.preview import preview
from services.amounts.figures import figures
from services.language import Language
from tests.support.kept_drafts import draft, rule, start
from tests.support.made_up_card import QUARTER_RUPEE, cap, card_with

CAPPED = rule(5, merchants=["swiggy"], cap=cap(300, group="food"))
LOUNGE = Lounge(id="a", scope="domestic", needs_spend={"amount": 9000, "within": "month"})


def edited(fact, typed):
    changed = edit(draft(fact), typed, start())
    assert isinstance(changed, EditedDraft)
    return changed.fact


def test_every_fact_that_we_hold_can_be_shown_and_survives_an_untouched_form():
    for card in all_cards().values():
        for fact in card.facts():
            original = draft(fact)
            assert edit(original, typed_values(original), card) is original
            assert preview(card, fact, [], Language.ENGLISH).title


def test_the_same_figure_written_otherwise_is_no_edit():
    original = draft(CAPPED)
    assert edit(original, {"percent": "5.0%", "cap.amount": "₹300"}, start()) is original


def test_a_change_leaves_the_rest_alone():
    fact = edited(CAPPED, {"percent": "7.5", "cap.amount": "1 lakh", "cap.period": "year"})
    assert fact == rule("7.5", merchants=["swiggy"], cap=cap(100_000, period="year", group="food"))


@pytest.mark.parametrize(
    ("fact", "typed", "name", "value"),
    [
        (CAPPED, {"cap.unit": "none"}, "cap", "none"),
        (CAPPED, {"cap.unit": None}, "cap", None),
        (CAPPED, {"percent": "", "points": "4", "per": "150"}, "points", 4),
        (CAPPED, {"merchants": [], "categories": ["dining"]}, "categories", ("dining",)),
        (LOUNGE, {"visits": "4"}, "visits", 4),
        (LOUNGE, {"visits": "Unlimited"}, "visits", "unlimited"),
        (LOUNGE, {"visits": "असीमित"}, "visits", "unlimited"),
        (LOUNGE, {"needs_spend.amount": ""}, "needs_spend", None),
        (Fees(annual=500), {"annual": "0"}, "annual", 0),
        (rule(1), {"percent": "0.25"}, "percent", Decimal("0.25")),
    ],
)
def test_plain_fields_change_the_fact(fact, typed, name, value):
    assert getattr(edited(fact, typed), name) == value


@pytest.mark.parametrize(
    ("fact", "typed", "said"),
    [
        (CAPPED, {"percent": "120"}, "“Cashback (%)” needs a percentage"),
        (CAPPED, {"percent": "-1"}, "needs a percentage"),
        (CAPPED, {"percent": "lots"}, "needs a percentage"),
        (CAPPED, {"percent": ""}, "either a cashback rate or"),
        (CAPPED, {"percent": "", "points": "4"}, "go together"),
        (CAPPED, {"cap.amount": ""}, "give both its size"),
        (rule(1), {"cap.amount": "200"}, "give both its size"),
        (LOUNGE, {"visits": "2.5"}, "a whole number"),
        (Fees(annual=500), {"annual": "$5"}, "the card's currency"),
        (Fees(annual=500), {"annual": ""}, "Drop it instead"),
        (Exclusions(categories=["fuel"]), {"categories": []}, "Drop it instead"),
        (Perk(id="a", kind="discount", percent=5), {"percent": ""}, "Something is missing"),
        (None, {"summary": " "}, "Fill in"),
        (None, {"summary": "Card 4111 1111 1111 1111"}, "card number"),
    ],
)
def test_a_fault_says_what_to_put_right(fact, typed, said):
    with pytest.raises(EditError) as raised:
        edit(draft(fact), typed, start())
    assert said in str(raised.value.text)


def test_a_preview_is_worded_among_the_other_drafts_and_in_the_language_of_the_page():
    base = rule(1, id="base")
    assert preview(start(), base, [base], Language.ENGLISH).title == "1% back on everything"
    assert preview(start(), base, [CAPPED], Language.ENGLISH).title == "1% back on other spending"
    assert Language.TAMIL.share_of(preview(start(), base, [], Language.TAMIL).title) == 1
    waiver = preview(start(), Fees(waiver_spend=90_000), [], Language.ENGLISH)
    assert waiver.title == "The annual fee is waived if you spend ₹90,000 in a year"


@pytest.mark.parametrize(
    ("fact", "own"),
    [
        (rule(points=2, per=100), {2, 100}),
        (rule(3, cap=cap(700, group="food")), {3, 700}),
        (rule(3, merchants=["zomato"], cap=cap(700, group="food", then="base")), {3, 700}),
        (Exclusions(categories=["food_delivery"]), set()),
        (Perk(id="gift", kind="welcome", points=900), {900}),
    ],
)
def test_a_preview_has_no_figure_of_our_card_or_of_another_draft(fact, own):
    ours = start(card_with(earn=[CAPPED, rule(1, id="base")], point_values=QUARTER_RUPEE))
    said = preview(ours, fact, [*ours.earn, *ours.point_values], Language.ENGLISH)
    assert {each.amount for each in figures(f"{said.title}. {said.description}")} == own
    assert "what a point is worth" not in said.description
