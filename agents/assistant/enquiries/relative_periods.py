"""Periods that are named from another: "the week before", "that month", "than last week"."""

from collections.abc import Sequence
from datetime import date

from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.reading.periods import day_like, take_days_of_month
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import names_in, phrases
from agents.assistant.reading.when import DAY, moved, whole


def take_relative(
    sentence: Sentence, last: Enquiry | None, today: date, *, leans: bool
) -> list[Period]:
    """Only in a message that `leans` on the last is "the previous month" not last month."""
    if not (last and (last.span or last.focus)):
        return []
    singled_out = (last.focus,) if last.focus else last.span
    earlier = last.periods or singled_out
    for name in names_in("relative_periods"):
        unit, steps = name.split()
        # After the latest payment, "before that" asks for the one before it.
        if name == "any -1" and last.is_of_the_latest:
            continue
        for places in sentence.find(phrases("relative_periods", name)):
            found = _stepped(singled_out if steps == "0" else earlier, unit, int(steps), today)
            if found and (leans or steps == "0") and not _is_anchored(sentence, places):
                sentence.take_places(places)
                return found
    if sentence.free[-1:] == ["then"] and not day_like(sentence):
        return list(singled_out)
    if leans and len(earlier) == 1 and _unit_of(earlier[0], today) == "month":
        return take_days_of_month(sentence, earlier[0][1])
    return []


def counterpart(period: Period, today: date) -> Period | None:
    """What "more than last week?" compares with, and "less this month?"."""
    if not (unit := _unit_of(period, today)):
        return None
    return whole(unit, period[0] - DAY) if period[1] >= today else (whole(unit, today)[0], today)


def _is_anchored(sentence: Sentence, places: range) -> bool:
    """As "the month before last" and "the day before yesterday" are, to today."""
    rest = sentence.words[places.stop :]
    return rest[:1] == ["last"] or bool(day_like(Sentence(" ".join(rest))))


def _stepped(earlier: Sequence[Period], unit: str, steps: int, today: date) -> list[Period]:
    if (unit, steps) == ("any", 0):
        return list(earlier)
    start, end = min(earlier)[0], max(earlier)[1]
    size = _unit_of((start, end), today) if unit == "any" else unit
    if not size or start == date.min or end > whole(size, start)[1]:
        return []
    return [whole(size, moved(start, size, steps))]


def _unit_of(period: Period, today: date) -> str | None:
    """The calendar unit that the period fills, or has filled so far."""
    for unit in ("day", "month", "week", "year"):
        start, end = whole(unit, period[0])
        if period in ((start, end), (start, min(end, today))):
            return unit
    return None
