"""A message as a row of marks: what each phrase means, by the lists in data/advisor/words.toml."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import regex

from services.bundled import read_toml
from services.text.phrases import Found, Phrase, PhraseMatcher
from services.text.words import words

WORD, STOP, NUMBER = "word", "stop", "number"
"""The kinds that need no list: an unlisted word, the end of a clause, and a number."""

_PIECE = regex.compile(
    r"(?<number>\d+(?:[.,]\d+)*)|(?<word>\p{L}[\p{L}\p{M}\p{Cf}'’]*|[%৳])|[,.;!?।|\n]"
)


@dataclass(frozen=True)
class Mark:
    kind: str
    start: int
    end: int


class Clause(list[Mark]):
    """The marks between two stops, without fillers, so that neighbours are next to each other."""

    def kind_at(self, index: int) -> str | None:
        return self[index].kind if 0 <= index < len(self) else None

    def has(self, *kinds: str) -> bool:
        return any(mark.kind in kinds for mark in self)


def pieces_of(text: str) -> list[Mark]:
    """Each word, number and stop, before any list is consulted."""
    return [
        Mark(NUMBER if piece["number"] else WORD if piece["word"] else STOP, *piece.span())
        for piece in _PIECE.finditer(text)
    ]


def marks_in(text: str, section: str) -> list[Mark]:
    pieces = pieces_of(text)
    typed = (text[piece.start : piece.end] for piece in pieces)
    spelt = ["".join(words(piece)) or piece for piece in typed]
    listed: dict[int, Found[str]] = {}
    for found in _phrases(section).longest(spelt):
        listed.setdefault(found.places.start, found)
    marks, index = [], 0
    while index < len(pieces):
        piece = pieces[index]
        kind, places = listed.get(index, (piece.kind, range(index, index + 1)))
        index = places.stop
        marks.append(Mark(kind, piece.start, pieces[index - 1].end))
    return marks


def blanked(text: str, marks: Iterable[Mark]) -> str:
    """The text with spaces over the marks, so that every position in it still holds."""
    letters = list(text)
    for mark in marks:
        letters[mark.start : mark.end] = " " * (mark.end - mark.start)
    return "".join(letters)


def clauses_of(marks: Iterable[Mark]) -> list[Clause]:
    clauses = [Clause()]
    for mark in marks:
        if mark.kind == STOP:
            clauses.append(Clause())
        elif mark.kind != "filler":
            clauses[-1].append(mark)
    return [clause for clause in clauses if clause]


def about_others(clauses: Iterable[Clause]) -> set[Mark]:
    """The marks that follow a mention of someone else, until the speaker comes back."""
    theirs, is_other = set(), False
    for clause in clauses:
        for mark in clause:
            if mark.kind in ("me", "i_am", "other"):
                is_other = mark.kind == "other"
            elif is_other:
                theirs.add(mark)
        # In "I am a father of two, 35" the speaker is still the subject.
        is_other = is_other and clause.kind_at(0) != "i_am"
    return theirs


def is_denied(clause: Clause, index: int) -> bool:
    """English denies before the word; Hindi and Tamil after it."""
    return clause.kind_at(index - 1) == "not" or clause.kind_at(index + 1) == "not_after"


@cache
def _phrases(section: str) -> PhraseMatcher[str]:
    """A section's own meaning of a phrase is listed before the common one, and so beats it."""
    lists = read_toml("advisor/words.toml")
    return PhraseMatcher(
        (kind, (phrase,))
        for table in (lists[section], lists["common"])
        for kind, entries in table.items()
        for entry in entries.split(",")
        for phrase in _spellings(entry)
    )


def _spellings(entry: str) -> Iterator[Phrase]:
    choices = [[_spelt(choice) for choice in place.split("/")] for place in entry.split()]
    for chosen in product(*choices):
        if phrase := tuple(filter(None, chosen)):
            yield phrase


def _spelt(written: str) -> str:
    return "".join(words(written)) + ("*" if written.endswith("*") else "") or written
