"""The grammar of the ends of a stretch of days: "from 1 to 15 November", "after Friday"."""

from typing import NamedTuple

from agents.assistant.reading.chart import Grammar
from agents.assistant.reading.date_parts import PARTS
from agents.assistant.reading.when import DAY, LAST_DAY, Now, Period, When

RANGES = Grammar(PARTS)
rule = RANGES.rule
_ANY = "When|Doubtful|InYear"
_END = f"{_ANY}|Day"
_HALF_YEAR = 183 * DAY


class Bound(NamedTuple):
    when: When
    opens: bool
    inclusive: bool

    def limit(self, period: Period, named: Period | None) -> Period | None:
        """What is left of the period, given the dates that `when` stands for."""
        if named is None:
            return None
        start, end = period
        if self.opens:
            start = max(start, named[0] if self.inclusive else named[1] + DAY)
        else:
            end = min(end, named[1] if self.inclusive else named[0] - DAY)
        return (start, end) if start <= end else None


@rule("Bound", f"since|starting {_ANY} onwards|so_far?", f"from? {_ANY} onwards")
@rule("Bound", f"{_ANY} dash? from_post so_far?", f"from {_ANY} so_far")
def _since(now: Now, when: When) -> Bound:
    return Bound(when, opens=True, inclusive=True)


@rule("Bound", "When so_far")
def _day_to_now(now: Now, when: When) -> Bound | None:
    return _since(now, when) if when.grain == "day" or when.offset != 0 else None


@rule("Bound", f"after {_ANY}", f"{_ANY} dash? from_post|of_post|dative? after_post")
def _after(now: Now, when: When) -> Bound:
    return Bound(when, opens=True, inclusive=False)


@rule("Bound", f"before {_ANY}", f"{_ANY} dash? from_post|of_post|dative? ago")
def _before(now: Now, when: When) -> Bound:
    return Bound(when, opens=False, inclusive=False)


@rule("Bound", f"until|by {_ANY}", f"{_ANY} dash? until_post|by_post")
def _until(now: Now, when: When) -> Bound:
    return Bound(when, opens=False, inclusive=True)


@rule("Range", f"from|since first:{_END} to|until|dash last:{_END} until_post?")
@rule("Range", f"between first:{_END} and|to|dash last:{_END}")
@rule("Range", f"first:{_END} dash? from_post last:{_END} dash? until_post")
@rule("Range", f"first:{_END} and|from_post last:{_END} of_post|dative? between_post")
def ends(now: Now, first: When, last: When) -> tuple[When, When] | None:
    """A bare number is a day only opposite one: not "from 5 to 10", "from today to 2 people"."""
    for one, other in ((first, last), (last, first)):
        if one.bare and (other.bare or other.grain != "day" or other.offset is not None):
            return None
    return first, last


@rule("several", "When|Doubtful|occasion", "When|Doubtful|Day and|comma|to|from_post several")
def _several(now: Now, when: object) -> bool:
    """A list or a range, for the rules that refuse the whole of one."""
    return True


@rule("days_after_month", "When comma Day|Doubtful and|comma Day|Doubtful !Month")
def _days_after_month(now: Now, when: When, day: When) -> bool | None:
    """Of "January 5, 6 and 7", no part may be read alone."""
    return when.framed or None


@rule("no_such_day", "Number Month")
def _no_such_day(now: Now, number: int, month: int) -> bool | None:
    return number == 0 or LAST_DAY < number < 100 or None


def looking_back(now: Now, first: When, last: When) -> tuple[Period, Period] | None:
    """The dates of both ends, each filling in what the other left out. None when backwards."""
    start, end = (when.nearest(now.today, ahead=False) for when in (first, last))
    if not (start and end) or first.repeats or last.repeats:
        return None
    if first.cycle == "month" and last.framed and last.cycle != "month":
        start = first.at(end[0])
    elif last.cycle == "month" and first.framed and first.cycle != "month":
        end = last.at(start[0])
    elif first.cycle and not last.cycle:
        start = first.nearest(end[1], ahead=False)
    elif last.cycle:
        end = last.nearest(start[0], ahead=True)
    if not (start and end) or start[0] > end[1]:
        return None
    # Read across the new year, "15 November to 1 November" would be nearly a year long.
    if "year" in (first.cycle, last.cycle) and start[0].year < end[1].year and last.offset is None:
        is_financial_year = (start[0].month, end[1].month) == (4, 3)
        is_unlikely = end[0] > now.today and end[1] - start[0] > _HALF_YEAR
        if start[0].month == end[1].month or (is_unlikely and not is_financial_year):
            return None
    return start, end
