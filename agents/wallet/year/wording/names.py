"""Lines of spend and amounts, as they stand inside a sentence."""

from collections.abc import Iterable
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.wording import category_label, merchant_name
from agents.catalogue.cards.wording.grammar import Words
from agents.catalogue.cards.wording.places import shortened
from agents.catalogue.spending import categories
from agents.wallet.answer import to_cents
from services.amounts.money import format_money

_LIST_CHARS = 60


def named(lines: Iterable[str]) -> Words:
    names: list[Words] = [
        category_label(line) if line in categories() else merchant_name(line) for line in lines
    ]
    return shortened(names, _LIST_CHARS)


def cash(card: Card, amount: Decimal) -> str:
    """With no sign: the sentence says whether it is gained or lost."""
    return format_money(to_cents(abs(amount)), card.currency)
