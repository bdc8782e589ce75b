"""Parts a document's quoted words into prose and tables, to be drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import regex

from agents.catalogue.own_cards.quotes import QUOTE_SEPARATOR
from vectorstore.statements import CELL_SEPARATOR

_VALUE = regex.compile(r"(?i)\d|\b(?:nil|yes|free)\b")


@dataclass(frozen=True)
class Prose:
    before: str
    marked: str = ""
    after: str = ""


@dataclass(frozen=True)
class QuotedRow:
    cells: list[str]
    marked: bool


@dataclass(frozen=True)
class QuotedTable:
    headings: list[str]
    rows: list[QuotedRow]

    @property
    def width(self) -> int:
        """A quote leaves out empty cells, so a shorter row cannot be set under the headings."""
        return max(len(self.headings), *(len(row.cells) for row in self.rows))


def parts_of(text: str, marked: str = "", headings: str = "") -> Iterator[Prose | QuotedTable]:
    """`headings` are those of the first table, which the text may or may not hold."""
    if CELL_SEPARATOR in text:
        text = text.replace(QUOTE_SEPARATOR, f"\n{QUOTE_SEPARATOR.lstrip()}")
    lines = text.splitlines()
    key_line = marked if marked in lines else next((e for e in lines if marked in e), None)
    for is_table, run in groupby(lines, lambda line: CELL_SEPARATOR in line):
        held = list(run)
        if is_table:
            yield _table(held, key_line if marked else None, headings)
            headings = ""
        elif marked and key_line in held:
            yield Prose(*"\n".join(held).partition(marked))
        else:
            yield Prose("\n".join(held))


def cells_and_lines(text: str) -> list[str]:
    return [cell for line in text.splitlines() for cell in line.split(CELL_SEPARATOR)]


def _table(lines: Sequence[str], marked: str | None, known: str) -> QuotedTable:
    rows = [QuotedRow(line.split(CELL_SEPARATOR), line == marked) for line in lines]
    headings = known.split(CELL_SEPARATOR) if known else []
    first, *rest = rows
    if headings:
        return QuotedTable(headings, rest if rest and {*first.cells} <= {*headings} else rows)
    if rest and not first.marked and not _VALUE.search(lines[0]):
        return QuotedTable(first.cells, rest)
    return QuotedTable([], rows)
