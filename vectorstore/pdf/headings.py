"""Tells a document's headings from its other paragraphs, and gives each a level."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from vectorstore.pdf.geometry import Word
from vectorstore.pdf.paragraphs import BULLET, SIGNPOST, Paragraph, marker_of

_VERB = re.compile(
    r"\b(?:is|are|was|were|will|shall|would|should|must|may|can|cannot|has|have|does|please)\b"
    r"|^(?:Please|Note\b.{5})"
)
_FIGURE = re.compile(r"(?i)(?:₹|`|\bRs\.?|\bINR) ?\d|[:=–-] ?(?:\d|nil\b)|\d{3} ?\d{3}|@|www\.|://")
_CONTENTS_LINE = re.compile(r"\.{4}|…{2}")
_DATED = re.compile(r"(?i)(?:last )?(?:updated|revised|effective|version|w\.e\.f)\b.*\d")
_DIVISION = re.compile(r"(?i)(?:section|part|chapter|annexure|appendix|schedule) [\dA-Z]{1,4}\b")
_LARGER = 1.24
_MOST_WORDS = 16
_DEEPEST = 6


class _Look(NamedTuple):
    size: int
    numbering: str
    capitals: bool
    centred: bool
    in_table: bool


class Outline:
    """Learns the body's size and the headings in force as the pages go by."""

    def __init__(self) -> None:
        self._letters_by_size: Counter[int] = Counter()
        self._open: list[_Look] = []

    def learn(self, words: Iterable[Word]) -> None:
        for word in words:
            self._letters_by_size[round(word.height)] += len(word.text)

    def is_heading(self, paragraph: Paragraph) -> bool:
        text = paragraph.text.removeprefix(marker_of(paragraph.text)).strip()
        length = len(text.split())
        if length > _MOST_WORDS or sum(map(str.isalpha, text)) < 3 or len(paragraph.lines) > 3:
            return False
        if BULLET.match(paragraph.text) or text[0] in "*#^(" or text[0].islower():
            return False
        if text[-1] != "?" and SIGNPOST.match(text):
            return False
        if _CONTENTS_LINE.search(text) or _DATED.match(text) or _FIGURE.search(text):
            return False
        sentence = _VERB.search(text) or (text[-1] in ".,;" and length > 4)
        if sentence and not text.endswith("?"):
            return False
        body = max(self._letters_by_size, key=self._letters_by_size.__getitem__)
        capitals = text.isupper() and len(text) > 8 and not any(map(str.isdigit, text))
        marked = paragraph.bold or (capitals and not marker_of(paragraph.text))
        return paragraph.size >= _LARGER * body or (marked and paragraph.size > 0.8 * body)

    def level_of(self, heading: Paragraph) -> int:
        """A look that is in force ends its section. A new one goes under all that are larger."""
        line, text = heading.lines[0], heading.text
        centred = heading.indent > 30 and abs(line.centre - heading.column.centre) < 20
        look = _Look(
            round(heading.size), self._numbering(text), text.isupper(), centred, heading.in_table
        )
        self._open = [other for other in self._open if heading.in_table or not other.in_table]
        if look in self._open:
            del self._open[self._open.index(look) :]
        while self._open and self._open[-1].size < look.size:
            self._open.pop()
        self._open.append(look)
        return min(len(self._open), _DEEPEST)

    def _numbering(self, text: str) -> str:
        if _DIVISION.match(text):
            return "division"
        marker = marker_of(text).replace(" ", "")
        lettered = any(look.numbering == re.sub(r"\w", "a", marker) for look in self._open[-1:])
        if not (lettered and len(marker.strip("().")) == 1 and "i" not in marker):
            marker = re.sub(r"\b[ivx]+\b", "§", re.sub(r"\b[IVX]{2,}\b", "A", marker))
        return re.sub(r"\d+", "1", re.sub(r"[A-Z]", "A", re.sub(r"[a-z]", "a", marker)))
