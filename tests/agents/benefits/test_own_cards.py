"""A card from a person's document, in the finder and the comparison."""

import gc
import weakref

import pytest
from pydantic import ValidationError

from agents.benefits.card_comparison import compare_cards
from agents.benefits.exports import ranking_csv
from agents.catalogue.cards.files import all_cards
from agents.catalogue.own_cards.known_cards import KnownCards
from services.language import Language
from tests.support.fixed import TODAY
from tests.support.made_up_card import card_with
from tests.support.own_cards import (
    BASE,
    DOCUMENT,
    FEES,
    HERON_NAME,
    LATE_FEE,
    LOUNGE,
    heron,
    our_card_amended,
    own_card,
)


def knowing(*cards):
    return KnownCards({card.id: card for card in cards})


def answer(finder, card, **request):
    return finder.ask({"card_id": card.id} | request, cards=knowing(card)).answer


@pytest.mark.parametrize(
    "fields",
    [
        {"sources": {"one": DOCUMENT | {"url": "https://bank.example/"}}},
        {"sources": {"one": {"kind": "document"}}},
        {"sources": {"one": {"kind": "official"}}},
        {"issuer": "Marsh Bank"},
        {"records": [LATE_FEE]},
    ],
)
def test_only_a_document_goes_without_an_address_or_a_listed_bank(fields):
    with pytest.raises(ValidationError):
        card_with(**fields)


def test_its_benefits_are_ranked_with_their_worth_and_page(finder):
    found = answer(finder, heron())
    top = found.recommended_benefit
    assert (top.id, top.yearly_value, top.source_url) == ("my-heron-groceries", "3360.00", None)
    notes = {each.id: each.source_note for each in (*found.ranked_benefits, *found.good_to_know)}
    assert (
        notes[top.id] == "From your document, heron_terms.pdf, page 2. It is dated September 2026."
    )
    assert notes["my-heron-base"].endswith("You changed this, so the document may say otherwise.")
    assert "heron_terms.pdf, page 5" in notes["my-heron-late"]
    assert notes[top.id] in ranking_csv(found).decode("utf-8-sig")
    assert [notice[:18] for notice in found.notices] == ["From your document"]


@pytest.mark.parametrize("name", [HERON_NAME, "heron", "marsh heron", "Marsh Bank Herron card"])
def test_it_is_found_by_its_name(finder, name):
    assert finder.ask({"card_name": name}, cards=knowing(heron())).answer.card.id == "my-heron"


def test_it_comes_first_among_the_cards_that_a_name_fits():
    cards = knowing(own_card(issuer="HDFC Bank", name="HDFC Bank Heron Credit Card"))
    assert cards.identify("HDFC").choices[0].id == "my-heron"
    assert cards.identify("SBI Cashback").card.id == "sbi-cashback"


@pytest.mark.parametrize("issuer", ["Bank", "!!", "சதுப்பு வங்கி"])
def test_a_bank_of_any_name_leaves_names_working(issuer):
    assert knowing(own_card(issuer=issuer)).identify("sbi cashback").card.id == "sbi-cashback"


@pytest.mark.parametrize(
    ("need", "best"),
    [("vegetables", "groceries"), ("airport lounge", "lounge"), ("late payment fee", "late")],
)
def test_a_need_is_met_from_its_facts(finder, need, best):
    assert answer(finder, heron(), need=need).recommended_benefit.id == f"my-heron-{best}"


def test_free_wording_stays_english_among_tamil(finder):
    card = own_card(earn=[BASE | {"conditions": [{"en": "not on gift cards"}]}])
    top = answer(finder, card, preferred_language="ta").recommended_benefit
    assert "not on gift cards" in top.conditions
    assert top.source_note.startswith("உங்கள் ஆவணத்திலிருந்து: heron_terms.pdf, பக்கம் 3.")


def test_a_version_of_our_card_takes_its_place_for_that_person_alone(finder):
    request = {"card_name": "SBI Cashback"}
    mine = finder.ask(request, cards=knowing(our_card_amended())).answer
    assert mine.recommended_benefit.title.startswith("9%")
    assert {each.source_kind == "document" for each in mine.ranked_benefits} == {True, False}
    assert finder.ask(request).answer.recommended_benefit.title.startswith("5%")


def test_nothing_of_it_is_saved_or_outlives_the_visit(finder, home):
    def files():
        return {path: path.stat().st_mtime_ns for path in (home / "indexes").rglob("*")}

    finder.ask({"card_id": "sbi-cashback"})
    before, card = files(), heron()
    found = finder.ask({"card_name": "heron", "need": "groceries"}, cards=knowing(card)).answer
    assert found.status == "success"
    assert before
    assert files() == before
    assert finder.ask({"card_id": card.id}).error.code == "UNKNOWN_CARD"
    kept = weakref.ref(card)
    del card
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize(
    ("facts", "says"),
    [
        ({}, "None of the facts that you confirmed"),
        ({"fees": FEES}, "We know of no rewards or perks on this card"),
        ({"lounges": [LOUNGE]}, "2 airport lounge visits a quarter"),
        ({"earn": [{"id": "points", "points": 4, "per": 150}]}, "what a point is worth"),
    ],
)
def test_a_card_with_few_facts_says_what_is_known(finder, facts, says):
    found = answer(finder, own_card(**facts))
    assert says in (found.message or found.recommended_benefit.explanation)


def test_a_comparison_cites_the_document_and_leaves_the_rest_unknown(finder):
    cards = [own_card(fees=FEES), all_cards()["sbi-cashback"]]
    shared = finder.catalogues.catalogue(demo=False)
    catalogue = knowing(cards[0]).catalogue_for(cards, shared, finder.embedder)
    compared = compare_cards(cards, catalogue, Language.ENGLISH, TODAY, [])
    rows = {row.id: row.cells for section in compared.sections for row in section.rows}
    [fee] = rows["annual_fee"][0].statements
    assert (fee.text, fee.source.source_url) == ("₹750", None)
    assert "heron_terms.pdf, page 1" in fee.source.note
    assert (rows["online"][0].gap, rows["online"][1].best) == ("Not known", "")
    assert [card.from_document for card in compared.cards] == [True, False]
