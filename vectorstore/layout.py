"""Puts the positioned words of a page into reading order, with a line for each table row.

A PDF lists its text in the order in which it was drawn, which can part a fee from its name.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

_MARKER = re.compile(r"[^\w%₹$-]|o|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4}) ?[.)]")
_PROSE_LINE = 30
"""Fewer characters than this are more likely a table cell than a line of a column."""
_LEVEL = 3
"""Texts within this many points of one height stand on one line."""
_WORD_GAP = 0.4
_CELL_GAP = 0.9
_LINE_PITCH = 1.25
_OVERLAP = 0.3
"""These four are in heights of a line."""


@dataclass(frozen=True)
class Box:
    """Text and where it stands, in points from the top left. A table's rule has no text."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def shares_column(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right


def reading_order(words: Iterable[Box], rules: Sequence[Box], width: float) -> list[str]:
    """The page's lines. Tabs part the cells of a row, and indent rows that share a label."""
    runs = _runs(words)
    if _set_in_columns(runs, width):
        return [run.text for run in runs]
    cells = _cells(_patched(runs), rules)
    return [line for band in _bands(cells, rules) for line in _read(band, rules)]


def _runs(words: Iterable[Box]) -> list[Box]:
    """Join words that follow each other closely on one line."""
    runs: list[Box] = []
    for word in words:
        if runs and _follows(runs[-1], word, _CELL_GAP):
            runs[-1] = _union(runs[-1], word, " ")
        else:
            runs.append(word)
    return runs


def _follows(run: Box, word: Box, gap: float) -> bool:
    height = max(run.height, word.height)
    reach = height * (3 if _MARKER.fullmatch(run.text) else gap)
    level = run.top < word.middle < run.bottom
    return level and -height < word.left - run.right < reach


def _patched(runs: list[Box]) -> list[Box]:
    """Put back words that were drawn apart from their line, as later edits often are."""
    order = {(run.left, run.top): at for at, run in enumerate(runs)}
    patched: list[tuple[int, Box]] = []
    for level in _groups(runs, lambda run: (run.middle, run.middle + _LEVEL)):
        for run in sorted(level, key=lambda run: run.left):
            at = order[run.left, run.top]
            if patched and _follows(patched[-1][1], run, _WORD_GAP):
                earlier, start = patched.pop()
                at, run = min(at, earlier), _union(start, run, " ")
            patched.append((at, run))
    return [run for _at, run in sorted(patched, key=lambda pair: pair[0])]


def _set_in_columns(runs: list[Box], width: float) -> bool:
    """Columns of prose are drawn in order, and would be spoilt by being read as a table."""
    narrow = [r for r in runs if len(r.text) >= _PROSE_LINE and r.right - r.left < width / 2]
    return sum(len(run.text) for run in narrow) > 0.6 * sum(len(run.text) for run in runs)


def _cells(runs: list[Box], rules: Sequence[Box]) -> list[Box]:
    """Join lines that were drawn one after another, each close beneath the last."""
    cells = runs[:1]
    for above, run in pairwise(runs):
        close = 0.5 * run.height < run.bottom - above.bottom < _LINE_PITCH * run.height
        ruled = any(above.middle < r.top < run.middle and r.shares_column(run) for r in rules)
        if close and run.shares_column(above) and not ruled:
            cells[-1] = _union(cells[-1], run, "\n")
        else:
            cells.append(run)
    return cells


def _union(first: Box, second: Box, joint: str) -> Box:
    return Box(
        first.text + joint + second.text,
        min(first.left, second.left),
        min(first.top, second.top),
        max(first.right, second.right),
        max(first.bottom, second.bottom),
    )


def _bands(cells: list[Box], rules: Sequence[Box]) -> list[list[Box]]:
    """Group cells that stand side by side, from the top down."""

    def reach(cell: Box) -> tuple[float, float]:
        margin = _OVERLAP * cell.height / (cell.text.count("\n") + 1)
        ruled = _between_rules(cell, rules, cells)
        return ruled.top + margin, ruled.bottom - margin

    return _groups(cells, reach)


def _between_rules(cell: Box, rules: Sequence[Box], cells: list[Box]) -> Box:
    """A cell that is alone between two rules reaches to both, and so spans the rows beside it."""
    heights = [r.top for r in rules if r.left < (cell.left + cell.right) / 2 < r.right]
    top = max((height for height in heights if height < cell.middle), default=None)
    bottom = min((height for height in heights if height > cell.middle), default=None)
    if top is None or bottom is None:
        return cell
    crowded = any(
        top < other.middle < bottom
        for other in cells
        if other is not cell and other.shares_column(cell)
    )
    return cell if crowded else replace(cell, top=top, bottom=bottom)


def _groups(cells: list[Box], reach: Callable[[Box], tuple[float, float]]) -> list[list[Box]]:
    groups: list[list[Box]] = []
    furthest = float("-inf")
    for (start, end), cell in sorted(((reach(c), c) for c in cells), key=lambda pair: pair[0]):
        if start > furthest or not groups:
            groups.append([])
        groups[-1].append(cell)
        furthest = max(furthest, end)
    return groups


def _read(band: list[Box], rules: Sequence[Box]) -> list[str]:
    first, *others = _groups(band, lambda cell: (cell.left, cell.right))
    if not others:
        return _lines(first)
    beside = [cell for column in others for cell in column]
    rows = _bands(beside, rules)
    if len(rows) == 1 or len(others) == 1:
        return ["\t".join(" ".join(_lines(column)) for column in [first, *others])]
    return [" ".join(_lines(first)), *(f"\t{line}" for row in rows for line in _read(row, rules))]


def _lines(column: list[Box]) -> list[str]:
    texts = (
        " ".join(cell.text for cell in sorted(level, key=lambda cell: cell.left))
        for level in _groups(column, lambda cell: (cell.top, cell.top + _LEVEL))
    )
    return [line for text in texts for line in text.split("\n")]
