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
_SECRETS = ("pin", "otp", "cvv")


class Found(NamedTuple):
    start: int
    end: int
    kind: str


def cued_numbers(text: str) -> Iterator[Found]:
    """The text's digits must be ASCII."""
    for kind in _DIGITS:
        cues = [cue for cue in words("kinds", kind).finditer(text) if _is_cue(cue, text)]
        numbers = list(_numbers(text, kind)) if cues else []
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


def _is_cue(cue: regex.Match[str], text: str) -> bool:
    start, end = cue.span()
    if text[start - 1 : start] == "[" and text[end : end + 1] == "]":
        return False
    other = words("words", "not_cue").search(text, max(0, start - 12), end)
    return not (other and other.end() == end)


def _numbers(text: str, kind: str) -> Iterator[Found]:
    for number in _number(secret=kind in _SECRETS).finditer(text):
        length = sum(map(str.isdigit, number[0])) or len(_TOKEN.findall(number[0]))
        if length in _DIGITS[kind] and not is_money(text, *number.span()):
            yield Found(*number.span(), kind)


def _named_by(cue: regex.Match[str], numbers: list[Found], text: str) -> list[Found]:
    named, edge = [], cue.end()
    for number in numbers:
        if number.start >= edge:
            if not _leads_on(text[edge : number.start], first=not named):
                break
            named.append(number)
            edge = number.end
    earlier = [number for number in numbers if 0 <= cue.start() - number.end <= _REACH_CHARS]
    if earlier and not _PAUSE.search(gap := text[earlier[-1].end : cue.start()]):
        between = _TOKEN.findall(gap)
        # In "send 5000 PIN 2468", the cue is spent on the number after it.
        follows = named or _MASK_AHEAD.match(text, cue.end())
        spent = follows and not (between and _all_in(between[:1], "link"))
        if not spent and _all_in(between, "filler", "link"):
            named.append(earlier[-1])
    return named


def _leads_on(gap: str, first: bool) -> bool:
    if len(gap) > _REACH_CHARS:
        return False
    between = _TOKEN.findall(gap)
    if _all_in(between, "filler", "link", "onward"):
        return first or bool(between)
    return (
        first
        and len(between) <= _REACH_WORDS
        and _all_in(between[-1:], "link")
        and not _SENTENCE_END.search(gap)
        and not words("words", "elsewhere").search(gap)
    )


def _all_in(tokens: list[str], *lists: str) -> bool:
    return all(
        token in ":=" or any(words("words", name).fullmatch(token) for name in lists)
        for token in tokens
    )


def _is_postal_code(cue: regex.Match[str], number: Found, text: str) -> bool:
    near = (max(0, cue.start() - 10), cue.end() + 6)
    return bool(
        number.kind == "pin"
        and regex.fullmatch(r"[1-9]\d\d ?\d{3}", text[number.start : number.end])
        and words("words", "postal").search(text, *near)
        and not words("words", "not_postal").search(text, *near)
    )


@cache
def _number(secret: bool) -> regex.Pattern[str]:
    digit = words("words", "digit").pattern
    # A secret is short, so a whole one is not joined to the amount beside it.
    figures = (
        rf"\d{{4,}}|\d(?:[,.] ?\d(?!\d)){{2,}}|\d{{1,3}}(?:{_GAP}\d{{1,3}}(?!\d))*"
        if secret
        else rf"\d{{9,}}|\d+(?:{_GAP}\d+)*"
    )
    spoken = rf"{digit}(?:[\s,-]{{1,3}}{digit}){{2,}}"
    return regex.compile(rf"(?<!\d)(?:{figures})(?!\d)|{spoken}", regex.IGNORECASE)


@cache
def _money() -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    money = words("words", "money").pattern
    # In "PIN 2468 Rs 500", the currency belongs to the second number.
    after = rf" ?{money}(?!\.? ?\d)"
    return regex.compile(rf"(?i)(?<={money}\.? ?)"), regex.compile(after, regex.IGNORECASE)
