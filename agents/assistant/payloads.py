"""Builds the `structured_data` that several specialists send."""

from collections.abc import Iterable
from decimal import Decimal

from agents.assistant.messages import Json
from services.amounts.money import format_money
from services.language import Language, Text, _


def rupees(amount: Decimal) -> str:
    """For a sentence."""
    return format_money(amount, "INR")


def figure(amount: Decimal) -> str:
    """For JSON."""
    return f"{amount:.2f}"


def choice(options: Iterable[str]) -> Json:
    return {"type": "choice", "options": [{"label": text, "message": text} for text in options]}


def yes_or_no(language: Language) -> list[str]:
    return [text.render(language) for text in (_("Yes"), _("No"))]


def not_done(words: str) -> Text:
    return _(
        "You also said “{words}”. I have not done that part: please ask for it separately.",
        words=words,
    )


def not_used(words: str) -> Text:
    return _("I could not use this part: “{words}”.", words=words)
