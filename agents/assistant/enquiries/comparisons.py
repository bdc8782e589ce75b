"""What follows from several totals: their sum, their difference, or the highest of them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.enquiries.history import History, total_of
from agents.assistant.enquiries.periods import cut_into, overlap
from agents.assistant.enquiries.wording import during
from agents.assistant.payloads import rupees
from services.language import Text, _


def across_periods(enquiry: Enquiry, periods: Sequence[Period], history: History) -> Iterator[Text]:
    if enquiry.grouping in ("month", "day") and enquiry.measure in ("largest", "smallest"):
        parts = [
            part
            for start, end in periods
            for part in cut_into(enquiry.grouping, (max(start, history.first_day), end))
        ]
        yield from _extreme(enquiry, parts, history)
    elif enquiry.compares and len(periods) > 1 and enquiry.measure != "average":
        yield from _extreme(enquiry, periods, history)
    elif len(periods) > 1 and not overlap(periods):
        together = rupees(total_of(history.matching(enquiry, periods)))
        yield _("Together, that is {amount}.", amount=together)


def difference(one: Decimal, other: Decimal) -> Text:
    return _("The difference is {amount}.", amount=rupees(abs(one - other)))


def net(periods: Sequence[Period], history: History) -> Iterator[Text]:
    for start, end in periods:
        entries = (e for e in history.entries if e is not history.opening_deposit())
        gained = sum((e.amount for e in entries if start <= e.day <= end), Decimal())
        terms = {"amount": rupees(abs(gained)), "period": during((start, end))}
        if gained >= 0:
            yield _("You received {amount} more than you spent {period}.", **terms)
        else:
            yield _("You spent {amount} more than you received {period}.", **terms)


def _extreme(enquiry: Enquiry, periods: Sequence[Period], history: History) -> Iterator[Text]:
    entries = history.matching(enquiry, periods)
    totals = {(a, b): total_of(e for e in entries if a <= e.day <= b) for a, b in periods}
    if entries and len(set(totals.values())) > 1:
        period = (min if enquiry.measure == "smallest" else max)(totals, key=totals.__getitem__)
        terms = {"amount": rupees(totals[period]), "period": during(period)}
        if enquiry.measure == "smallest":
            yield _("The lowest total was {amount}, {period}.", **terms)
        else:
            yield _("The highest total was {amount}, {period}.", **terms)
    if len(totals) == 2:
        yield difference(*totals.values())
    elif entries and len(set(totals.values())) == 1:
        yield _("Each total was {amount}.", amount=rupees(totals[periods[0]]))
