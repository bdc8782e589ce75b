"""Reads a grid's cells into tables, and the titles and notes between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from vectorstore.pdf.geometry import Box, Line, lines_of
from vectorstore.pdf.grids import Cell, Grid
from vectorstore.pdf.header_rows import has_figure, header_depth, is_bold
from vectorstore.pdf.paragraphs import Paragraph, is_figure, marker_of, paragraphs_of
from vectorstore.pdf.tables import Table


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
        heads = len(named) > 1 and is_bold(list(named)) and not has_figure(named)
        if heads and end > at + 1 and not is_bold(rows[end - 1][1:]):
            if at > start:
                yield rows[start:at], False
            yield rows[at:end], True
            start = at = end
        else:
            at += 1
    if start < len(rows):
        yield rows[start:], False


def _table(
    rows: list[list[Cell]], columns: list[Box], shaded: Sequence[Box], nested: bool
) -> Table:
    kept = [at for at in range(len(columns)) if not at or any(r[at] is not r[at - 1] for r in rows)]
    kept = [at for at in kept if not (nested and at) or any(row[at].words for row in rows)]
    rows = [[row[at] for at in kept] for row in rows]
    items = {cell: cell.items() for cell in {cell for row in rows for cell in row}}
    texts = {cell: "\n".join(item.text for item in items[cell]) for cell in items}
    depth = header_depth([row[nested:] for row in rows], texts, shaded)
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
