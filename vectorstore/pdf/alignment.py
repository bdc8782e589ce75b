"""Finds the tables whose columns are told by alignment alone, with or without rules across."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from vectorstore.pdf.borders import LINE_GAP, aligned_grid, spans_of
from vectorstore.pdf.geometry import Line, Rule
from vectorstore.pdf.grids import CELL_GAP, Grid
from vectorstore.pdf.paragraphs import SIGNPOST, is_figure, marker_of

_WIDEST_SPACE = 2.5
_ROW_GAP = 3.2
_LARGER = 1.15
"""These are in font sizes."""
_MOST_RUNS = 600
_MOST_TRIED = 6000
"""Runs that are tried as tables in one stretch of text, which bounds the time that it takes."""


def runs_of(line: Line) -> list[Line]:
    """The parts of a line that wide gaps set apart. A list's marker stays with its text."""
    gaps = [after.left - before.right for before, after in pairwise(line.words)]
    wide = [gap > CELL_GAP * line.size for gap in gaps]
    if not any(wide):
        return [line]
    if len(gaps) > 1 and max(gaps) < min(1.25 * min(gaps), _WIDEST_SPACE * line.size):
        return [line]
    runs = [[line.words[0]]]
    for word, gap, apart in zip(line.words[1:], gaps, wide, strict=True):
        first = " ".join(earlier.text for earlier in runs[-1][:3])
        marked = first in (marker_of(first), "₹", "`", "Rs.", "*", "**")
        marked = marked or SIGNPOST.fullmatch(first) is not None
        if apart and not (marked and gap < 5 * line.size and (first != "-" or len(runs) == 1)):
            runs.append([])
        runs[-1].append(word)
    return [Line.of(run) for run in runs]


def with_aligned_grids(
    lines: Sequence[Line], across: Sequence[Rule], after_table: bool
) -> Iterator[Line | Grid]:
    """The lines, with a grid in the place of those that make a table."""
    runs = [runs_of(line) for line in lines]
    done = at = tried = 0
    while at < len(lines) and tried < _MOST_TRIED:
        staggered = at + 1 < len(lines) and _are_staggered(lines[at], lines[at + 1])
        if staggered or len(runs[at]) > 1:
            start, end = _extent(lines, runs, across, done, at)
            tried += sum(map(len, runs[start:end]))
            grid = aligned_grid(lines[start:end], runs[start:end], across)
            last_row = after_table and not start and _is_plain_row(runs[at])
            lone_row = grid and len(grid.rows) == 1 and (staggered or last_row)
            if grid and (lone_row or (_is_table(grid) and _is_regular(runs[start:end]))):
                yield from lines[done:start]
                yield grid
                done = at = end
                continue
        at += 1
    yield from lines[done:]


def _are_staggered(line: Line, below: Line) -> bool:
    """As when a short cell is centred beside one of two lines."""
    beside = line.shared_width(below) < -CELL_GAP * line.size
    return (
        beside
        and line.shared_height(below) > 0
        and not marker_of(line.text)
        and len(below.text) > 3
    )


def _extent(
    lines: Sequence[Line], runs: list[list[Line]], across: Sequence[Rule], earliest: int, first: int
) -> tuple[int, int]:
    """The lines around `first` that keep to its columns."""
    taken, start, end = list(runs[first]), first, first + 1
    in_body = not lines[first].bold
    for at in range(first + 1, len(lines)):
        line, above = lines[at], lines[at - 1]
        if line.top - above.bottom > _ROW_GAP * line.size or not _fits(runs[at], taken):
            break
        if len(taken) > _MOST_RUNS:
            break
        if len(runs[at]) > 1:
            new_header = in_body and line.bold and not any(map(str.isdigit, line.text))
            if new_header or (end < at and not _lines_up(runs[at][1:], taken)):
                break
            in_body, end = in_body or not line.bold, at + 1
        elif line.size > _LARGER * lines[first].size:
            break
        elif _are_staggered(above, line) or (end == at and _is_wrapped(above, line, across)):
            end = at + 1
        taken += runs[at]
    while start > earliest and _fits(runs[start - 1], taken):
        above = lines[start - 1]
        gap = (lines[start].top - above.bottom) / above.size
        inner = above.left > runs[first][0].right
        beside = gap < 1 or (gap < _ROW_GAP and not above.bold and _lines_up([above], taken))
        if not (gap < 0 or (inner and beside)):
            break
        start -= 1
    return start, end


def _lines_up(runs: list[Line], taken: list[Line]) -> bool:
    return all(
        any(
            min(abs(r.left - t.left), abs(r.centre - t.centre), abs(r.right - t.right)) < 3
            for t in taken
            if t is not r
        )
        for r in runs
    )


def _is_wrapped(above: Line, line: Line, across: Sequence[Rule]) -> bool:
    """Whether a line with one run is the end of a cell, and not what follows the table."""
    near = [r.at for r in across if r.start < line.centre < r.end and r.end - r.start > line.width]
    if any(above.middle < at < line.middle for at in near) or line.text[0] in "*#^":
        return False
    boxed = any(0 < at - line.middle < 3 * line.size for at in near)
    close = line.top - above.bottom < LINE_GAP * line.size
    return close and (boxed or not (marker_of(line.text) or line.bold or ":" in line.text))


def _fits(runs: list[Line], taken: list[Line]) -> bool:
    before, after = len(spans_of(taken)), len(spans_of(taken + runs))
    return after >= before if len(runs) == 1 else after > 1


def _is_plain_row(runs: list[Line]) -> bool:
    return len(runs) == 2 or any(is_figure(run.text) for run in runs) or len(runs[0].words) > 1


def _is_regular(runs: list[list[Line]]) -> bool:
    """The gaps in justified prose are wide too, but its words do not line up."""
    body = [parts for parts in runs if not parts[0].bold] or runs
    inner = [run for parts in body for run in parts[1:-1] or parts[1:]]
    every = [run for parts in runs for run in parts]
    lined_up = sum(is_figure(run.text) or _lines_up([run], every) for run in inner)
    return lined_up >= 0.7 * len(inner)


def _is_table(grid: Grid) -> bool:
    """Two lines of prose can have gaps that meet by chance."""
    rows = [row for row in grid.rows if sum(bool(cell.words) for cell in set(row)) > 1]
    if len(rows) != 2:
        return len(rows) > 2
    cells = [Line.of(cell.words) for row in rows for cell in row if cell.words]
    return cells[0].bold or any(is_figure(cell.text) or len(cell.words) < 4 for cell in cells[1:])
