import pytest

from agents.catalogue.cards.check import check_cards
from agents.catalogue.cards.facts import Fees
from agents.catalogue.cards.files import all_cards, read_card
from agents.catalogue.own_cards.assembly import assemble
from agents.catalogue.own_cards.card_file import card_file_name, card_file_text
from agents.catalogue.own_cards.identity import Identity
from agents.catalogue.vocabulary import CardType
from tests.support.kept_drafts import HERON, draft, rule, start

AWKWARD = 'It says """ and \\ and \x1b,\nthen [fees] and ₹.'


def written(card, folder):
    path = folder / card_file_name(card)
    path.write_text(card_file_text(card), encoding="utf-8")
    return path


def test_every_card_that_we_hold_reads_back_equal(tmp_path):
    for card in all_cards().values():
        assert read_card(written(card, tmp_path)) == card, card.id


@pytest.mark.parametrize(
    "card",
    [
        HERON,
        Identity("Chase", "Heron", CardType.DEBIT, "US"),
        Identity("Axis Bank", "ACE", CardType.CREDIT, "IN"),
        "axis-flipkart",
    ],
)
def test_a_made_card_reads_back_equal_and_passes_the_check(card, tmp_path):
    drafts = [
        draft(rule("3.333333333333333333333", merchants=["zomato"]), quote=AWKWARD),
        draft(Fees(annual=500)),
        draft(kind="fee", summary=f"{AWKWARD} " * 80, quote="word " * 900),
    ]
    made = assemble(start(all_cards().get(card, card)), drafts, {})
    path = written(made, tmp_path)
    assert read_card(path) == made
    assert check_cards([path]).faults == []
