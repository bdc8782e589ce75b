"""Lays an HTML table out as a grid, and finds its headings."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from services import bounds
from vectorstore.document_errors import TooMuchTextError
from vectorstore.html_tree import HEADINGS, Bold, Element

_LONGEST_CELL = 3000
_COLUMN_TITLE = re.compile(r"(?i)(?:charge|fee|amount|detail|rate|description|value|limit)s?\b")
_VALUE = re.compile(r"(?i)\d|^(?:nil|free|yes|no|none|waived|n/?a)$")


@dataclass(frozen=True, eq=False)
class _Cell:
    text: str = ""
    heading: bool = False
    bold: bool = False


_Row = list[_Cell]
_EMPTY = _Cell()


def holds_data(table: Element) -> bool:
    """False for a table that only lays out the page."""
    rows = [cells for row in table.nearest({"tr"}) if (cells := _cells(row))]
    if table.attributes.get("role") in ("presentation", "none") or all(len(r) < 2 for r in rows):
        return False
    if any(cell.tag == "th" for row in rows for cell in row):
        return True
    if any(sum(map(len, cell.texts())) > _LONGEST_CELL for row in rows for cell in row):
        return False
    framing = sum(any(any(c.nearest({"table", *HEADINGS})) for c in row) for row in rows)
    return 3 * framing < len(rows)


def grids(
    table: Element, text_of: Callable[[Element], str]
) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Headings and rows. Fresh headings part way down start another table."""
    rows = _squared([row for group in _groups(table) for row in _spread(group, text_of)])
    if not rows:
        return
    guessed = rows[0] if _reads_as_headings(rows) else None
    headings = [""] * len(rows[0])
    runs = [
        (is_heading, list(run))
        for is_heading, run in groupby(rows, lambda row: row is guessed or _is_headings(row))
    ]
    body: list[_Row] = []
    for at, (is_heading, run) in enumerate(runs):
        names_columns = at == 0 or any(len(set(row) - {_EMPTY}) > 1 for row in run)
        if is_heading and names_columns and at < len(runs) - 1:
            if body:
                yield headings, _texts(body)
            headings, body = [_stacked(column) for column in zip(*run, strict=True)], []
        else:
            body += run
    yield headings, _texts(body)


def _cells(row: Element) -> list[Element]:
    return list(row.nearest({"td", "th"}))


def _groups(table: Element) -> list[Element]:
    groups = list(table.nearest({"thead", "tbody", "tfoot", "tr"}))
    if any(group.tag == "tr" for group in groups):
        return [table]
    return sorted(groups, key=lambda group: group.tag == "tfoot")


def _spread(group: Element, text_of: Callable[[Element], str]) -> list[dict[int, _Cell]]:
    """Each row's cells by column, with a merged cell in every place that it covers."""
    rows = list(group.nearest({"tr"}))
    grid: list[dict[int, _Cell]] = [{} for _row in rows]
    size = 0
    for at, row in enumerate(rows):
        column = 0
        for element in _cells(row):
            while column in grid[at]:
                column += 1
            bold = all(isinstance(text, Bold) for text in element.texts() if text.strip("\0 \n\r"))
            cell = _Cell(text_of(element), element.tag == "th" or group.tag == "thead", bold)
            across = min(element.number("colspan", 1) or 1, bounds.HTML_CELL_SPAN)
            covered = grid[at : at + (element.number("rowspan", 1) or len(rows))]
            size += len(covered) * (across + len(cell.text))
            if size > bounds.GUIDE_CHARS:
                raise TooMuchTextError
            for places in covered:
                places |= dict.fromkeys(range(column, column + across), cell)
    return grid


def _squared(grid: list[dict[int, _Cell]]) -> list[_Row]:
    """Without empty rows, or the columns in which no text starts."""
    grid = [row for row in grid if any(cell.text for cell in row.values())]
    starts = {
        at for row in grid for at, cell in row.items() if cell.text and row.get(at - 1) is not cell
    }
    if len(starts) * len(grid) > bounds.GUIDE_CHARS:
        raise TooMuchTextError
    columns = sorted(starts)
    rows = [[row.get(column, _EMPTY) for column in columns] for row in grid]
    if sum(len(cell.text) for row in rows for cell in row) > bounds.GUIDE_CHARS:
        raise TooMuchTextError
    return rows


def _is_headings(row: _Row) -> bool:
    """A row's own label beside an empty cell is not a row of headings."""
    filled = [cell for cell in row if cell.text]
    return all(cell.heading for cell in filled) and (row[-1].heading or len(set(filled)) > 1)


def _reads_as_headings(rows: list[_Row]) -> bool:
    """Word processors and page editors write headings as ordinary cells."""
    first, *others = rows
    if not others or any(cell.heading for row in rows for cell in row):
        return False
    if all(cell.bold for cell in first) and not all(cell.bold for cell in others[0]):
        return not any(re.search(r"^\W*(?:Rs\.? ?)?\d[\d,.]*%?$", cell.text) for cell in first)
    titles = all(len(cell.text) < 40 and not _VALUE.search(cell.text) for cell in first)
    values = any(_VALUE.search(cell.text) for cell in others[0])
    return titles and values and (len(first) > 2 or bool(_COLUMN_TITLE.match(first[-1].text)))


def _stacked(column: tuple[_Cell, ...]) -> str:
    return ": ".join(dict.fromkeys(" ".join(cell.text.split()) for cell in column if cell.text))


def _texts(rows: list[_Row]) -> list[list[str]]:
    return [[cell.text for cell in row] for row in rows]
