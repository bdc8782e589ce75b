import pytest

from agents.document_qa.card_names import cards_named, document_cards, is_default
from tests.support.drafts import SCHEDULE, statements, table

CARDS = ("FIRST Select", "LIC Select", "Power", "Power+", "Rewards", "Osprey", "Osprey for Elders")


def test_a_schedule_covers_each_card_that_it_has_a_row_for():
    cards = document_cards(statements(SCHEDULE))
    assert cards == ("Wren", "Wren Select", "Osprey", "Osprey+", "Plover")


def test_cards_may_head_the_columns():
    text = table("Product | Wren Credit Card | Osprey Credit Card", "Annual fee | Nil | Rs. 500")
    assert document_cards(statements(text)) == ("Wren", "Osprey")


def test_a_products_terms_cover_it_alone_without_its_banks_name():
    text = "# Terms for the Axis Bank Wren Credit Card\n\nYou may change to an Osprey Credit Card."
    assert document_cards(statements(text)) == ("Wren",)


def test_words_before_card_that_name_no_product():
    assert document_cards(statements("Your Credit Card and any Add-on Credit Card are ours.")) == ()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("what is the fee on first select?", ("FIRST Select",)),
        ("the fee on my Select card", ("FIRST Select", "LIC Select")),
        ("Power+ Credit Card", ("Power+",)),
        ("power plus card", ("Power+",)),
        ("Power Credit Card, Osprey Credit Card", ("Power", "Osprey")),
        ("Waived for Osprey", ("Osprey",)),
        ("Osprey for Elders", ("Osprey for Elders",)),
        ("How many rewards do I earn first?", ()),
        ("This holds on select cards.", ()),
    ],
)
def test_the_cards_that_a_text_names(text, named):
    assert cards_named(text, CARDS) == named


@pytest.mark.parametrize(
    ("text", "default"),
    [
        ("All other Heron Bank Credit Cards", True),
        ("For all cards except those below", True),
        ("Osprey Credit Card", False),
        ("all spends on your cards", False),
    ],
)
def test_the_row_for_every_other_card(text, default):
    assert is_default(text) is default
