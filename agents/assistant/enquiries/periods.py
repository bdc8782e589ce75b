"""Fits the periods that were asked for to the days that the ledger covers."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.wording import during, filtered
from agents.assistant.reading.when import DAY, whole
from services.language import Text, _


def covered(enquiry: Enquiry, history: History, usual: Period) -> tuple[list[Period], list[Text]]:
    """The periods that can be answered, and what must be said of the rest."""
    kept, notes, first = [], [], history.first_day
    for start, end in enquiry.span or [usual]:
        if start > history.today:
            notes.append(
                _(
                    "There is nothing to show {period}, as that is in the future.",
                    period=during((start, end)),
                )
            )
        elif end < first:
            nothing = _(
                "There is nothing to show {period}, as this account’s records begin on {day}.",
                period=during((start, end)),
                day=first,
            )
            notes.append(filtered(enquiry, nothing))
        else:
            kept.append((first if start == date.min else start, min(end, history.today)))
    if enquiry.periods and any(start < first for start, _end in kept):
        notes.append(_("This account’s records begin on {day}.", day=first))
    return list(dict.fromkeys(kept)), notes


def this_month(history: History) -> Period:
    return history.today.replace(day=1), history.today


def told(enquiry: Enquiry, period: Period, history: History) -> Text:
    """A month that was assumed is called so, as its dates alone may be a single day."""
    if not enquiry.periods and period == this_month(history):
        return _("so far this month ({period})", period=during(period))
    return during(period)


def cut_into(unit: str, period: Period) -> Iterator[Period]:
    """At the calendar's months, weeks or days."""
    start, end = period
    while start <= end:
        last = whole(unit, start)[1]
        yield start, min(end, last)
        start = last + DAY


def is_whole_month(period: Period) -> bool:
    return period[0].day == 1 == (period[1] + DAY).day


def overlap(periods: Sequence[Period]) -> bool:
    ordered = sorted(periods)
    return any(later[0] <= one[1] for one, later in pairwise(ordered))
