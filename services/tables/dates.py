"""Dates and times as people write them: "31/12/2026", "31 Dec 2026", "2026-12-31T09:30Z"."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache, lru_cache
from typing import Literal

from babel.dates import get_month_names

from services.bounds import TABLE_VALUE_CHARS
from services.language import Language, _
from services.tables.cells import all_match, plain
from services.tables.errors import CellError

DateOrder = Literal["dmy", "mdy"]

_TIME = re.compile(
    r"(?:,? (?:at )?|(?<=\d)t)(?P<hour>\d{1,2})"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?= ?[ap]\.?m))"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>z|utc|gmt|ist)?"
    r" ?(?:(?P<sign>[-+])(?P<hours>\d{1,2}):?(?P<minutes>\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"[0-9]{4}-.*")
_ZONES = {"z": UTC, "utc": UTC, "gmt": UTC, "ist": timezone(timedelta(hours=5, minutes=30))}
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b(?: of)?")
_PARTS = re.compile(r"[0-9]+|[^0-9 ,./'’\u2010-\u2015-]+")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_EPOCH = re.compile(r"(?P<seconds>1\d{9})(?:\.?(?P<milliseconds>\d{3})|\.0)?")
_SERIAL_ZERO = datetime(1899, 12, 30)
_CENTURY_PIVOT = 69


class Dates:
    """Observe every cell first: one 31/12/2026 settles 01/02/2026 for the whole file."""

    def __init__(self, order: DateOrder | None = None) -> None:
        self._given = order
        self._seen: set[DateOrder] = set()

    @property
    def order(self) -> DateOrder | None:
        """None if the cells show neither order, or both."""
        return self._given or (next(iter(self._seen)) if len(self._seen) == 1 else None)

    def observe(self, cell: str) -> bool:
        """Note what the cell shows of the order. True if it cannot be read without one."""
        if cell[4:5] == "-" and cell[:4].isdigit():
            return False
        readings = _readings(cell)
        if len(readings) == 1:
            self._seen.update(readings)
        return len(set(readings.values())) > 1

    def observe_column(self, cells: Sequence[str]) -> int | None:
        """Observe them all. Returns the position of the first that needs an order to be read."""
        if all_match(_YEAR_FIRST, cells):
            return None
        doubtful = [cell for cell in dict.fromkeys(cells) if self.observe(cell)]
        return cells.index(doubtful[0]) if doubtful else None

    def learn_from(self, *others: "Dates") -> None:
        """Take in what other columns have shown."""
        self._seen.update(*(other._seen for other in others))

    def parse_date(self, cell: str) -> date:
        return self.parse_datetime(cell).date()

    def parse_datetime(self, cell: str) -> datetime:
        """Midnight if the cell has no time, and naive if it has no zone."""
        if cell[4:5] == "-" == cell[7:8] and cell[10:11] in ("", "T", " "):
            try:
                return datetime.fromisoformat(cell)
            except ValueError:
                pass
        readings = _readings(cell)
        if not readings:
            raise CellError(_("This is not a date. Write it as year-month-day."))
        if self._given and self._given not in readings:
            raise CellError(_("This date does not fit the chosen order of day and month."))
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        if self.order is None:
            raise CellError(_("The day and the month could be either way round."))
        return readings[self.order]


def _readings(cell: str) -> dict[DateOrder, datetime]:
    """What the cell means under each order that fits it."""
    if len(cell.strip()) > TABLE_VALUE_CHARS:
        return {}
    text = plain(cell).lstrip("'")
    if counted := _counted(text):
        return {"dmy": counted, "mdy": counted}
    clock = time()
    if match := _TIME.search(text):
        text = text[: match.start()]
        try:
            clock = _clock(match)
        except ValueError:
            return {}
    return {order: datetime.combine(day, clock) for order, day in _days(text).items()}


def _counted(text: str) -> datetime | None:
    """A spreadsheet's count of days, or Unix time."""
    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if epoch := _EPOCH.fullmatch(text):
        moment = datetime.fromtimestamp(int(epoch["seconds"]), UTC)
        return moment + timedelta(milliseconds=int(epoch["milliseconds"] or 0))
    return None


def _clock(match: re.Match[str]) -> time:
    hour, minute, second = (int(part or 0) for part in match.group("hour", "minute", "second"))
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    zone = _ZONES.get(match["zone"])
    if match["sign"]:
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        zone = timezone(-offset if match["sign"] == "-" else offset)
    return time(hour, minute, second, int((match["fraction"] or "").ljust(6, "0")[:6]), zone)


@lru_cache(maxsize=8192)
def _days(text: str) -> dict[DateOrder, date]:
    if re.fullmatch(r"(?:19|20)\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = _PARTS.findall(_ORDINAL.sub("", _WEEKDAY.sub("", text)))
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if first.isdigit() and len(first) == 4:
        day_first = month_first = _day(first, second, third)
    elif first.isdigit() and second.isdigit():
        day_first, month_first = _day(third, second, first), _day(third, first, second)
    else:
        day_first = month_first = _day(third, second, first) or _day(third, first, second)
    found: dict[DateOrder, date | None] = {"dmy": day_first, "mdy": month_first}
    return {order: day for order, day in found.items() if day}


def _day(year: str, month: str, day: str) -> date | None:
    try:
        if len(year) == 2:
            year = ("20" if int(year) < _CENTURY_PIVOT else "19") + year
        month_number = int(month) if month.isdigit() else _months().get(month, 0)
        return date(int(year), month_number, int(day)) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None


@cache
def _months() -> dict[str, int]:
    return {
        plain(name).rstrip(".॰"): number
        for locale in ("en_US", *(language.locale for language in Language))
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=locale).items()
    } | {"sept": 9, "सितम्बर": 9, "नवम्बर": 11, "दिसम्बर": 12, "फरवरी": 2, "अक्टूबर": 10}
