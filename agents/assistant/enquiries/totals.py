"""Totals and averages of the money that went out or came in."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from operator import attrgetter

from agents.assistant.bank import CATEGORY_LABELS, Entry
from agents.assistant.enquiries import comparisons, wording
from agents.assistant.enquiries.averages import average
from agents.assistant.enquiries.comparisons import Finding
from agents.assistant.enquiries.enquiry import Direction, Enquiry, Period, Selection
from agents.assistant.enquiries.guesses import verdict
from agents.assistant.enquiries.history import History, name_in, total_of, totals_by
from agents.assistant.enquiries.periods import (
    covered,
    cut_into,
    is_whole_month,
    this_month,
    told,
)
from agents.assistant.enquiries.savings import savings
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.turn import Reply, Turn
from services.language import Language, Text, _

_MOST_NAMES = 8
_MOST_MONTHS = 24
_category = attrgetter("category")


def totals(turn: Turn, enquiry: Enquiry, history: History) -> Reply:
    enquiry = enquiry.changed(directions=enquiry.directions or ("out",), focus=None)
    if enquiry.saves and enquiry.measure == "average" and not enquiry.grouping:
        enquiry = enquiry.changed(grouping="month")
    is_long_view = enquiry.grouping == "month" or enquiry.measure == "average"
    usual = history.whole if is_long_view else this_month(history)
    periods, notes = covered(enquiry, history, usual)
    if not periods:
        return Reply(notes, "The ledger does not cover that period.", memory=enquiry.as_memory())
    enquiry = enquiry.changed(assumed=None if enquiry.periods else periods[0])
    answer = verdict(enquiry, periods, history)
    is_peak = comparisons.seeks_a_peak(enquiry)
    if enquiry.grouping == "month" and not (is_peak and len(periods) == 1):
        periods = _by_month(enquiry, periods, history)
        if not periods:
            whole = _("A monthly average needs at least one whole month. Which months do you mean?")
            return Reply([whole], "No whole month to average.", memory=enquiry.as_memory())

    if enquiry.saves and is_peak:
        sentences, focus = comparisons.peak(enquiry, periods, history)
        periods = [focus] if focus else periods
        sentences = sentences or list(savings(enquiry, periods, history))
    elif enquiry.saves and (len(periods) > 1 or enquiry.measure == "average"):
        sentences, focus = list(savings(enquiry, periods, history)), None
    else:
        sentences, focus = _each_way(enquiry, periods, history)
    data = _card(enquiry, periods, history, turn.language)
    return Reply(
        [*answer, *sentences, *wording.whole_category_notes(enquiry), *notes],
        f"Summed {data['count']} entries.",
        structured_data=data,
        memory=enquiry.changed(focus=focus).as_memory(),
    )


def _each_way(enquiry: Enquiry, periods: Sequence[Period], history: History) -> Finding:
    sentences: list[Text] = []
    for direction in enquiry.directions:
        one_way = _one_way(enquiry, direction, periods, history)
        for period in periods:
            sentences += _sentences(one_way, period, history.matching(one_way, [period]), history)
        finding = comparisons.across_periods(one_way, periods, history)
        sentences += finding.sentences
    if len(enquiry.directions) > 1 and not enquiry.is_filtered:
        sentences += savings(enquiry, periods, history)
    return Finding(sentences, finding.singled_out if len(enquiry.directions) == 1 else None)


def _card(
    enquiry: Enquiry, periods: Sequence[Period], history: History, language: Language
) -> Json:
    ways = [_one_way(enquiry, direction, periods, history) for direction in enquiry.directions]
    entries = history.matching(ways[0], periods)
    return {
        "type": "spending",
        **_figures(ways[0], periods, entries),
        "categories": _categories(entries, language),
        "filters": wording.filters_json(ways[0], language),
        "periods": [
            _figures(way, [period], history.matching(way, [period]))
            for way in ways
            for period in periods
        ],
    }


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
    for period in periods:
        months = list(cut_into("month", history.within(period)))
        if enquiry.measure != "average":
            found += months
        elif whole := list(filter(is_whole_month, months)):
            found.append((whole[0][0], whole[-1][1]))
    return found[-_MOST_MONTHS:]


def _sentences(
    enquiry: Enquiry, period: Period, entries: Sequence[Entry], history: History
) -> Iterator[Text]:
    terms = {"amount": rupees(total_of(entries)), "period": told(enquiry, period, history)}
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
        yield average(total_of(entries), enquiry.grouping, history.within(period), len(entries))
    elif entries and enquiry.grouping not in ("month", "day"):
        yield from _breakdown(enquiry, entries)
    elif not entries and enquiry.included and not (enquiry.periods or enquiry.grouping):
        for entry in history.matching(enquiry, [history.whole])[:1]:
            yield wording.latest(entry)


def _breakdown(enquiry: Enquiry, entries: Sequence[Entry]) -> Iterator[Text]:
    """Each of several things that were named gets its own figure."""
    wanted, names = enquiry.included, totals_by(name_in, entries)
    categories, is_rising = totals_by(_category, entries), enquiry.measure == "smallest"
    if is_rising:
        names, categories = dict(reversed(names.items())), dict(reversed(categories.items()))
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
            terms = {"count": _MOST_NAMES, "found": len(names)}
            smallest = _("Those are the smallest {count} of {found}.", **terms)
            yield smallest if is_rising else _("Those are the largest {count} of {found}.", **terms)
    elif enquiry.grouping == "category":
        yield wording.breakdown(categories, CATEGORY_LABELS)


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
