"""Builds the `structured_data` that several specialists send."""

from collections.abc import Iterable
from decimal import Decimal

from agents.assistant.messages import Json
from services.amounts.money import format_money


def rupees(amount: Decimal) -> str:
    """For a sentence."""
    return format_money(amount, "INR")


def figure(amount: Decimal) -> str:
    """For JSON."""
    return f"{amount:.2f}"


def choice(options: Iterable[str]) -> Json:
    return {"type": "choice", "options": [{"label": text, "message": text} for text in options]}
