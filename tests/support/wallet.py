"""Asks the wallet about real cards, or about made-up ones."""

from agents.catalogue.cards.files import all_cards
from agents.wallet.planner import WalletPlanner
from services.settings import Settings
from tests.support.fixed import TODAY

EXAMPLE = ["hdfc-millennia", "icici-amazon-pay", "sbi-cashback"]


def planner(*made_up):
    cards = {card.id: card for card in made_up} or all_cards()
    return WalletPlanner(Settings(), lambda: TODAY, lambda: cards)


def best(purchase, cards=EXAMPLE, **fields):
    return planner().best({"cards": cards, "purchase": purchase, **fields})


def only_card(card, purchase, **fields):
    """The one row for a card's id, a held card or a made-up card."""
    if isinstance(card, str | dict):
        return best(purchase, [card], **fields).ranked[0]
    return planner(card).best({"cards": [card.id], "purchase": purchase, **fields}).ranked[0]
