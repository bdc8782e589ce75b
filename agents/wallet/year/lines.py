"""A line of monthly spend: a category, or a merchant that some card rewards by name."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.wording.grammar import Words
from agents.catalogue.earning import Purchase, percent_back
from agents.catalogue.spending import ABROAD, EMI, categories, merchants
from agents.wallet.contents import Reply

_IS_ONLINE = {"online": True, "shop": False}


def merchant_lines(cards: Iterable[Card]) -> list[str]:
    """The merchants that these cards reward by name, the most useful first.

    That is a card's own partner, then one that more rules name, then one at a higher rate.
    """
    partners: set[str] = set()
    rates: dict[str, list[Decimal]] = {}
    for card in cards:
        partners.update(card.partners)
        for rule in card.earn:
            for merchant in rule.merchants:
                rates.setdefault(merchant, []).append(percent_back(card, rule) or Decimal(0))
    return sorted(rates, key=lambda m: (m not in partners, -len(rates[m]), -max(rates[m])))


def line_label(line: str) -> Words:
    """As it stands alone: "Online shopping", or "Amazon"."""
    return categories()[line].label if line in categories() else merchants()[line].name


def purchase_of(line: str, replies: Mapping[str, Reply]) -> Purchase:
    online = _IS_ONLINE.get(replies.get(f"channel:{line}", ""))
    if line in categories():
        return Purchase(line, online=online, abroad=line == ABROAD, emi=line == EMI)
    merchant = merchants()[line]
    through = line if merchant.portal else None
    return Purchase(merchant.category, merchant=line, through=through, online=online)
