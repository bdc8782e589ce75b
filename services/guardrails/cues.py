"""Finds the numbers that a nearby word gives away: "PIN 2468", "2468 is my PIN"."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from services.bundled import read_toml

_LETTER = r"[\p{L}\p{M}]"
_GAP = r"[\s\p{Cf}\p{Pd}]{1,3}"
_TOKEN = regex.compile(rf"{_LETTER}+|\d+|[:=]")
_SENTENCE_END = regex.compile(r"[.!?।]\s")
_PAUSE = regex.compile(r"[,;.!?।]")
_LAST = regex.compile(r"\s*(?:[.!।]|$)")
_MASK_AHEAD = regex.compile(r"[^\d\[]{0,20}\[(?:pin|otp|cvv)\]")
_REACH_CHARS = 70
_REACH_WORDS = 8
_DIGITS = {
    "pin": range(4, 13),
    "otp": range(4, 13),
    "cvv": range(3, 5),
    "aadhaar": range(11, 14),
    "account": range(9, 19),
    "phone": range(8, 14),
}
# A secret is short, so a whole one is not joined to the amount or the expiry date beside it.
_SECRET = rf"\d{{4,}}|\d(?:[,.] ?\d(?!\d)){{2,}}|\d{{1,3}}(?:{_GAP}\d{{1,3}}(?!\d))*"
_FIGURES = {"pin": _SECRET, "otp": _SECRET, "cvv": rf"\d{{3,}}|\d(?:{_GAP}\d){{2,3}}"}
_LONG_NUMBER = rf"\d{{9,}}|\d+(?:{_GAP}\d+)*"


class Found(NamedTuple):
    start: int
    end: int
    kind: str


def cued_numbers(text: str) -> Iterator[Found]:
    """The text's digits must be ASCII."""
    lowered = text.casefold()
    for kind in _DIGITS:
        # Most messages have no cue, and a substring test shows that far sooner than a pattern.
        if not any(stem in lowered for stem in _stems(kind)):
            continue
        cues = [cue for cue in words("kinds", kind).finditer(text) if _is_cue(cue, text)]
        numbers = list(numbers_like(text, kind)) if cues else []
        for cue in cues:
            for number in _named_by(cue, numbers, text):
                if not _is_postal_code(cue, number, text):
                    yield number


def is_money(text: str, start: int, end: int) -> bool:
    before, after = _money()
    return bool(before.match(text, start) or after.match(text, end))


@cache
def words(table: str, name: str) -> regex.Pattern[str]:
    """Finds any entry of one list, as whole words. A digit may touch it."""
    entries = sorted(read_toml("guardrails/cues.toml")[table][name], key=len, reverse=True)
    either = "|".join(regex.escape(entry).replace(r"\*", f"{_LETTER}*") for entry in entries)
    return regex.compile(rf"(?<!{_LETTER})(?:{either})(?!{_LETTER})", regex.IGNORECASE)


@cache
def _stems(kind: str) -> list[str]:
    return [cue.rstrip("*") for cue in read_toml("guardrails/cues.toml")["kinds"][kind]]


def _is_cue(cue: regex.Match[str], text: str) -> bool:
    start, end = cue.span()
    if text[start - 1 : start] == "[" and text[end : end + 1] == "]":
        return False
    other = words("words", "not_cue").search(text, max(0, start - 12), end)
    return not (other and other.end() == end)


def numbers_like(text: str, kind: str) -> Iterator[Found]:
    """Those of the right length, in digits or in words, that are not marked as money."""
    for number in _number(kind).finditer(text):
        length = sum(map(str.isdigit, number[0])) or len(_TOKEN.findall(number[0]))
        if length in _DIGITS[kind] and not is_money(text, *number.span()):
            yield Found(*number.span(), kind)


def _named_by(cue: regex.Match[str], numbers: list[Found], text: str) -> list[Found]:
    named: list[Found] = []
    edge = cue.end()
    for number in numbers:
        if number.start >= edge:
            if not _leads_on(
                text[edge : number.start], not named, bool(_LAST.match(text, number.end))
            ):
                break
            named.append(number)
            edge = number.end
    earlier = [number for number in numbers if 0 <= cue.start() - number.end <= _REACH_CHARS]
    if earlier:
        gap = text[earlier[-1].end : cue.start()]
        between = _TOKEN.findall(gap)
        points_back = bool(between) and _all_in(between[:1], "link", "back")
        # In "send 5000 PIN 2468", the cue is spent on the number after it.
        parted = named or _MASK_AHEAD.match(text, cue.end()) or _PAUSE.search(gap)
        if (points_back or not parted) and _all_in(between, "filler", "link", "back"):
            named.append(earlier[-1])
    return named


def _leads_on(gap: str, first: bool, ends_sentence: bool) -> bool:
    if len(gap) > _REACH_CHARS:
        return False
    between = _TOKEN.findall(gap)
    if _all_in(between, "filler", "link", "onward", "back"):
        return first or bool(between)
    trailing = ends_sentence and not any(map(str.isdigit, between))
    return (
        first
        and len(between) <= _REACH_WORDS
        and (trailing or _all_in(between[-1:], "link"))
        and not _SENTENCE_END.search(gap)
        and not words("words", "elsewhere").search(gap)
    )


def _all_in(tokens: list[str], *lists: str) -> bool:
    return _entries(lists).issuperset(map(str.casefold, tokens))


@cache
def _entries(lists: tuple[str, ...]) -> frozenset[str]:
    listed = read_toml("guardrails/cues.toml")["words"]
    return frozenset(":=").union(*(listed[name] for name in lists))


def _is_postal_code(cue: regex.Match[str], number: Found, text: str) -> bool:
    near = (max(0, cue.start() - 10), cue.end() + 6)
    return bool(
        number.kind == "pin"
        and regex.fullmatch(r"[1-9]\d\d ?\d{3}", text[number.start : number.end])
        and words("words", "postal").search(text, *near)
        and not words("words", "not_postal").search(text, *near)
    )


@cache
def _number(kind: str) -> regex.Pattern[str]:
    digit = words("words", "digit").pattern
    figures = _FIGURES.get(kind, _LONG_NUMBER)
    spoken = rf"{digit}(?:[\s,-]{{1,3}}{digit}){{2,}}"
    return regex.compile(rf"(?<!\d)(?:{figures})(?!\d)|{spoken}", regex.IGNORECASE)


@cache
def _money() -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    money = words("words", "money").pattern
    # In "PIN 2468 Rs 500", the currency belongs to the second number.
    after = rf" ?{money}(?!\.? ?\d)"
    return regex.compile(rf"(?i)(?<={money}\.? ?)"), regex.compile(after, regex.IGNORECASE)
