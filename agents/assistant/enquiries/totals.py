"""Totals and averages of the money that went out or came in."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from operator import attrgetter

from agents.assistant.bank import CATEGORY_LABELS, Entry
from agents.assistant.enquiries import comparisons, wording
from agents.assistant.enquiries.enquiry import Direction, Enquiry, Period, Selection
from agents.assistant.enquiries.history import History, name_in, total_of, totals_by
from agents.assistant.enquiries.periods import (
    covered,
    cut_into,
    is_whole_month,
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
    is_peak = enquiry.measure in ("largest", "smallest") and enquiry.grouping in ("month", "day")
    if enquiry.grouping == "month" and not (is_peak and len(periods) == 1):
        periods = _by_month(enquiry, periods, history)
        if not periods:
            whole = _("A monthly average needs at least one whole month. Which months do you mean?")
            return Reply([whole], "No whole month to average.", memory=enquiry.as_memory())

    sentences: list[Text] = []
    figures: list[Json] = []
    for direction in enquiry.directions:
        one_way = _one_way(enquiry, direction, periods, history)
        for period in periods:
            entries = history.matching(one_way, [period])
            sentences += _sentences(one_way, period, entries, history)
            figures.append(_figures(one_way, [period], entries))
        sentences += comparisons.across_periods(one_way, periods, history)
    if len(enquiry.directions) > 1 and not enquiry.is_filtered:
        sentences += comparisons.net(periods, history)
    first_way = _one_way(enquiry, enquiry.directions[0], periods, history)
    entries = history.matching(first_way, periods)
    data = {
        "type": "spending",
        **_figures(first_way, periods, entries),
        "categories": _categories(entries, turn.language),
        "filters": wording.filters_json(first_way, turn.language),
        "periods": figures,
    }
    return Reply(
        [*sentences, *wording.whole_category_notes(enquiry), *notes],
        f"Summed {len(entries)} entries.",
        structured_data=data,
        memory=remembered.as_memory(),
    )


def _one_way(
    enquiry: Enquiry, direction: Direction, periods: Sequence[Period], history: History
) -> Enquiry:
    """Money in leaves out the opening deposit, and says so like any other filter."""
    one_way, opening = enquiry.changed(directions=(direction,)), history.opening_deposit()
    if opening and not enquiry.included.names and opening in history.matching(one_way, periods):
        return one_way.changed(excluded=enquiry.excluded | Selection(names=(name_in(opening),)))
    return one_way


def _by_month(enquiry: Enquiry, periods: Sequence[Period], history: History) -> list[Period]:
    """Each month apart or, for an average, the whole months of each period as one."""
    found: list[Period] = []
    for start, end in periods:
        months = list(cut_into("month", (max(start, history.first_day), end)))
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
    elif entries and enquiry.grouping not in ("month", "day"):
        yield from _breakdown(enquiry, entries)


def _average(enquiry: Enquiry, period: Period, entries: Sequence[Entry]) -> Text:
    def each(count: int, per: int = 1) -> Json:
        mean = (total_of(entries) * per / count).quantize(Decimal("0.01"), ROUND_HALF_UP)
        return {"amount": rupees(mean), "count": count}

    if enquiry.grouping == "month":
        months = len(list(cut_into("month", period)))
        return _("The average is {amount} a month (months: {count}).", **each(months))
    days = (period[1] - period[0]).days + 1
    if enquiry.grouping == "week":
        return _("The average is {amount} a week (days: {count}).", **each(days, per=7))
    if enquiry.grouping == "day":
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
        if enquiry.compares and len(shares | nothing) == 2:
            yield comparisons.difference(*(shares | nothing).values())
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
