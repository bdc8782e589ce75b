"""The characters of a PDF's page, each with its place, for marking and blanking them."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from services.safety.card_numbers import HIDDEN, hide_card_numbers

_SHORTEST_NUMBER = 4


class Area(NamedTuple):
    """In the page's own units, before any rotation."""

    left: float
    bottom: float
    right: float
    top: float

    def gaps_to(self, other: "Area") -> tuple[float, float]:
        """Across and down. Negative where the two overlap."""
        return (
            max(self.left, other.left) - min(self.right, other.right),
            max(self.bottom, other.bottom) - min(self.top, other.top),
        )

    def turned(self) -> "Area":
        return Area(self.bottom, self.left, self.top, self.right)


class Letter(NamedTuple):
    text: str
    area: Area
    sideways: bool

    @property
    def along_line(self) -> Area:
        """Its area as if its line ran across the page."""
        return self.area.turned() if self.sideways else self.area


def letters_of(page: pypdfium2.PdfPage) -> list[Letter]:
    """In the order in which they were drawn, spaces included."""
    text = page.get_textpage()
    return [
        Letter(
            chr(min(pdfium.FPDFText_GetUnicode(text.raw, at), 0x10FFFF)),
            Area(*text.get_charbox(at, loose=True)),
            abs(math.sin(pdfium.FPDFText_GetCharAngle(text.raw, at))) > 0.7,
        )
        for at in range(text.count_chars())
    ]


def text_of(letters: Iterable[Letter]) -> str:
    return "".join(letter.text for letter in letters)


def around(areas: Iterable[Area]) -> Area:
    lefts, bottoms, rights, tops = zip(*areas, strict=True)
    return Area(min(lefts), min(bottoms), max(rights), max(tops))


def strips(letters: Iterable[Letter]) -> Iterator[Area]:
    """An area for each stretch of the letters that lies on one line."""
    strip: list[Letter] = []
    for letter in letters:
        if letter.text.isspace():
            continue
        if strip and not _adjoins(strip[-1].along_line, letter.along_line):
            yield around(each.area for each in strip)
            strip = []
        strip.append(letter)
    if strip:
        yield around(each.area for each in strip)


def card_number_areas(letters: Sequence[Letter]) -> Iterator[Area]:
    """A number's groups may have been drawn in any order, so the page is also read by lines."""
    for ordered in (letters, _by_lines(letters)):
        text = text_of(ordered)
        first, *others = hide_card_numbers(text).split(HIDDEN)
        start = len(first)
        for count, kept in enumerate(others, 1):
            is_last = count == len(others)
            end = len(text) - len(kept) if is_last else text.find(kept, start + _SHORTEST_NUMBER)
            yield from strips(ordered[start:end])
            start = end + len(kept)


def _adjoins(before: Area, after: Area) -> bool:
    across, down = before.gaps_to(after)
    height = after.top - after.bottom
    return across < 1.5 * height and down < -0.5 * height


def _by_lines(letters: Sequence[Letter]) -> list[Letter]:
    words = [letters[slice(*word.span())] for word in re.finditer(r"\S+", text_of(letters))]
    words.sort(key=lambda word: (-round(word[0].area.bottom / 3), word[0].area.left))
    return [letter for word in words for letter in (*word, word[-1]._replace(text=" "))]
