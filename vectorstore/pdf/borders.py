"""Supplies the borders that a table was printed without."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf

from vectorstore.pdf.geometry import Box, Line, Rule, Rules, bounds, overlapping
from vectorstore.pdf.grids import Grid, grid_of
from vectorstore.pdf.paragraphs import is_figure

LINE_GAP = 0.6
"""The most that parts the lines of one cell, in font sizes like the next two."""
_GUTTER = 0.5
_PADDING = 0.15


def spans_of(runs: Sequence[Line]) -> list[Box]:
    """The columns that these runs of words fill."""
    groups = overlapping(runs, lambda run: (run.left, run.right + _GUTTER * run.size))
    return [Box(*bounds(group)) for group in groups]


def aligned_grid(
    lines: Sequence[Line], runs: list[list[Line]], drawn: Sequence[Rule]
) -> Grid | None:
    """`runs` holds the parts of each line, and `drawn` the page's rules across."""
    every = [run for parts in runs for run in parts]
    columns = spans_of(_within_one_column(runs))
    if len(columns) < 2:
        return None
    box = Box(*bounds(lines))
    xs = [box.left, *((before.right + after.left) / 2 for before, after in pairwise(columns))]
    # A rule that begins at a later column leaves the cells before it merged.
    across = [
        Rule(rule.at, xs[sum(column.centre < rule.start for column in columns[:-1])], box.right)
        for rule in drawn
        if box.top < rule.at < box.bottom and rule.end >= columns[-1].right - 1
        if rule.start <= columns[-1].left + 1 and not _underlines(rule, every)
    ]
    cuts = _row_cuts(lines, runs, columns)
    body = next((line.middle for line in lines if not line.bold), box.bottom)
    if sum(rule.at > body for rule in across) < max(1, sum(cut > body for cut in cuts) / 2):
        merged = _under_one_label(cuts, every, columns)
        across += [Rule(cut, xs[cut in merged], box.right) for cut in cuts]
    across += [Rule(at, box.left, box.right) for at in (box.top, box.bottom)]
    down = [
        Rule(x, top, bottom)
        for x, (before, after) in zip(xs[1:], pairwise(columns), strict=True)
        for top, bottom in pairwise(sorted({rule.at for rule in across}))
        if not any(
            top < run.middle < bottom and run.left < before.right and run.right > after.left
            for run in every
        )
    ]
    return grid_of([word for line in lines for word in line.words], Rules(across, down))


def _within_one_column(runs: list[list[Line]]) -> list[Line]:
    """Leave out each run that reaches across a gap in another line."""
    gaps = sorted((one.right, other.left) for parts in runs for one, other in pairwise(parts))
    first_end = [*accumulate((end for _, end in reversed(gaps)), min, initial=inf)][::-1]
    every = (run for parts in runs for run in parts)
    return [run for run in every if first_end[bisect(gaps, (run.left, inf))] >= run.right]


def _underlines(rule: Rule, runs: list[Line]) -> bool:
    return any(abs(rule.at - r.bottom) < 2 and abs(rule.start - r.left) < 1 for r in runs) and any(
        abs(rule.at - run.bottom) < 2 and abs(rule.end - run.right) < 1 for run in runs
    )


def _row_cuts(lines: Sequence[Line], runs: list[list[Line]], columns: list[Box]) -> list[float]:
    """Rows are parted by more space than the lines of a cell are, or else by their wording."""
    gaps = [(line.top - above.bottom) / line.size for above, line in pairwise(lines)]
    stacks = ([r for parts in runs for r in parts if column.holds(r)] for column in columns)
    leading = [(run.top - above.bottom) / run.size for s in stacks for above, run in pairwise(s)]
    tightest = max(min([*leading, LINE_GAP]), 0)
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


def _under_one_label(cuts: list[float], runs: list[Line], columns: list[Box]) -> set[float]:
    """The cuts that a label in the first column spans, be it at the top or middle of its rows."""
    rows = [
        [run for run in runs if top < run.middle < bottom]
        for top, bottom in pairwise([-inf, *cuts, inf])
    ]
    body = [at for at, row in enumerate(rows) if not all(run.bold for run in row)]
    labelled = [at for at in body if any(map(columns[0].holds, rows[at]))]
    if len(columns) < 3 or not labelled:
        return set()
    starts = labelled
    if labelled[0] != body[0]:
        starts = body[:1]
        for middle in labelled:
            starts.append(2 * middle - starts[-1] + 1)
        if starts[-1] != body[-1] + 1:
            return set()
    return {cuts[at - 1] for at in body if at not in starts}
