"""The cards on offer that are worth pricing for a purchase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from agents.assistant.cues import first_cued
from agents.assistant.wallet.message import read_alone
from agents.assistant.wallet.phrases import says, without
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import EarnRule
from agents.catalogue.cards.files import all_cards
from agents.catalogue.earning import earning, percent_back
from agents.catalogue.vocabulary import CardType
from services import bounds
from services.errors import InvalidRequestError
from services.language import _

_UNKNOWN_FEE = Decimal("Infinity")


@dataclass(frozen=True)
class Shortlist:
    cards: list[Card]
    """As many as the wallet takes, by their rates. It then applies the caps and the charges."""
    purchase: str
    """The words, without those that asked for no fee."""
    left_out: Mapping[str, Sequence[str]]
    """By card: the merchants that its rate does not cover."""


def shortlist(words: str, issuer: str | None, as_of: date) -> Shortlist:
    kind = first_cued(words, [each.value for each in CardType])
    must_be_free, purchase_words = says(words, "no_fee"), without(words, "no_fee")
    purchase = read_alone(purchase_words).purchase
    rules = {
        card: earning(card, purchase, as_of).rule
        for card in all_cards().values()
        if (card.market, card.status) == ("IN", "open")
        and kind in (None, card.card_type)
        and issuer in (None, card.issuer)
        and not (must_be_free and _fee(card))
    }
    rates = {
        card: rate
        for card, rule in rules.items()
        if (rate := _rate(card, rule, abroad=purchase.abroad)) is not None
    }
    if not rates:
        raise InvalidRequestError(_("I know no such card that is on offer and rewards this."))
    ranked = sorted(rates, key=lambda card: (-rates[card], _fee(card)))
    left_out = {card.id: rule.except_merchants for card, rule in rules.items() if rule}
    return Shortlist(
        ranked[: bounds.WALLET_CARDS], purchase_words, {} if purchase.merchant else left_out
    )


def _rate(card: Card, rule: EarnRule | None, *, abroad: bool) -> Decimal | None:
    """None when it is unknown, or when the card has nothing for the purchase."""
    rate = percent_back(card, rule) if rule else None
    if not abroad:
        return rate
    markup = card.forex.markup_percent if card.forex else None
    if markup is None or (rule and rate is None):
        return None
    return (rate or Decimal(0)) - markup


def _fee(card: Card) -> Decimal:
    annual = card.fees.annual if card.fees else None
    return _UNKNOWN_FEE if annual is None else annual
