"""Reads a grid as a table: its headings, its rows, and what it continues."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from vectorstore.pdf.geometry import Box, Line, lines_of
from vectorstore.pdf.grids import Cell, Grid
from vectorstore.pdf.paragraphs import Paragraph, is_figure, marker_of, paragraphs_of

_AMOUNT = re.compile(r"(?i)(?:₹|`|\bRs\.?|\bINR|\$) ?\d|\d ?%|\d,\d{3}")
_COLUMN_NAME = re.compile(
    r"(?i)(?:s[rl]?\.? ?no|particulars?|descriptions?|details?|date|category|mccs?|type|variant"
    r"|(?:card|merchant|product) (?:name|type|variant|category)|amount|charges?|fees?|rate)\W*"
)
_LONGEST_HEADING = 220
_MOST_HEADER_ROWS = 3
_SAME_BORDER = 14


@dataclass(eq=False)
class Table:
    headings: list[str]
    rows: list[list[str]]
    columns: list[Box]
    nested: bool = False
    """Whether it stands in one row of a larger table, whose label is its first column."""
    earlier: "Table | None" = None
    """The part before it in the same grid, or the table that it was found to continue."""

    def continue_from(self, earlier: "Table") -> None:
        """Take over the headings of the table just before, and a row that was cut in two."""
        self.earlier = earlier
        sources = self._columns_in(earlier)
        labelled = any(row[0] for row in self.rows)
        if sources and earlier.rows and self.rows and (self.nested or not self._differs(earlier)):
            self._finish_row(earlier.rows[-1], sources)
        while labelled and earlier.nested and earlier.earlier:
            earlier = earlier.earlier
        sources = self._columns_in(earlier)
        if sources and not any(self.headings) and not (labelled and earlier.nested):
            self.headings = [earlier.headings[at] for at in sources]
            self.nested = earlier.nested
            if self.rows[:1] == [self.headings]:
                del self.rows[0]

    def _differs(self, earlier: "Table") -> bool:
        return any(self.headings) and self.headings != earlier.headings

    def _columns_in(self, earlier: "Table") -> list[int]:
        """For each column, the earlier table's column that it stands under, if they line up."""
        shift = earlier.columns[0].left - self.columns[0].left
        moved = [Box(c.left + shift, 0, c.right + shift, 0) for c in self.columns]
        sources = [
            max(range(len(earlier.columns)), key=lambda at: earlier.columns[at].shared_width(own))
            for own in moved
        ]
        if len(moved) == len(earlier.columns):
            in_place = sum(at == source for at, source in enumerate(sources))
            return list(range(len(moved))) if in_place > 0.6 * len(moved) else []
        fewer, more = sorted((moved, earlier.columns), key=len)
        lined_up = all(any(abs(a.left - b.left) < _SAME_BORDER for b in more) for a in fewer)
        return sources if lined_up or self.nested or earlier.nested else []

    def _finish_row(self, last: list[str], sources: list[int]) -> None:
        first = self.rows[0]
        tails = {sources[at]: text for at, text in enumerate(first) if text}
        own_figure = any(is_figure(text) and last[at] for at, text in tails.items())
        cut = not all(first) or first[0][0].islower()
        runs_on = any(text[0].islower() for text in tails.values())
        if cut and not own_figure and (runs_on or (list(tails) == [0] and len(first) > 2)):
            whole = {last[at]: f"{last[at]} {text}".strip() for at, text in tails.items()}
            last[:] = [
                whole[t] if at in tails or (t and t in whole) else t for at, t in enumerate(last)
            ]
            del self.rows[0]
        for at, source in enumerate(sources[:-1]):
            for row in self.rows:
                if row[at] or row[:at] != [last[before] for before in sources[:at]]:
                    break
                row[at] = "" if is_figure(last[source]) else last[source]


def read_grid(grid: Grid, shaded: Sequence[Box]) -> Iterator[Paragraph | Table]:
    """A row that is one cell from side to side is a title or a note, and parts the table."""
    earlier = None
    for is_banner, group in groupby(grid.rows, lambda row: len(set(row)) == 1):
        if is_banner:
            for cell, *_ in group:
                for paragraph in paragraphs_of(lines_of(cell.words), cell):
                    yield replace(paragraph, in_table=True)
            continue
        for rows, nested in _parts(list(group)):
            table = _table(rows, grid.columns, shaded, nested)
            if earlier and len(earlier.columns) == len(table.columns):
                table.earlier = earlier
            earlier = table
            yield table


def _parts(rows: list[list[Cell]]) -> Iterator[tuple[list[list[Cell]], bool]]:
    """Set apart the rows that share a label and have headings of their own."""
    start = at = 0
    while at < len(rows):
        label, *beside = rows[at]
        end = at + sum(row[0] is label for row in rows[at:])
        named = {cell for cell in beside if cell.words and cell is not label}
        heads = len(named) > 1 and _is_bold(list(named)) and not _has_figure(named)
        if heads and end > at + 1 and not _is_bold(rows[end - 1][1:]):
            if at > start:
                yield rows[start:at], False
            yield rows[at:end], True
            start = at = end
        else:
            at += 1
    if start < len(rows):
        yield rows[start:], False


