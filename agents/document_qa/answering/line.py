"""What is shown as an answer: a sentence with its lead-in, a list, or rows under their headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from services.runtime.lazy import once
from vectorstore.statements import CELL_SEPARATOR, Role, Row, Statement, without_marker

LONGEST_LINE = 500
_SHORTEST_LEAD = 40
_MORE = "…"
_SAYS_NOTHING = re.compile(
    r"(?i)\b(?:variants?|products?|description|particulars?|details|cards?)\b"
)


@dataclass(frozen=True)
class Line:
    statement: Statement
    introduction: str = ""
    items: tuple[str, ...] = ()
    """The list that the statement introduces."""
    rows: tuple[Row, ...] = ()
    """Of one table, with only the columns that were asked about."""

    @once
    def body(self) -> str:
        """Ends in an ellipsis where there is no room for every item or row."""
        parts = self._parts
        while len(parts) > 1 and len("".join(parts)) > LONGEST_LINE:
            parts = [*parts[: -2 if parts[-1] == _MORE else -1], _MORE] if parts[2:] else parts[:1]
        whole = "".join(parts)
        return whole if len(whole) <= LONGEST_LINE else whole[: LONGEST_LINE - 1] + _MORE

    @once
    def lead_in(self) -> str:
        """As much of the introduction as there is room for."""
        room = LONGEST_LINE - len(self.body) - 2
        if len(self.introduction) <= room:
            return self.introduction
        return _MORE + self.introduction[-room:].partition(" ")[2] if room >= _SHORTEST_LEAD else ""

    @once
    def text(self) -> str:
        return _led(self.lead_in, self.body)

    def after(self, context: str) -> "Line":
        return replace(self, introduction=_led(context, self.introduction))

    @property
    def is_whole(self) -> bool:
        return len("".join(self._parts)) <= LONGEST_LINE

    @property
    def _parts(self) -> list[str]:
        if len(self.rows) == 1:
            return [_row_with_headings(self.rows[0])]
        if self.rows:
            return _rows_under_headings(self.rows)
        listed = (f"{';' if at else ''} {item}" for at, item in enumerate(self.items))
        return [without_marker(self.statement.text), *listed]


def items_after(statement: Statement, following: Sequence[Statement]) -> tuple[str, ...]:
    """The list or table that it introduces, if it does."""
    introduction, items = without_marker(statement.text), list[str]()
    for each in following:
        if each.lead_in != introduction or each.block == statement.block:
            break
        if each.role is Role.TERM:
            items.append(without_marker(each.text).rstrip(";,"))
    return tuple(items)


def _led(lead_in: str, text: str) -> str:
    joint = " " if lead_in.endswith((":", ".", ",", "-", "–", "?")) else ": "
    return joint.join(filter(None, (lead_in, text)))


def _row_with_headings(row: Row) -> str:
    def labelled(at: int, heading: str, cell: str) -> str:
        plain = not heading or (at == 0 and _SAYS_NOTHING.search(heading) and len(row.cells) > 1)
        return _one_line(cell) if plain else f"{_one_line(heading)}: {_one_line(cell)}"

    return CELL_SEPARATOR.join(labelled(at, *pair) for at, pair in enumerate(row.labelled))


def _rows_under_headings(rows: Sequence[Row]) -> list[str]:
    """A label that all the rows share is said once."""
    shared = len({row.cells[0] for row in rows}) == 1 and len(rows[0].cells) > 1
    above = [*rows[0].cells[:shared], *rows[0].headings[shared:]]
    lines = (_joined(each) for each in (above, *(row.cells[shared:] for row in rows)))
    first, *others = filter(None, lines)
    return [first, *(f"\n{line}" for line in others)]


def _joined(cells: Sequence[str]) -> str:
    return CELL_SEPARATOR.join(_one_line(cell) for cell in cells if cell)


def _one_line(cell: str) -> str:
    return re.sub(r"(?<=[^\s.:;,–-])\n", "; ", cell).replace("\n", " ")
