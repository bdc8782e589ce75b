"""Totals and averages of the money that went out or came in."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from operator import attrgetter

from agents.assistant.bank import CATEGORY_LABELS, Entry
from agents.assistant.enquiries import wording
from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.enquiries.history import History, name_in, total_of, totals_by
from agents.assistant.enquiries.periods import (
    covered,
    is_whole_month,
    months_in,
    overlap,
    this_month,
)
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.turn import Reply, Turn
from services.language import Language, Text, _

_MOST_NAMES = 8
_MOST_MONTHS = 24
_category = attrgetter("category")


def totals(turn: Turn, enquiry: Enquiry, history: History) -> Reply:
    enquiry = enquiry.changed(directions=enquiry.directions or ("out",))
    is_long_view = enquiry.grouping == "month" or enquiry.measure == "average"
    usual = (history.first_day, turn.today) if is_long_view else this_month(history)
    periods, notes = covered(enquiry, history, usual)
    if not periods:
        return Reply(notes, "The ledger does not cover that period.", memory=enquiry.as_memory())
    remembered = enquiry.changed(periods=enquiry.periods or tuple(periods))
    if enquiry.grouping == "month":
        periods = _by_month(enquiry, periods, history)
        if not periods:
            whole = _("A monthly average needs at least one whole month. Which months do you mean?")
            return Reply([whole], "No whole month to average.", memory=enquiry.as_memory())

    sentences: list[Text] = []
    figures: list[Json] = []
    for direction in enquiry.directions:
        one_way = enquiry.changed(directions=(direction,))
        for period in periods:
            entries = history.matching(one_way, [period])
            sentences += _sentences(one_way, period, entries, history)
            figures.append(_figures(one_way, [period], entries))
        if len(periods) > 1 and not overlap(periods):
            together = rupees(total_of(history.matching(one_way, periods)))
            sentences.append(_("Together, that is {amount}.", amount=together))
    first_way = enquiry.changed(directions=enquiry.directions[:1])
    entries = history.matching(first_way, periods)
    data = {
        "type": "spending",
        **_figures(first_way, periods, entries),
        "categories": _categories(entries, turn.language),
        "filters": wording.filters_json(enquiry, turn.language),
        "periods": figures,
    }
    return Reply(
        [*sentences, *wording.whole_category_notes(enquiry), *notes],
        f"Summed {len(entries)} entries.",
        structured_data=data,
        memory=remembered.as_memory(),
    )


def _by_month(enquiry: Enquiry, periods: Sequence[Period], history: History) -> list[Period]:
    """Each month apart or, for an average, the whole months of each period as one."""
    found: list[Period] = []
    for start, end in periods:
        months = list(months_in((max(start, history.first_day), end)))
        if enquiry.measure != "average":
            found += months
        elif whole := list(filter(is_whole_month, months)):
            found.append((whole[0][0], whole[-1][1]))
    return found[-_MOST_MONTHS:]


def _sentences(
    enquiry: Enquiry, period: Period, entries: Sequence[Entry], history: History
) -> Iterator[Text]:
    terms = {"amount": rupees(total_of(entries)), "period": wording.during(period)}
    spends = enquiry.directions == ("out",)
    if filters := wording.filters(enquiry):
        spent = _("{filters}: you spent {amount} {period}.", filters=filters, **terms)
        if entries and {entry.category for entry in entries} == {"transfers"}:
            spent = _("{filters}: you sent {amount} {period}.", filters=filters, **terms)
        received = _("{filters}: you received {amount} {period}.", filters=filters, **terms)
    else:
        spent = _("In all, you spent {amount} {period}.", **terms)
        received = _("In all, you received {amount} {period}.", **terms)
    yield spent if spends else received
    if enquiry.measure == "count":
        yield _("Number of transactions: {count}.", count=len(entries))
    if entries and enquiry.measure == "average":
        yield _average(enquiry, (max(period[0], history.first_day), period[1]), entries)
    elif entries and enquiry.grouping != "month":
        yield from _breakdown(enquiry, entries)


def _average(enquiry: Enquiry, period: Period, entries: Sequence[Entry]) -> Text:
    def each(count: int) -> Json:
        mean = (total_of(entries) / count).quantize(Decimal("0.01"), ROUND_HALF_UP)
        return {"amount": rupees(mean), "count": count}

    if enquiry.grouping == "month":
        months = len(list(months_in(period)))
        return _("The average is {amount} a month (months: {count}).", **each(months))
    if enquiry.grouping == "day":
        days = (period[1] - period[0]).days + 1
        return _("The average is {amount} a day (days: {count}).", **each(days))
    return _("The average is {amount} a transaction (transactions: {count}).", **each(len(entries)))


def _breakdown(enquiry: Enquiry, entries: Sequence[Entry]) -> Iterator[Text]:
    """Each of several things that were named gets its own figure."""
    wanted, names = enquiry.included, totals_by(name_in, entries)
    is_narrow = len(wanted.categories) == 1 and (wanted.parts or enquiry.grouping == "category")
    has_sources = enquiry.directions == ("in",) and len(names) > 1
    if len(wanted.names) + len(wanted.categories) > 1 and enquiry.grouping != "name":
        shares = totals_by(
            lambda e: name_in(e) if name_in(e) in wanted.names else e.category, entries
        )
        nothing = {key: Decimal() for key in wanted.categories + wanted.names if key not in shares}
        yield wording.breakdown(shares | nothing, CATEGORY_LABELS)
    elif enquiry.grouping == "name" or is_narrow or has_sources:
        yield wording.breakdown(dict(list(names.items())[:_MOST_NAMES]), {})
        if len(names) > _MOST_NAMES:
            yield _(
                "Those are the largest {count} of {found}.", count=_MOST_NAMES, found=len(names)
            )
    elif enquiry.grouping == "category":
        yield wording.breakdown(totals_by(_category, entries), CATEGORY_LABELS)


def _figures(enquiry: Enquiry, periods: Sequence[Period], entries: Sequence[Entry]) -> Json:
    return {
        "start": min(start for start, _end in periods).isoformat(),
        "end": max(end for _start, end in periods).isoformat(),
        "direction": enquiry.directions[0],
        "total": figure(total_of(entries)),
        "count": len(entries),
    }


def _categories(entries: Sequence[Entry], language: Language) -> list[Json]:
    return [
        {"category": name, "label": CATEGORY_LABELS[name].render(language), "amount": figure(total)}
        for name, total in totals_by(_category, entries).items()
    ]
