"""Finds the tables whose columns are told by alignment alone, with or without rules across."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from vectorstore.pdf.geometry import Box, Line, Rule, Rules, bounds, overlapping
from vectorstore.pdf.grids import CELL_GAP, Grid, grid_of
from vectorstore.pdf.paragraphs import is_figure, marker_of

_GUTTER = 0.5
_WIDEST_SPACE = 2.5
_ROW_GAP = 3.2
_LINE_GAP = 0.6
_PADDING = 0.15
"""All are in font sizes."""
_MOST_LINES = 150


def runs_of(line: Line) -> list[Line]:
    """The parts of a line that wide gaps set apart. A list's marker stays with its text."""
    gaps = [after.left - before.right for before, after in pairwise(line.words)]
    wide = [gap > CELL_GAP * line.size for gap in gaps]
    if not any(wide):
        return [line]
    if len(gaps) > 2 and max(gaps) < min(1.15 * min(gaps), _WIDEST_SPACE * line.size):
        return [line]
    runs = [[line.words[0]]]
    for word, gap, apart in zip(line.words[1:], gaps, wide, strict=True):
        first = " ".join(earlier.text for earlier in runs[-1][:3])
        marked = first in (marker_of(first), "₹", "`", "Rs.", "*", "**")
        if apart and not (marked and gap < 5 * line.size and (first != "-" or len(runs) == 1)):
            runs.append([])
        runs[-1].append(word)
    return [Line.of(run) for run in runs]


def with_aligned_grids(lines: Sequence[Line], across: Sequence[Rule]) -> Iterator[Line | Grid]:
    """The lines, with a grid in the place of those that make a table."""
    runs = [runs_of(line) for line in lines]
    done = at = 0
    while at < len(lines):
        if len(runs[at]) > 1:
            start, end = _extent(lines, runs, across, done, at)
            if grid := _grid(lines[start:end], runs[start:end], across):
                yield from lines[done:start]
                yield grid
                done = at = end
                continue
        at += 1
    yield from lines[done:]


def _extent(
    lines: Sequence[Line], runs: list[list[Line]], across: Sequence[Rule], earliest: int, first: int
) -> tuple[int, int]:
    """The lines around `first` that keep to its columns."""
    taken, start, end = list(runs[first]), first, first + 1
    for at in range(first + 1, min(len(lines), first + _MOST_LINES)):
        line, above = lines[at], lines[at - 1]
        if line.top - above.bottom > _ROW_GAP * line.size or not _fits(runs[at], taken):
            break
        inner = line.left > lines[first].left + 2 * line.size and not marker_of(line.text)
        attached = end == at and (_is_wrapped(above, line, across) or inner)
        new_header = len(runs[at]) > 1 and line.bold and at - end > 0 and not above.bold
        if new_header or (len(runs[at]) == 1 and line.size > 1.15 * lines[first].size):
            break
        taken += runs[at]
        if len(runs[at]) > 1 or attached:
            end = at + 1
    while start > earliest and _fits(runs[start - 1], taken):
        above = lines[start - 1]
        inner = above.left > runs[first][0].right and lines[start].top - above.bottom < above.size
        if not inner and (above.bottom < lines[start].top or above.text.endswith(":")):
            break
        start -= 1
    return start, end


def _is_wrapped(above: Line, line: Line, across: Sequence[Rule]) -> bool:
    """Whether a line with one run is the end of a cell, and not what follows the table."""
    near = [r.at for r in across if r.start < line.centre < r.end and r.end - r.start > line.width]
    if any(above.middle < at < line.middle for at in near) or line.text[0] in "*#^":
        return False
    boxed = any(0 < at - line.middle < 3 * line.size for at in near)
    close = line.top - above.bottom < _LINE_GAP * line.size
    return close and (boxed or not (marker_of(line.text) or line.bold or ":" in line.text))


def _spans(runs: Sequence[Line]) -> list[Box]:
    groups = overlapping(runs, lambda run: (run.left, run.right + _GUTTER * run.size))
    return [Box(*bounds(group)) for group in groups]


