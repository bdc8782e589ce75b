"""The items of the list, or the rows of the table, that a sentence introduces."""

import re
from collections.abc import Iterator

from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import tidy
from agents.document_qa.drafts.vocabulary import has
from vectorstore.outline import MARKER
from vectorstore.statements import Role, without_marker

_LONGEST_ITEM = 90
_MOST_ITEMS = 40
_A_TERM_OF_ITS_OWN = (
    r"{rewards} (?:\w+ ){0,2}(?:will|shall|is|are)|will earn|however|there (?:is|are)"
    r"|(?:will|shall) not (?:be eligible|earn)"
)


def item_places(clause: Clause, reading: Reading) -> Iterator[int]:
    introduction = reading.statements[clause.at].text
    if not has(r"following|below|:\W*$|are$", introduction):
        return
    marker = None
    for at in range(clause.at + 1, min(clause.at + _MOST_ITEMS, len(reading.statements))):
        item = reading.statements[at]
        opening = MARKER.match(item.text)
        marker = marker or (opening and opening[0])
        led = bool(item.lead_in) and without_marker(item.lead_in) in introduction
        alike = bool(opening and opening[0] == marker) and len(item.text) <= _LONGEST_ITEM
        if item.role is Role.EXAMPLE or not (led or alike):
            return
        if not has(_A_TERM_OF_ITS_OWN, item.text):
            yield at


def items_at(places: list[int], reading: Reading) -> list[str]:
    """What they name, without the columns of merchant codes."""
    cells = []
    for at in places:
        row = reading.statements[at].row
        cells += [tidy(cell) for _heading, cell in row.labelled] if row else [reading.said(at)]
    worded = (cell for cell in cells if len(re.findall(r"[A-Za-z]", cell)) > len(cell) / 2)
    return [part.strip(" .,;") for cell in worded for part in re.split(r"; | \| ", cell)]