def _has_figure(cells: Iterable[Cell]) -> bool:
    texts = [" ".join(word.text for word in cell.words) for cell in cells]
    return any(is_figure(text) or _AMOUNT.search(text) for text in texts)


def _table(
    rows: list[list[Cell]], columns: list[Box], shaded: Sequence[Box], nested: bool
) -> Table:
    kept = [at for at in range(len(columns)) if not at or any(r[at] is not r[at - 1] for r in rows)]
    kept = [at for at in kept if not (nested and at) or any(row[at].words for row in rows)]
    rows = [[row[at] for at in kept] for row in rows]
    items = {cell: cell.items() for cell in {cell for row in rows for cell in row}}
    texts = {cell: "\n".join(item.text for item in items[cell]) for cell in items}
    depth = _header_depth([row[nested:] for row in rows], texts, shaded)
    headings = [
        ": ".join(" ".join(texts[cell].split()) for cell in dict.fromkeys(stack) if cell.words)
        for stack in ([row[at] for row in rows[:depth]] for at in range(len(kept)))
    ]
    if nested:
        headings[0] = ""
    body = [
        line
        for row in rows[depth:]
        for line in _unruled_rows(row, rows, items) or [[texts[cell] for cell in row]]
    ]
    return Table(headings, body, [columns[at] for at in kept], nested)


def _header_depth(rows: list[list[Cell]], texts: dict[Cell, str], shaded: Sequence[Box]) -> int:
    if not _heads(rows[0], rows[1:], texts, shaded):
        return 0
    depth = 1
    while depth < min(_MOST_HEADER_ROWS, len(rows) - 1):
        above, row = rows[depth - 1], rows[depth]
        divides = len(set(row)) > len(set(above))
        hangs = any(a is b for a, b in zip(above, row, strict=True)) or not row[0].words
        own = [cell for cell in row if cell.words and cell not in above]
        plain = not _has_figure(own) and all(len(texts[cell]) < 60 for cell in own)
        if not (divides and plain and (hangs or _is_bold(row))):
            break
        depth += 1
    label = rows[0][0]
    return 0 if len(rows) > depth and label.words and label is rows[depth][0] else depth


def _heads(
    row: list[Cell], below: list[list[Cell]], texts: dict[Cell, str], shaded: Sequence[Box]
) -> bool:
    named = [texts[cell] for cell in dict.fromkeys(row) if cell.words]
    if len(named) < 2 and not (below and _is_bold(row) and row[-1].words):
        return False
    if max(map(len, named)) > _LONGEST_HEADING:
        return False
    if _is_bold(row):
        all_bold = bool(below) and all(map(_is_bold, below))
        return not (any(map(is_figure, named)) and (all_bold or len(named) == 2 or not below))
    if _has_figure(row):
        return False
    if sum(bool(_COLUMN_NAME.fullmatch(text)) for text in named) >= len(named) / 2:
        return True
    if not below or max(map(len, named)) > 60:
        return False
    if _is_shaded(row, shaded) and not any(_is_shaded(other, shaded) for other in below[:2]):
        return True
    return any(
        all(is_figure(texts[other[at]]) or _AMOUNT.match(texts[other[at]]) for other in below)
        for at in range(1, len(row))
        if row[at].words and (len(row) > 2 or len(texts[row[at]].split()) < 3)
    )


def _is_bold(row: list[Cell]) -> bool:
    """Each cell starts in bold: a remark in lighter type may follow."""
    firsts = [lines_of(cell.words)[0] for cell in row if cell.words]
    return all(line.bold or not any(map(str.isalnum, line.text)) for line in firsts)


def _is_shaded(row: list[Cell], shaded: Sequence[Box]) -> bool:
    words = [cell.words[0] for cell in row if cell.words]
    return all(any(area.holds(word) for area in shaded) for word in words)


def _unruled_rows(
    row: list[Cell], rows: list[list[Cell]], items: dict[Cell, list[Paragraph]]
) -> list[list[str]]:
    """Part a row in which one cell lists figures, each level with its name in another cell."""
    own = [cell for cell in row if sum(cell in other for other in rows) == 1]
    for cell in own:
        figures = [item.lines[0] for item in items[cell]]
        if len(figures) < 2 or not all(is_figure(item.text) for item in items[cell]):
            continue
        listed = {
            other: parts
            for other in own
            if (parts := _level_with(figures, lines_of(other.words))) is not None
        }
        if any(all(parts) for other, parts in listed.items() if other is not cell):
            whole = {c: "\n".join(item.text for item in items[c]) for c in row}
            return [
                [listed[c][at] if c in listed else whole[c] for c in row]
                for at in range(len(figures))
            ]
    return []


def _level_with(figures: list[Line], lines: list[Line]) -> list[str] | None:
    """The text beside each figure, unless these lines are one text that belongs to them all."""
    if len(lines) < 2 or abs(lines[0].middle - figures[0].middle) > figures[0].size / 2:
        return None
    parts: list[list[Line]] = [[] for _ in figures]
    for line in lines:
        parts[max(sum(figure.top < line.middle for figure in figures) - 1, 0)].append(line)
    for figure, part in zip(figures, parts, strict=True):
        if part and abs(part[0].middle - figure.middle) > figure.size / 2:
            return None
        if part and part[0].text[0].islower() and not marker_of(part[0].text):
            return None
    return [" ".join(line.text for line in part) for part in parts]
