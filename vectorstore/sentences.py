"""Finds the sentences, list items and table rows of a text, as spans."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_BOUNDARY = re.compile(r"\n+|(?<=[.!?।])[\"”’)]?(?P<gap> +)(?=[^a-z ])")
_NOT_AN_END = re.compile(
    r"(?:\b(?:rs|re|inr|no|nos|mr|mrs|ms|dr|st|ltd|pvt|inc|co|viz|vs|eg|ie|approx|max|min|incl|excl|ans|q\d{1,2}|[a-z])"
    r"|(?:^|: )\W*(?:[\d.]{1,6}|[ivx]{1,4}))\.$",
    re.IGNORECASE,
)


def sentence_spans(text: str, longest: int) -> list[Span]:
    """Every sentence in order. One of more than `longest` characters comes in parts."""
    return [part for span in _sentences(text) for part in _parts(text, span, longest)]


def _sentences(text: str) -> Iterator[Span]:
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        end = boundary.start("gap") if boundary["gap"] else boundary.start()
        if boundary["gap"] and _NOT_AN_END.search(text[max(start, end - 12) : end]):
            continue
        if end > start:
            yield start, end
        start = boundary.end()
    if start < len(text):
        yield start, len(text)


def _parts(text: str, span: Span, longest: int) -> Iterator[Span]:
    start, end = span
    while end - start > longest:
        cut = _last_pause(text, start + longest // 3, start + longest)
        yield start, cut
        start = cut + (text[cut] == " ")
    if end > start:
        yield start, end


def _last_pause(text: str, earliest: int, latest: int) -> int:
    for pause in ("; ", ", ", " "):
        if (at := text.rfind(pause, earliest, latest)) >= 0:
            return at + len(pause) - 1
    return latest
