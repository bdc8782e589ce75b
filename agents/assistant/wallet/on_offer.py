"""The cards on offer that are worth pricing for a purchase."""

from datetime import date
from decimal import Decimal

from agents.assistant.cues import first_cued
from agents.assistant.wallet.message import read_alone
from agents.assistant.wallet.phrases import says, without
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.earning import Purchase, earning, percent_back
from agents.catalogue.vocabulary import CardType
from services import limits

_MARKET = "IN"


def open_cards(words: str) -> list[Card]:
    """Those that a source says are open, of the type and the fee that the words ask for."""
    kind = first_cued(words, [each.value for each in CardType])
    return [
        card
        for card in all_cards().values()
        if (card.market, card.status) == (_MARKET, "open")
        and kind in (None, card.card_type)
        and (not says(words, "no_fee") or (card.fees and card.fees.annual == 0))
    ]


def purchase_in(words: str) -> str:
    return without(words, "no_fee")


def shortlist(cards: list[Card], words: str, as_of: date) -> list[Card]:
    """As many as the wallet takes, by their rate. It then applies the caps and the charges."""
    purchase = read_alone(purchase_in(words)).purchase
    ranked = sorted(cards, key=lambda card: (-_rate(card, purchase, as_of), _fee(card)))
    return ranked[: limits.WALLET_CARDS]


def _rate(card: Card, purchase: Purchase, as_of: date) -> Decimal:
    rule = earning(card, purchase, as_of).rule
    rate = (percent_back(card, rule) if rule else None) or Decimal(0)
    if not purchase.abroad:
        return rate
    markup = card.forex.markup_percent if card.forex else None
    return Decimal("-Infinity") if markup is None else rate - markup


def _fee(card: Card) -> Decimal:
    """Among equal rates, the cheaper card comes first."""
    annual = card.fees.annual if card.fees else None
    return Decimal("Infinity") if annual is None else annual
