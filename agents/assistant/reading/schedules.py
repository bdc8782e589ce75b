"""When a payment or a reminder is wanted: its days, its repetition and its end."""

from bisect import bisect_right
from dataclasses import replace
from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from agents.assistant.reading.chart import Item
from agents.assistant.reading.date_words import DateWords
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.timing import TIMING, Fact, Kind
from agents.assistant.reading.when import DAY, Now, When, clamped, moved
from agents.assistant.recurrence import Recurrence, Repeat

_UNITS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_FEWEST_DAYS = {"daily": 1, "weekly": 7, "monthly": 28, "yearly": 365}
_ENDS = ("until", "times", "lasts", "endless")
_DAY_FIELDS = ("days", "day_of_month", "weekday", "bare_day_of_month", "bare_weekday")


class Schedule(BaseModel):
    model_config = ConfigDict(frozen=True)

    days: tuple[date, ...] = ()
    every: Repeat | None = None
    day_of_month: int | None = None
    """31 is the last day of any month."""
    weekday: int | None = None
    starts: date | None = None
    until: date | None = None
    times: int | None = None
    lasts: tuple[int, str] | None = None
    """A count of "day", "week", "month" or "year"."""
    endless: bool = False
    """Said to have no end, as in "until I cancel"."""
    unread: str = ""
    """Words about timing, as typed, that are impossible or that no field can hold."""
    bare_day_of_month: int | None = None
    """The one day in `days` was only "the 5th", which "every month" in another turn repeats."""
    bare_weekday: int | None = None

    def __bool__(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True))

    def updated(self, newer: "Schedule") -> "Schedule":
        """With a later turn's words laid over these."""
        kept, said = (each.model_dump(exclude_defaults=True) for each in (self, newer))
        replaced = ["unread"]
        for group in (_ENDS, _DAY_FIELDS):
            replaced += group if said.keys() & group else ()
        every = newer.every or self.every
        if newer.starts and not self._is_bare() and every != "yearly":
            replaced.append("days")
        if newer.days and not newer._is_bare():
            replaced.append("starts")
        if every != self.every:
            replaced += ["day_of_month", "weekday"]
        return _settled({name: kept[name] for name in kept if name not in replaced} | said)

    def recurrence(
        self, today: date, *, first_by_default: Literal["today", "a_period_later"]
    ) -> Recurrence | None:
        """Its last day is before its first when no day fits."""
        if self.every is None:
            return None
        first, day_of_month = self._first(today, self.every, first_by_default == "today")
        found = Recurrence(
            self.every, first, None, None if day_of_month == first.day else day_of_month
        )
        ends = [self.until] if self.until else []
        if self.times:
            ends.append(found.nth(self.times - 1))
        if self.lasts:
            ends.append(moved(first, self.lasts[1], self.lasts[0]) - DAY)
        if not ends:
            return found
        end = min(ends)
        at_most = (end - first).days // _FEWEST_DAYS[self.every] + 1
        count = bisect_right(range(at_most), end, key=found.nth)
        return replace(found, last=found.nth(count - 1) if count else end)

    def _is_bare(self) -> bool:
        return self.bare_day_of_month is not None or self.bare_weekday is not None

    def _first(self, today: date, every: Repeat, at_once: bool) -> tuple[date, int | None]:
        start = self.starts or (self.days[0] if self.days else None)
        earliest = start or today + DAY
        if self.weekday is not None:
            return earliest + (self.weekday - earliest.weekday()) % 7 * DAY, None
        if self.day_of_month:
            months = (earliest, moved(earliest, "month", 1))
            days = (clamped(month.year, month.month, self.day_of_month) for month in months)
            return next(day for day in days if day >= earliest), self.day_of_month
        if every == "yearly" and self.days and self.starts:
            named = self.days[0]
            days = (clamped(earliest.year + more, named.month, named.day) for more in (0, 1))
            return next(day for day in days if day >= earliest), named.day
        if start or at_once:
            return start or today, None
        unit = _UNITS[every]
        return moved(today, unit, 1), today.day if unit in ("month", "year") else None


