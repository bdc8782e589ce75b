"""What is shown as an answer: a sentence with its lead-in, a list, or rows under their headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agents.document_qa.answering.glossary import all_ideas, ideas_written
from agents.document_qa.answering.question import Question
from vectorstore.statements import CELL_SEPARATOR, Role, Row, Statement, without_marker

LONGEST_LINE = 500
_SHORTEST_LEAD = 40
_VALUE = re.compile(r"(?i)\d|^(?:nil|na|n/a|none|free|no capping|not applicable|-)\W*$")


@dataclass(frozen=True)
class Line:
    statement: Statement
    items: tuple[str, ...] = ()
    """The list that the statement introduces."""
    rows: tuple[Row, ...] = ()
    """Of one table, with only the columns that were asked about."""

    @property
    def body(self) -> str:
        if len(self.rows) == 1:
            cells = (f"{h}: {cell}" if h else cell for h, cell in self.rows[0].labelled)
            return _one_line(CELL_SEPARATOR.join(cells))
        if self.rows:
            headings = CELL_SEPARATOR.join(dict.fromkeys(filter(None, self.rows[0].headings)))
            return "\n".join(filter(None, [_one_line(headings), *(row.text for row in self.rows)]))
        return " ".join([without_marker(self.statement.text), "; ".join(self.items)]).strip()

    @property
    def lead_in(self) -> str:
        """As much of it as there is room for."""
        lead_in, room = self.statement.lead_in, LONGEST_LINE - len(self.body) - 2
        if len(lead_in) <= room:
            return lead_in
        return "…" + lead_in[-room:].partition(" ")[2] if room >= _SHORTEST_LEAD else ""

    @property
    def text(self) -> str:
        lead_in = self.lead_in
        joint = " " if lead_in.endswith((":", ".", ",", "-", "–")) else ": "
        return lead_in + joint + self.body if lead_in else self.body

    @property
    def fits(self) -> bool:
        return len(self.body) <= LONGEST_LINE


def line_of(statement: Statement, following: Sequence[Statement], question: Question) -> Line:
    if statement.row:
        return Line(statement, rows=(_asked_columns(statement.row, question),))
    introduction, items = without_marker(statement.text), list[str]()
    for each in following:
        if each.lead_in != introduction or each.block == statement.block:
            break
        if each.role is Role.TERM:
            items.append(without_marker(each.text).rstrip(";,"))
    whole = Line(statement, tuple(items))
    while len(whole.body) > LONGEST_LINE and items:
        items.pop()
        whole = Line(statement, (*items, "…") if items else ())
    return whole


def _asked_columns(row: Row, question: Question) -> Row:
    """Of the columns of figures, those whose headings best fit. Columns of names all stay."""
    if len(row.headings) != len(row.cells):
        return row
    valued = [at for at, cell in enumerate(row.cells) if at and _VALUE.search(cell)]
    fit = {at: _heading_fit(row.headings[at], question) for at in valued}
    best = max(fit.values(), default=0)
    kept = [at for at in range(len(row.cells)) if best <= 0 or fit.get(at, best) == best]
    if len(kept) == len(row.cells) or (len(valued) < 3 and len(row.text) < LONGEST_LINE / 5):
        return row
    return Row(*(tuple(each[at] for at in kept) for each in (row.headings, row.cells)))


def _heading_fit(heading: str, question: Question) -> float:
    ideas = ideas_written(heading)
    special = any(all_ideas()[key].narrows for key in ideas - question.idea_ids - {"cash"})
    return len(ideas & question.idea_ids) - special / 2


def _one_line(text: str) -> str:
    return " ".join(text.split())
