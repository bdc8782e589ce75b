import pytest

from agents.catalogue.own_cards.draft import DocumentSubject
from agents.document_qa.drafts.subject import subject_of
from tests.support.drafts import statements, table


def test_what_a_products_terms_say_of_themselves():
    text = "# Axis Bank Wren Debit Card\n\nYour Visa Signature debit card costs Rs. 200."
    assert subject_of(statements(text)) == DocumentSubject(
        issuer="Axis Bank", cards=("Wren",), card_type="debit", tier="Signature"
    )


def test_dollars_alone_make_it_a_us_card():
    assert subject_of(statements("We pay up to $400 a claim.")).market == "US"


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Last updated on Feb 3rd, 2025", "2025-02-03"),
        ("Updated on 9th Aug’24", "2024-08-09"),
        ("Version dated March 2026", "2026-03"),
        ("Updated on 31-Feb-2026", None),
        ("Your statement of 4 May 2024 is ready.", None),
    ],
)
def test_its_own_date(text, date):
    assert subject_of(statements(text)).date == date


def test_misprints_and_lost_line_breaks_make_no_new_cards():
    text = table(
        "Card variant | Annual fee",
        "Swalllow Credit Card | Nil",
        "Osprey+ Credit Card | Nil",
        "Blue Plover Credit Card | Nil",
        "Wren IC ICI Bank Credit Card | Nil",
        "Osprey+ Blue Plover Credit Card | Nil",
    )
    assert subject_of(statements(text)).cards == ("Swallow", "Osprey+", "Blue Plover", "Wren")


def test_a_prepaid_card_that_is_only_loaded_is_not_the_documents_type():
    text = "# Heron Wren Credit Card\n\n" + "Prepaid card loads earn nothing.\n\n" * 3
    assert subject_of(statements(text)).card_type == "credit"
