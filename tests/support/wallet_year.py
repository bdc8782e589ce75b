"""Asks for a year with real cards, or with made-up ones."""

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from tests.support.wallet import planner

LINES = (
    *("online", "groceries", "dining", "food_delivery", "fuel"),
    *("travel", "utilities", "movies", "abroad", "other"),
)


def year(cards, spend, **fields):
    return planner().year({"cards": cards, "monthly_spend": spend, **fields})


def year_without_suggestions(cards, spend, **fields):
    """Each card is an id, a held card or a made-up card. The catalogue holds no others."""
    held = [card.id if isinstance(card, Card) else card for card in cards]
    known = [
        card
        if isinstance(card, Card)
        else all_cards()[card if isinstance(card, str) else card["id"]]
        for card in cards
    ]
    return planner(*known).year({"cards": held, "monthly_spend": spend, **fields})


def alone(card, spend, **fields):
    return year_without_suggestions([card], spend, **fields).cards[0]