def _fits(runs: list[Line], taken: list[Line]) -> bool:
    before, after = len(_spans(taken)), len(_spans(taken + runs))
    return after >= before if len(runs) == 1 else after > 1


def _grid(lines: Sequence[Line], runs: list[list[Line]], across: Sequence[Rule]) -> Grid | None:
    if sum(len(parts) > 1 for parts in runs) < 2:
        return None
    every = [run for parts in runs for run in parts]
    columns = _spans([run for run in every if not _straddles(run, runs)] or every)
    box = Box(*bounds(lines))
    rules = [
        Rule(rule.at, rule.start - box.width * (rule.start <= box.left + 1), rule.end)
        for rule in across
        if box.top < rule.at < box.bottom and rule.end >= columns[-1].right - 1
        if rule.start <= columns[-1].left + 1 and not _underlines(rule, every)
    ]
    cuts = _row_cuts(lines, runs, columns)
    if len(rules) < max(2, len(cuts) / 2):
        rules += [Rule(cut, box.left, box.right) for cut in cuts]
    borders = [(before.right + after.left) / 2 for before, after in pairwise(columns)]
    across = [
        Rule(rule.at, _border_before(rule.start, columns, borders), box.right) for rule in rules
    ]
    heights = sorted({box.top, box.bottom, *(rule.at for rule in across)})
    down = [
        Rule(border, top, bottom)
        for border, (before, after) in zip(borders, pairwise(columns), strict=True)
        for top, bottom in pairwise(heights)
        if not any(
            top < run.middle < bottom and run.left < before.right and run.right > after.left
            for run in every
        )
    ]
    frame = [Rule(at, box.left, box.right) for at in (box.top, box.bottom)]
    grid = grid_of([word for line in lines for word in line.words], Rules(across + frame, down))
    return grid if grid and _is_table(grid, bool(rules)) else None


def _border_before(start: float, columns: list[Box], borders: list[float]) -> float:
    """A rule that begins at a later column leaves the cells before it merged."""
    skipped = sum(column.centre < start for column in columns[:-1])
    return borders[skipped - 1] if skipped else columns[0].left


def _straddles(run: Line, runs: list[list[Line]]) -> bool:
    return any(sum(run.shared_width(other) > 0 for other in parts) > 1 for parts in runs)


def _underlines(rule: Rule, runs: list[Line]) -> bool:
    return any(abs(rule.at - r.bottom) < 2 and abs(rule.start - r.left) < 1 for r in runs) and any(
        abs(rule.at - run.bottom) < 2 and abs(rule.end - run.right) < 1 for run in runs
    )


def _row_cuts(lines: Sequence[Line], runs: list[list[Line]], columns: list[Box]) -> list[float]:
    """Rows are parted by more space than the lines of a cell are, or else by their wording."""
    gaps = [(line.top - above.bottom) / line.size for above, line in pairwise(lines)]
    tightest = min([gap for gap in gaps if gap > 0] + [_LINE_GAP])
    starts = [gap > tightest + _PADDING for gap in gaps]
    if sum(starts) < 2:
        starts = [
            padded or (gap > -_PADDING and _opens_row(parts, columns))
            for padded, gap, parts in zip(starts, gaps, runs[1:], strict=True)
        ]
    pairs = zip(pairwise(lines), starts, strict=True)
    return [(above.bottom + line.top) / 2 for (above, line), start in pairs if start]


def _opens_row(runs: list[Line], columns: list[Box]) -> bool:
    if len(runs) < 2:
        return False
    labelled = runs[0].left < columns[0].right and not runs[0].text[0].islower()
    return any(is_figure(run.text) for run in runs) or (labelled and runs[0].text[0] != "(")


def _is_table(grid: Grid, parted: bool) -> bool:
    """Two lines of prose can have gaps that meet by chance."""
    rows = [row for row in grid.rows if sum(bool(cell.words) for cell in set(row)) > 1]
    if len(rows) != 2:
        return parted and len(rows) > 2
    cells = [Line.of(cell.words) for row in rows for cell in row if cell.words]
    return cells[0].bold or any(is_figure(cell.text) or len(cell.words) < 4 for cell in cells[1:])
