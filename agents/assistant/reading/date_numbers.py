"""The numbers of a message that may belong to a date: those that are not money or a time."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache

import regex

from agents.assistant.reading.chart import Item
from agents.assistant.reading.when import When, day_of_month, fixed, month_named, whole
from services.amounts.lexicon import Kind, Numeral, currency_of, is_in, look_up, short_scale
from services.amounts.tamil import split_tamil

_MOST_DIGITS = 12
_JOINTS = ("/", "-", ".", ",", ":")
_IDIOMS = ("1/2", "1/3", "1/4", "2/3", "3/4", "24/7")
_NUMERIC_DATES = [
    regex.compile(pattern)
    for pattern in (
        r"(?<y>\d{4})([-/.])(?<m>\d\d?)\2(?<d>\d\d?)",
        r"(?<d>\d\d?)([-/.])(?<m>\d\d?)\2(?<y>\d{4}|\d\d)",
        r"(?<d>[0-3]?\d)[-/](?<m>[0-2]?\d|3[01])",
        r"(?<m>\d\d?)/(?<y>20\d\d)",
    )
]
_TAMIL_ORDINAL = regex.compile(r"(.+)(?:ாம்|ாவது)|(.{3,}?)(?:aa?m|aa?va[dt]h?u)")


def number_items(said: Sequence[str], tight: Sequence[bool]) -> Iterator[Item]:
    """`tight` says of each piece whether it touches the one before it."""
    at = 0
    while at < len(said):
        stop = at + 1
        if _is_figure(said[at]):
            while (
                stop + 1 < len(said)
                and (said[stop] in _JOINTS and _is_figure(said[stop + 1]))
                and (tight[stop] and tight[stop + 1])
            ):
                stop += 2
            items = list(_figures(said, at, stop))
        else:
            items = list(_spelt(said, at))
            stop = items[0].stop if items else stop
        if items or _is_scale(said[at]):
            yield Item("figure", at, stop)
            is_money = _is_money(said, at, stop)
            yield from (item for item in items if not is_money or item.tag == "Spelt")
        at = stop


def _is_figure(piece: str) -> bool:
    return piece.isascii() and piece.isdigit()


def _figures(said: Sequence[str], start: int, stop: int) -> Iterator[Item]:
    yield Item("figure", start, stop)
    written = "".join(said[start:stop])
    if stop == start + 1 or (stop == start + 3 and said[start + 1] == "-"):
        for at in range(start, stop, 2):
            number = int(said[at][:_MOST_DIGITS])
            yield Item("Number", at, at + 1, number)
            # 2000 and 2100 are far more often money.
            if len(said[at]) == 4 and number > 1900 and number % 100:
                yield Item("Year" if number // 100 == 20 else "far_year", at, at + 1, number)
    if match := next(filter(None, (form.fullmatch(written) for form in _NUMERIC_DATES)), None):
        parts = {name: int(part) for name, part in match.groupdict().items()}
        # "5-10" may be a range, and "1/2" a half.
        is_doubtful = (
            "y" not in parts
            and not regex.search(r"\b0", written)
            and (parts["d"] < parts["m"] if "-" in written else written in _IDIOMS)
        )
        yield Item("Doubtful" if is_doubtful else "When", start, stop, _numeric_date(parts))


def _numeric_date(parts: dict[str, int]) -> When:
    found = month_named(parts["m"])
    if "d" in parts:
        found = day_of_month(parts["d"]).inside(found)
    if "y" not in parts:
        return found
    year = parts["y"] + (2000 if parts["y"] < 100 else 0)
    return found.inside(fixed("year", whole("year", date(min(year, 9000), 1, 1))))


def _spelt(said: Sequence[str], at: int) -> Iterator[Item]:
    number, stop = _cardinal(said[at]), at + 1
    if number is None:
        if ordinal := _tamil_ordinal(said[at]):
            yield Item("Spelt", at, stop, ordinal)
        return
    if number >= 20 and number % 10 == 0:
        next_at = stop + (said[stop : stop + 1] == ["-"])
        ones = _cardinal(said[next_at]) if next_at < len(said) else None
        if ones and ones < 10:
            number, stop = number + ones, next_at + 1
    # The end of "two hundred five" is no number of its own.
    if not (at and _is_scale(said[at - 1])):
        yield Item("Count" if is_in(said[at], "weak") else "Number", at, stop, number)


@lru_cache(maxsize=4096)
def _numerals(word: str) -> list[Numeral]:
    return (look_up(word) or split_tamil(word)) if word[:1].isalpha() else []


def _cardinal(word: str) -> int | None:
    numerals = _numerals(word)
    if not numerals or any(each.kind is not Kind.NUMBER or each.value % 1 for each in numerals):
        return None
    total = int(sum(each.value for each in numerals))
    return total if total < 100 else None


def _tamil_ordinal(word: str) -> int | None:
    match = _TAMIL_ORDINAL.fullmatch(word)
    if not match:
        return None
    return _cardinal(f"{match[1]}ு" if match[1] else f"{match[2]}u")


def _is_scale(word: str) -> bool:
    return any(numeral.kind is Kind.SCALE for numeral in _numerals(word)[:1])


def _is_money(said: Sequence[str], start: int, stop: int) -> bool:
    preceding = [piece for piece in said[max(start - 3, 0) : start] if piece != "."]
    earlier, before = ["", "", *preceding][-2:]
    after, later = [*said[stop : stop + 2], "", ""][:2]
    # A currency between two numbers belongs to one of them: "500 rs 5 Jan", "Jan 5 ₹500".
    is_spoken_for = len(before) > 1
    if currency_of(before) and not (is_spoken_for and (_is_figure(earlier) or _numerals(earlier))):
        return True
    if currency_of(after):
        return not (after in ("₹", "rs", "inr") and (_is_figure(later) or later == "."))
    # "So" is also English, and "5m thethi" is the 5th.
    is_short_scale = bool(short_scale(after)) and after not in ("so", "m")
    return _is_scale(after) or is_short_scale or (after, later) == ("/", "-") or after == "%"
