"""Past periods, due dates and how often a payment repeats."""

from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

import regex

from agents.assistant.reading.vocabulary import mentioned, names_in, phrases
from services.amounts import find_amounts
from services.text.words import ascii_digits, spaced_words, words

Frequency = Literal["daily", "weekly", "monthly"]
Period = tuple[date, date]
_FREQUENCIES: tuple[Frequency, ...] = ("daily", "weekly", "monthly")
_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DAY = timedelta(days=1)
_ISO_DATE = regex.compile(r"(?<!\d)(?<y>\d{4})-(?<m>\d\d)-(?<d>\d\d)(?!\d)")
_DAY_FIRST = regex.compile(r"(?<!\d)(?<d>\d\d?)[-/.](?<m>\d\d?)[-/.](?<y>\d{4})(?!\d)")
# In these, # stands where a listed phrase stood: a word for "date", or a month's name.
_DAY_OF_MONTH = regex.compile(r"(?<!\S)(?<d>\d\d?)(?:(?:st|nd|rd|th)(?!\S)| #)")
_NTH = r"(?<!\S)(?<d>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?: (?<y>(?:19|20)\d\d)(?!\S))?"
_IN_MONTH = regex.compile(rf"(?:{_NTH} (?:of )?#|# {_NTH}(?!\S)|#(?! (?:i|we|be)\b)){_YEAR}")


def read_frequency(text: str) -> Frequency | None:
    found = [name for name in _FREQUENCIES if phrases("frequencies", name).found_in(text)]
    return found[0] if len(found) == 1 else None


def read_period(text: str, today: date) -> Period | None:
    """First and last day. "Last month" is the calendar's; "last 2 months" runs up to today."""
    if spans := list(_dated(text, today, ahead=False)):
        start, end = min(spans)[0], max(end for _, end in spans)
        is_open = len(spans) == 1 and start <= today and _says("since", text)
        return start, today if is_open or start <= today < end else end
    for unit in names_in("units"):
        if count := _count(text, unit):
            if _says("ago", text):
                return _whole(unit, _moved(today, unit, -count))
            return _moved(today, unit, -count) + _DAY, today
        if _qualified(text, "last", unit):
            start, end = _whole(unit, _moved(today, unit, -1))
            return start, today if _says("since", text) else end
        if _qualified(text, "this", unit):
            return _whole(unit, today)[0], today
    for name, days in (("two_back", 2), ("yesterday", 1), ("today", 0)):
        if _says(name, text):
            day = today - days * _DAY
            return day, today if _says("since", text) else day
    if weekdays := mentioned("weekdays", text):
        day = today - (today.weekday() - int(weekdays[0])) % 7 * _DAY
        return day, today if _says("since", text) else day
    if year := regex.search(r"\b(?:in|for|during) (20\d\d)\b", spaced_words(text)):
        start, end = _whole("year", date(int(year[1]), 1, 1))
        return (start, min(end, today)) if start <= today else None
    return None


def read_due_date(text: str, today: date) -> date | None:
    """The next day that fits what the message says."""
    for start, end in _dated(text, today, ahead=True):
        if start == end:
            return start
    if nth := _DAY_OF_MONTH.search(phrases("when", "nth").removed_from(text, leaving="#")):
        first = int(_qualified(text, "next", "month"))
        months = (_moved(today.replace(day=1), "month", step) for step in range(first, 4))
        days = (_date(month.year, month.month, int(nth["d"])) for month in months)
        return next((day for day in days if day and day >= today), None)
    for name, ahead in (("two_ahead", 2), ("tomorrow", 1), ("today", 0)):
        if _says(name, text):
            return today + ahead * _DAY
    if weekdays := mentioned("weekdays", text):
        return today + ((int(weekdays[0]) - today.weekday() - 1) % 7 + 1) * _DAY
    for unit in names_in("units"):
        if count := _count(text, unit) or int(_qualified(text, "next", unit)):
            return _moved(today, unit, count)
    return None


def _dated(text: str, today: date, *, ahead: bool) -> Iterator[Period]:
    """Each date or month that is named. With no year, it is the nearest in that direction."""
    text = ascii_digits(text)
    for match in (*_ISO_DATE.finditer(text), *_DAY_FIRST.finditer(text)):
        if day := _date(int(match["y"]), int(match["m"]), int(match["d"])):
            yield day, day
    for month in mentioned("months", text):
        for match in _IN_MONTH.finditer(phrases("months", month).removed_from(text, leaving="#")):
            years = [today.year, today.year + (1 if ahead else -1)]
            for year in [int(match["y"])] if match["y"] else years:
                day = _date(year, int(month), int(match["d"] or 1))
                if day and (match["y"] or (day >= today if ahead else day <= today)):
                    yield (day, day) if match["d"] else _whole("month", day)
                    break


def _says(name: str, text: str) -> bool:
    return phrases("when", name).found_in(text)


def _qualified(text: str, word: str, unit: str) -> bool:
    said = words(text)
    ends = {place.stop for place in phrases("when", word).places(said)}
    return any(place.start in ends for place in phrases("units", unit).places(said))


def _count(text: str, unit: str) -> int:
    """The 3 of "3 months" or "तीन महीने", or 0."""
    said = words(text)
    before = next(
        (said[at.start - 1] for at in phrases("units", unit).places(said) if at.start), ""
    )
    if before == "a" and regex.search(r"\bin a |\bago\b", " ".join(said)):
        return 1
    numbers = find_amounts(before)
    return int(numbers[0].value) if numbers and numbers[0].value < 1000 else 0


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _moved(day: date, unit: str, count: int) -> date:
    if unit in _DAYS:
        return day + count * _DAYS[unit] * _DAY
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[unit], 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _whole(unit: str, day: date) -> Period:
    """The calendar day, week, month, quarter or year that holds the day."""
    if unit in _DAYS:
        start = day - day.weekday() % _DAYS[unit] * _DAY
    else:
        start = date(day.year, day.month - (day.month - 1) % _MONTHS[unit], 1)
    return start, _moved(start, unit, 1) - _DAY