def take_schedule(sentence: Sentence, today: date) -> Schedule:
    """Takes all that is said about timing, whether it was understood or is `unread`."""
    words = DateWords(sentence)
    clauses = [item for item in words.clauses(TIMING, Now(today, ahead=True)) if item.value]
    words.take(clauses)
    unread: list[Item] = []
    # Setting one clause aside can change what the others mean, so they are read again.
    while True:
        rest = [clause for clause in clauses if clause not in unread]
        fields, faulty = _read(rest, today)
        if not faulty:
            return _settled(fields | {"unread": words.typed(unread)})
        unread += faulty


def _read(clauses: list[Item], today: date) -> tuple[dict[str, Any], list[Item]]:
    """The fields, or else the clauses that are impossible or at odds with one another."""

    def said(kind: Kind) -> list[Any]:
        return [fact.value for clause in clauses for fact in clause.value if fact.kind == kind]

    def saying(*kinds: Kind) -> list[Item]:
        return [clause for clause in clauses if any(fact.kind in kinds for fact in clause.value)]

    if said("else_on") and not said("every"):
        clauses = [_as_one_day(clause) for clause in clauses]
    fields: dict[str, Any] = {}
    if said("unread"):
        return {}, saying("unread")
    for kind in ("every", "times", "lasts", "starts", "until"):
        if len(set(said(kind))) > 1:
            return {}, saying(kind)
        if said(kind):
            fields[kind] = said(kind)[0]
    named: list[When] = said("on")
    days = [_next_day(when, today) for when in named]
    if None in days:
        impossible = named[days.index(None)]
        return {}, [c for c in clauses if any(fact.value is impossible for fact in c.value)]
    if "every" in fields and not _can_repeat(named, fields["every"], "starts" in fields):
        return {}, saying("on", "every")
    fields |= {"days": tuple(dict.fromkeys(days)), "endless": bool(said("endless"))}
    if len(named) == 1 and named[0].number is not None:
        name = "bare_weekday" if named[0].cycle == "week" else "bare_day_of_month"
        fields[name] = named[0].number
    if "starts" in fields:
        fields["starts"] = _next_day(fields["starts"], today)
        if not fields["starts"]:
            return {}, saying("starts")
    if "until" in fields:
        start = fields.get("starts") or next(filter(None, days), today)
        if not (period := fields["until"].nearest(start, ahead=True)):
            return {}, saying("until")
        fields["until"] = period[1]
    return fields, []


def _as_one_day(clause: Item) -> Item:
    days = [Fact("on", fact.value) for fact in clause.value if fact.kind == "else_on"]
    return clause._replace(value=days) if days else clause


def _next_day(when: When, today: date) -> date | None:
    """Of a month or week that has begun, today. "Friday", said on a Friday, is the next one."""
    is_weekday = when.cycle == "week" and when.number is not None
    period = when.nearest(today + DAY if is_weekday else today, ahead=True)
    return period and (today if period[0] <= today <= period[1] else period[0])


def _can_repeat(named: list[When], every: Repeat, has_start: bool) -> bool:
    """Whether the days named are one day of each turn, or the day to begin on."""
    if len(named) != 1:
        return not named
    when, unit = named[0], _UNITS[every]
    if when.cycle in ("week", "month"):
        return when.cycle == unit and when.number is not None
    return unit == "year" or not has_start


def _settled(fields: dict[str, Any]) -> Schedule:
    """With a bare "the 5th" or "Friday" made the day that repeats, once it is known to repeat."""
    for every, name in (("monthly", "day_of_month"), ("weekly", "weekday")):
        if fields.get("every") == every and f"bare_{name}" in fields:
            fields |= {name: fields.pop(f"bare_{name}"), "days": ()}
    return Schedule(**fields)
