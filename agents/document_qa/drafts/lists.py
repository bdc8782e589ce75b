"""The items of the list, or the rows of the table, that a sentence introduces."""

import re
from collections.abc import Iterator
from itertools import groupby

from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import tidy
from agents.document_qa.drafts.vocabulary import has, pattern
from vectorstore.outline import MARKER
from vectorstore.statements import Role, without_marker

_LONGEST_ITEM = 90
_MOST_ITEMS = 40
_CODES = r"(?:(?<![₹$\d,.])(?!20[23])\d{4}\b|\[?card number\])(?:, ?(?:\d{4}\b|\[card number\]))*,?"
_CODES_AT_AN_END = f"{_CODES}$|^{_CODES}"
_A_TERM_OF_ITS_OWN = (
    r"{rewards} (?:\w+ ){0,2}(?:will|shall|is|are)|will earn|however|there (?:is|are)"
    r"|(?:will|shall) not (?:be eligible|earn)"
)


def item_places(clause: Clause, reading: Reading) -> Iterator[int]:
    introduction = reading.statements[clause.at].text
    if not has(r"following|below|these categor|:\W*$|are$", introduction):
        return
    if coded := list(_coded_lines(clause, reading)):
        yield from coded
        return
    marker = None
    for at in range(clause.at + 1, min(clause.at + _MOST_ITEMS, len(reading.statements))):
        item = reading.statements[at]
        opening = MARKER.match(item.text)
        marker = marker or (opening and opening[0])
        led = bool(item.lead_in) and without_marker(item.lead_in) in introduction
        alike = bool(opening and opening[0] == marker) and len(item.text) <= _LONGEST_ITEM
        tabled = item.row and item.block == reading.statements[clause.at].block + 1
        if item.role is Role.EXAMPLE or not (led or alike or tabled):
            return
        if not has(_A_TERM_OF_ITS_OWN, item.text):
            yield at


def _coded_lines(clause: Clause, reading: Reading) -> Iterator[int]:
    """A table of merchant codes that has lost its grid, with a category on each line."""
    for at in range(clause.at + 1, min(clause.at + _MOST_ITEMS, len(reading.statements))):
        line = reading.statements[at]
        if line.row or len(line.text) > _LONGEST_ITEM or has("{verb}", line.text):
            return
        if has(_CODES_AT_AN_END, line.text):
            yield at
        elif at > clause.at + 1 or not has("mcc|categor", line.text):
            return


def titled_lists(title: str, reading: Reading) -> Iterator[list[int]]:
    """The places of short items under a heading, a label or a column heading that matches."""

    def above(at: int) -> str:
        item = reading.statements[at]
        names = (*(item.row.headings[:1] if item.row else ()), item.lead_in, item.nearest_heading)
        is_item = (item.row or MARKER.match(item.text)) and item.role is not Role.EXAMPLE
        if not is_item or len(item.text) > _LONGEST_ITEM or has("{verb}|{amount}", item.text):
            return ""
        return next((name for name in names if has(title, without_marker(name))), "")

    return (list(run) for name, run in groupby(range(len(reading.statements)), above) if name)


def items_at(places: list[int], reading: Reading) -> list[str]:
    """What they name, without the columns of merchant codes."""
    cells = []
    for at in places:
        row = reading.statements[at].row
        cells += (
            [tidy(cell) for _heading, cell in row.labelled] if row else [_uncoded(reading.said(at))]
        )
    worded = (cell for cell in cells if len(re.findall(r"[A-Za-z]", cell)) > len(cell) / 2)
    return [part.strip(" .,;") for cell in worded for part in re.split(r"; | \| ", cell)]


def _uncoded(item: str) -> str:
    return pattern(_CODES_AT_AN_END).sub("", item).strip()
