"""Writes a card as a file that could go into data/cards."""

from decimal import Decimal
from typing import Any

import tomli_w

from agents.catalogue.cards.card import Card


def card_file_name(card: Card) -> str:
    """The name is the card's id, which the file does not repeat."""
    return f"{card.id}.toml"


def card_file_text(card: Card) -> str:
    return tomli_w.dumps(_for_toml(card.model_dump(exclude={"id"}, exclude_defaults=True)))


def _for_toml(value: Any) -> Any:
    match value:
        case dict():
            return {key: _for_toml(inner) for key, inner in value.items()}
        case list() | tuple():
            return [_for_toml(inner) for inner in value]
        case Decimal() if value == int(value):
            return int(value)
        case Decimal() if value != Decimal(str(float(value))):
            # TOML's floats are binary, and would lose the last digits.
            return str(value)
    return value
