"""Parts a page into the stretches that are read one after another: its columns of prose."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from vectorstore.pdf.alignment import runs_of
from vectorstore.pdf.geometry import Box, Line, Word, bounds, lines_of, overlapping
from vectorstore.pdf.grids import Grid
from vectorstore.pdf.paragraphs import BULLET, marker_of

_Part = Line | Grid
_GUTTER = 6
_NARROWEST = 80
"""These two are in points."""
_FEWEST_LINES = 3
_PROSE_LINE = 20
"""Fewer characters than this are more likely a table's cell than a line of a column."""
_MOST_GUTTERS = 8
_MOST_CUTS = 5


def columns_of(words: Sequence[Word], grids: Sequence[Grid]) -> Iterator[list[_Part]]:
    """Each column's lines and tables, from the top down."""
    runs = [run for line in lines_of(words) for run in runs_of(line)]
    for parts in _cut([*runs, *grids], _MOST_CUTS):
        lines = lines_of(word for part in parts if isinstance(part, Line) for word in part.words)
        tables = [part for part in parts if isinstance(part, Grid)]
        yield sorted([*lines, *tables], key=lambda part: part.top)


def _cut(parts: list[_Part], cuts_left: int) -> Iterator[list[_Part]]:
    if not parts:
        return
    found = max(_side_by_side(parts), key=lambda sides: len(sides[0] + sides[1]), default=None)
    if found is None or not cuts_left:
        yield parts
        return
    left, right = found
    top = min(part.top for part in left + right)
    rest = set(parts).difference(left, right)
    above = [part for part in parts if part in rest and part.top < top]
    below = [part for part in parts if part in rest and part.top >= top]
    for stretch in (above, left, right, below):
        yield from _cut(stretch, cuts_left - 1)


def _side_by_side(parts: list[_Part]) -> Iterator[tuple[list[_Part], list[_Part]]]:
    box = Box(*bounds(parts))
    starts = Counter(
        round(part.left)
        for part in parts
        if box.left + _NARROWEST < part.left < box.right - _NARROWEST
    )
    bands = overlapping(parts, lambda part: (part.top + 1, part.bottom - 1))
    for start, _count in starts.most_common(_MOST_GUTTERS):
        gutter = Box(start - _GUTTER, 0, start - 1, 0)
        clear = [all(gutter.shared_width(part) <= 0 for part in band) for band in bands]
        for is_clear, group in groupby(zip(bands, clear, strict=True), lambda pair: pair[1]):
            if is_clear:
                stretch = [band for band, _ in group]
                sections = [_sides(section, gutter) for section in _sections(stretch)]
                whole = _sides(_without_strays(stretch, gutter), gutter)
                yield from [sides for sides in sections if _are_columns(*sides)] or (
                    [whole] if _are_columns(*whole) else []
                )


def _sections(bands: list[list[_Part]]) -> Iterator[list[_Part]]:
    """Part the bands wherever all that is above was drawn before all that is below."""

    def drawn(band: list[_Part]) -> tuple[int, int]:
        orders = [part.words[0].order for part in band]
        return min(orders), max(orders)

    firsts, lasts = zip(*map(drawn, bands), strict=True)
    section: list[_Part] = []
    for end, band in enumerate(bands, 1):
        section += band
        if max(lasts[:end]) < min(firsts[end:], default=math.inf):
            yield section
            section = []


def _sides(parts: list[_Part], gutter: Box) -> tuple[list[_Part], list[_Part]]:
    left = [part for part in parts if part.centre < gutter.left]
    return left, [part for part in parts if part.centre >= gutter.left]


def _without_strays(bands: list[list[_Part]], gutter: Box) -> list[_Part]:
    """Leave out a short line above the columns, and a heading that is set off below them."""
    beside = [at for at, band in enumerate(bands) if any(p.left > gutter.left for p in band)]
    if not beside:
        return []
    end = beside[-1] + 1
    while end < len(bands) and bands[end][0].top - bands[end - 1][-1].bottom < 30:
        end += 1
    return [part for band in bands[beside[0] : end] for part in band]


def _are_columns(left: list[_Part], right: list[_Part]) -> bool:
    """A table is drawn row by row, and a column of prose from its top to its bottom."""
    if not left or not right:
        return False
    sides = [[part for part in side if isinstance(part, Line)] for side in (left, right)]
    if any(isinstance(part, Grid) for part in left + right):
        return all(
            len(side) > len(lines) or _is_prose(lines)
            for side, lines in zip((left, right), sides, strict=True)
        )
    drawn = sorted((run.words[0].order, side) for side, runs in enumerate(sides) for run in runs)
    crossings = sum(before[1] != after[1] for before, after in pairwise(drawn))
    if crossings <= 2 + len(drawn) / 25:
        return all(map(_is_prose, sides))
    return all(_is_prose(runs) and _is_unbroken(runs) for runs in sides)


def _is_prose(runs: list[Line]) -> bool:
    lines = lines_of(word for run in runs for word in run.words)
    if len(lines) < _FEWEST_LINES:
        return len(lines) > 1 and all(BULLET.match(line.text) for line in lines)
    flowing = sum(
        bool(marker_of(line.text)) or line.text.endswith(".") or _runs_on(line) for line in lines
    )
    listed = sum(bool(BULLET.match(line.text)) for line in lines) > len(lines) / 2
    wordy = median(len(line.text) for line in lines) >= _PROSE_LINE
    return listed or (wordy and flowing >= len(lines) / 4)


def _runs_on(line: Line) -> bool:
    return line.text[0].isalpha() and not line.text[0].isupper()


def _is_unbroken(runs: list[Line]) -> bool:
    """Many full lines, nearly all of which carry on a sentence."""
    widest = max(run.width for run in runs)
    full = [run for run in runs if run.width > 0.8 * widest and _runs_on(run)]
    return len(full) >= max(6, 0.65 * len(runs))
