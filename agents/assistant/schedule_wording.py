"""Puts a schedule into words, and says when it cannot be kept."""

from datetime import date

from agents.assistant.recurrence import Recurrence
from services.language import Text, _

FREQUENCIES = {
    "daily": _("every day"),
    "weekly": _("every week"),
    "monthly": _("every month"),
    "yearly": _("every year"),
}


def in_words(when: date | Recurrence) -> Text | date:
    if isinstance(when, date):
        return when
    terms = {"frequency": FREQUENCIES[when.every], "first": when.first}
    if when.last:
        return _("{frequency}, from {first} to {last}", last=when.last, **terms)
    return _("{frequency}, from {first}", **terms)


def objection(when: date | Recurrence | None, today: date) -> Text | None:
    first = when.first if isinstance(when, Recurrence) else when
    if first and first < today:
        return _("{day} has already passed.", day=first)
    if isinstance(when, Recurrence) and when.last and when.last < when.first:
        return _("That would end before its first day, {day}.", day=first)
    return None
