"""What follows from several totals: their sum, their difference, or the highest of them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.enquiries.history import History, total_of
from agents.assistant.enquiries.periods import cut_into, is_whole_month, overlap
from agents.assistant.enquiries.wording import during
from agents.assistant.payloads import rupees
from services.language import Text, _


class Finding(NamedTuple):
    sentences: Sequence[Text] = ()
    singled_out: Period | None = None


def across_periods(enquiry: Enquiry, periods: Sequence[Period], history: History) -> Finding:
    if seeks_a_peak(enquiry):
        return peak(enquiry, periods, history)
    if enquiry.compares and len(periods) > 1 and enquiry.measure != "average":
        return Finding(_extreme(enquiry, _figures(enquiry, periods, history)).sentences)
    if len(periods) > 1 and not overlap(periods):
        together = rupees(total_of(history.matching(enquiry, periods)))
        return Finding([_("Together, that is {amount}.", amount=together)])
    return Finding()


def seeks_a_peak(enquiry: Enquiry) -> bool:
    return enquiry.grouping in ("month", "day") and enquiry.measure in ("largest", "smallest")


def peak(enquiry: Enquiry, periods: Sequence[Period], history: History) -> Finding:
    """Part of a month would have the least spending, and the most savings, just by being short."""
    unit = enquiry.grouping or "month"
    parts = [part for period in periods for part in cut_into(unit, history.within(period))]
    whole = list(filter(is_whole_month, parts))
    is_unfair = unit == "month" and (enquiry.saves or enquiry.measure == "smallest")
    if not (is_unfair and 1 < len(whole) < len(parts)):
        return _extreme(enquiry, _figures(enquiry, parts, history))
    sentences, period = _extreme(enquiry, _figures(enquiry, whole, history))
    return Finding([*sentences, _("I have compared whole months only.")], period)


def difference(one: Decimal, other: Decimal) -> Text:
    return _("The difference is {amount}.", amount=rupees(abs(one - other)))


def _figures(
    enquiry: Enquiry, periods: Sequence[Period], history: History
) -> dict[Period, Decimal]:
    if enquiry.saves:
        return {period: history.saved(period) for period in periods}
    entries = history.matching(enquiry, periods)
    return {(a, b): total_of(e for e in entries if a <= e.day <= b) for a, b in periods}


def _extreme(enquiry: Enquiry, figures: dict[Period, Decimal]) -> Finding:
    gap = [difference(*figures.values())] if len(figures) == 2 else []
    is_lowest = enquiry.measure == "smallest"
    period = (min if is_lowest else max)(figures, key=figures.__getitem__)
    terms = {"amount": rupees(figures[period]), "period": during(period)}
    if len(set(figures.values())) == 1:
        same = _("It was the same each time: {amount}.", amount=terms["amount"])
        return Finding([same] if len(figures) > 2 and figures[period] else gap)
    if enquiry.saves:
        lowest = _("You saved the least {period}: {amount}.", **terms)
        highest = _("You saved the most {period}: {amount}.", **terms)
    else:
        lowest = _("The lowest total was {amount}, {period}.", **terms)
        highest = _("The highest total was {amount}, {period}.", **terms)
    ties = list(figures.values()).count(figures[period]) - 1
    tied = [_("Others with the same figure: {count}.", count=ties)] if ties else []
    return Finding([lowest if is_lowest else highest, *tied, *gap], period)
