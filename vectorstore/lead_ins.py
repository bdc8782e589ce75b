"""Follows a document's lists, to give each item or table the sentence that introduces it."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from vectorstore.outline import Paragraph

LONGEST_LEAD = 200
INTRODUCES = re.compile(
    r"(?i)(?:[:–-]|\b(?:are|is|includes?))$|\b(?:following|as follows|below|as under)\b"
)
_FIRST = re.compile(r"\(?[1aA][.)]")
_NO_TITLE = re.compile(r"(?i)(?:[.?;,]|\d{4})$|^(?:last )?(?:updated|version|dated)\b")
_BULLETS = frozenset("•●▪■◦‣✓➢·-–*+o")
_LONGEST_TITLE = 8
_LONGEST_PHRASE = 9
"""These two are in words."""


class _Place(NamedTuple):
    indent: int
    marker: str


_TABLE = _Place(99, "table")


@dataclass(frozen=True)
class LeadIn:
    text: str
    of_example: bool
    place: _Place
    items: _Place | None = None
    """Where its items stand, once there is one."""

    def holds(self, place: _Place, *, phrase: bool) -> bool:
        opens = self.items is None and place.indent >= self.place.indent
        if place != self.place:
            listed = place == self.items and (bool(place.marker) or phrase)
            return opens or listed or place.indent > (self.items or self.place).indent
        # Under a marker like its own, or none, only phrases can be told from the next clause.
        if self.text.endswith(":") and (phrase or (opens and not place.marker)):
            return opens or self.items == place
        return opens and not place.marker and not INTRODUCES.search(self.text)


class OpenLists:
    def __init__(self) -> None:
        self._open: list[LeadIn] = []

    def close_all(self) -> None:
        self._open = []

    def for_paragraph(self, paragraph: Paragraph) -> LeadIn | None:
        """Closes the lists that it is no item of."""
        place, body = _place(paragraph), paragraph.body
        phrase = not body.endswith(".") or body[0].islower() or len(body.split()) <= _LONGEST_PHRASE
        # Numbering that starts again begins another list.
        if self._open and self._open[-1].items == place and _FIRST.fullmatch(paragraph.marker):
            self._open.pop()
        while self._open and not self._open[-1].holds(place, phrase=phrase):
            self._open.pop()
        # A long preamble adds nothing to a clause that is a sentence by itself.
        if not self._open or (len(self._open[-1].text) > LONGEST_LEAD and not phrase):
            return None
        return self._taking(place)

    def for_table(self) -> LeadIn | None:
        awaited = self._open and self._open[-1].items in (None, _TABLE)
        return self._taking(_TABLE) if awaited else None

    def offer(self, paragraph: Paragraph, last: str, *, listed: bool, of_example: bool) -> None:
        """Open a list after a paragraph, if it is a title or its last sentence introduces one."""
        title = len(paragraph.body.split()) <= _LONGEST_TITLE and not _NO_TITLE.search(last)
        if INTRODUCES.search(last) or (title and not listed and paragraph.marker not in _BULLETS):
            self._open.append(LeadIn(last, of_example, _place(paragraph)))

    def _taking(self, place: _Place) -> LeadIn:
        self._open[-1] = replace(self._open[-1], items=self._open[-1].items or place)
        return self._open[-1]


def _place(paragraph: Paragraph) -> _Place:
    return _Place(paragraph.indent, paragraph.marker_kind)
