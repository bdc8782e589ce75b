"""Finds the header among a file's first rows, and gives its columns the caller's names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import regex

from services.bounds import TABLE_COLUMNS, TABLE_HEADER_ROWS
from services.language import _
from services.runtime.lazy import once
from services.tables.errors import RowFault, TableError
from services.text.words import fold, words

_COMPARED_CHARS = 300
"""Normalising takes time with the square of a run of accents, so it never gets a long text."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it. In JSON, the object's position, from 1."""
    cells: list[str]


class Header(NamedTuple):
    required: int
    known: int
    width: int
    row: Row

    def fit(self) -> tuple[int, int, int]:
        return self.required, self.known, self.width


@dataclass(frozen=True)
class Columns:
    """The columns that a caller reads. Case, spacing and punctuation never matter."""

    required: Sequence[str] = ()
    optional: Sequence[str] = ()
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other headings for a column, best first. Its own name comes before them all."""

    @once
    def _spellings(self) -> dict[str, tuple[int, str]]:
        spellings = {
            heading_key(alias): (rank, name)
            for name, aliases in self.aliases.items()
            for rank, alias in enumerate(aliases, 1)
        }
        return spellings | {
            heading_key(name): (0, name) for name in (*self.required, *self.optional)
        }

    def name_of(self, heading: str) -> str | None:
        return self._spellings.get(heading_key(heading), (0, None))[1]

    def best_header(self, rows: Iterable[Row | RowFault]) -> Header | None:
        """The first row with every required column, or else the row that comes closest."""
        best = None
        for row in islice(rows, TABLE_HEADER_ROWS):
            if isinstance(row, RowFault) or not (filled := [c for c in row.cells if c.strip()]):
                continue
            names = set(map(self.name_of, filled[:TABLE_COLUMNS])) - {None}
            header = Header(len(names & set(self.required)), len(names), len(filled), row)
            if self.required and self.is_complete(header):
                return header
            if best is None or header.fit() > best.fit():
                best = header
        return best

    def is_complete(self, header: Header) -> bool:
        return header.required == len(self.required)

    def positions(self, headings: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        seen: set[str] = set()
        keys = [(heading_key(heading), at) for at, heading in enumerate(headings)]
        known = [(*self._spellings[key], at, key) for key, at in keys if key in self._spellings]
        for _rank, name, position, key in sorted(known):
            if key in seen:
                raise TableError(_("The header has the column {column} twice.", column=name))
            seen.add(key)
            found.setdefault(name, position)
        return found


def heading_key(heading: str) -> str:
    """The same for every spelling of a heading."""
    folded = fold(heading[:_COMPARED_CHARS])
    return "".join(words(regex.sub(r"\((?:required|optional|[dmy/.-]{6,10})\)", "", folded)))
