"""What a renderer is given, and how it writes the dates and sums that JSON holds as text."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from pages.screens.chat.visit import Visit
from pages.widgets.language import shown
from pages.widgets.markup import html
from services.amounts.money import format_money
from services.language import Language, _

FREQUENCIES = {
    "daily": _("Daily"),
    "weekly": _("Weekly"),
    "monthly": _("Monthly"),
    "yearly": _("Yearly"),
}


@dataclass(frozen=True)
class Card:
    data: Mapping[str, Any]
    """The reply's `structured_data`."""
    statement: Mapping[str, Any] | None
    visit: Visit
    key: str
    """Unique on the page: the start of any widget's key."""
    ending: str
    """Of the conversation as it is being drawn."""
    language: Language
    newest: bool
    """Whether nothing has been said since."""
    superseded: bool
    """Whether a later reply has a card of the same type."""

    @property
    def omitted(self) -> int:
        """Rows that the conversation has given up, to stay within its bounds."""
        return int(self.data.get("omitted", 0))


def card_html(template: str, /, **values: object) -> None:
    html(template, rupees=rupees, day=day, frequencies=FREQUENCIES, **values)


def rupees(amount: str | Decimal) -> str:
    return format_money(Decimal(amount), "INR")


def day(when: str | date) -> str:
    return shown(date.fromisoformat(when) if isinstance(when, str) else when)
