"""The cells that rules make of some words, merged ones included."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, product
from statistics import fmean

from vectorstore.pdf.geometry import Box, Rule, Rules, Word, bounds, lines_of, overlapping
from vectorstore.pdf.paragraphs import Paragraph, paragraphs_of

CELL_GAP = 0.85
"""Words this many font sizes apart may be in different cells."""
REACH = 3.5
"""Rules that come within this many points of each other meet."""
_MOST_POSITIONS = 10_000


@dataclass(slots=True, eq=False)
class Cell(Box):
    words: list[Word]

    def items(self) -> list[Paragraph]:
        lines = lines_of(self.words)
        padding = min((min(x.left - self.left, self.right - x.right) for x in lines), default=0)
        inset = min(max(padding, 0), 6)
        inside = Box(self.left + inset, self.top, self.right - inset, self.bottom)
        return paragraphs_of(lines, inside, in_cell=True)


@dataclass(slots=True, eq=False)
class Grid(Box):
    rows: list[list[Cell]]
    """A merged cell stands in each position that it covers."""
    columns: list[Box]

    @property
    def words(self) -> list[Word]:
        cells = dict.fromkeys(cell for row in self.rows for cell in row)
        return [word for cell in cells for word in cell.words]


def grid_of(words: Sequence[Word], rules: Rules) -> Grid | None:
    """The table that these rules make of these words, if it has two columns or more."""
    box = extent_of(rules)
    xs = _positions([box.left, box.right, *(rule.at for rule in rules.down)])
    ys = _positions([box.top, box.bottom, *(rule.at for rule in rules.across)])
    if len(xs) < 3 or len(ys) < 2 or len(xs) * len(ys) > _MOST_POSITIONS:
        return None
    rows = _cells(xs, ys, rules, words)
    cells = {cell for row in rows for cell in row}
    if implied := [rule for cell in cells for rule in _implied_rules(cell, xs)]:
        rows = _cells(xs, ys, Rules(rules.across, rules.down + implied), words)
    rows = _distinct_rows(rows)
    kept = _distinct_columns(rows, xs)
    rows = [[row[at] for at in kept] for row in rows]
    if len(kept) < 2:
        return None
    columns = [Box(xs[at], box.top, xs[at + 1], box.bottom) for at in kept]
    return Grid(box.left, box.top, box.right, box.bottom, rows, columns)


def extent_of(rules: Rules) -> Box:
    boxes = [Box(rule.start, rule.at, rule.end, rule.at) for rule in rules.across]
    return Box(*bounds(boxes + [Box(r.at, r.start, r.at, r.end) for r in rules.down]))


def _positions(places: list[float]) -> list[float]:
    return [fmean(near) for near in overlapping(places, lambda at: (at, at + REACH))]


def _slot(positions: list[float], at: float) -> int:
    return min(max(bisect(positions, at), 1), len(positions) - 1) - 1


def _walls(rules: list[Rule], at: list[float], along: list[float]) -> set[tuple[int, int]]:
    """Each position that has a rule, paired with each slot that the rule runs along."""
    return {
        (nearest, slot)
        for rule in rules
        for nearest in [min(range(len(at)), key=lambda index: abs(at[index] - rule.at))]
        for slot, (start, end) in enumerate(pairwise(along))
        if min(rule.end + REACH, end) - max(rule.start - REACH, start) > 0.7 * (end - start)
    }


def _cells(
    xs: list[float], ys: list[float], rules: Rules, words: Sequence[Word]
) -> list[list[Cell]]:
    """Flood from each position until rules stop it."""
    above, before = _walls(rules.across, ys, xs), _walls(rules.down, xs, ys)
    rows, columns = range(len(ys) - 1), range(len(xs) - 1)
    cells: dict[tuple[int, int], Cell] = {}
    for start in product(rows, columns):
        if start in cells:
            continue
        flooded = [start]
        reached = {start}
        for y, x in flooded:
            for place, walled in [
                ((y, x + 1), (x + 1, y) in before),
                ((y, x - 1), (x, y) in before),
                ((y + 1, x), (y + 1, x) in above),
                ((y - 1, x), (y, x) in above),
            ]:
                if not walled and place not in reached and place[0] in rows and place[1] in columns:
                    reached.add(place)
                    flooded.append(place)
        for down, across in _rectangles(flooded):
            cell = Cell(xs[across[0]], ys[down[0]], xs[across[-1] + 1], ys[down[-1] + 1], [])
            cells.update(dict.fromkeys(product(down, across), cell))
    for word in words:
        cells[_slot(ys, word.middle), _slot(xs, word.centre)].words.append(word)
    return [[cells[y, x] for x in columns] for y in rows]


def _rectangles(places: list[tuple[int, int]]) -> Iterator[tuple[list[int], list[int]]]:
    """The rows and columns of each part of an area. One around a nested table has several."""
    strips = [(y, [x for _, x in row]) for y, row in groupby(sorted(places), lambda at: at[0])]
    for columns, alike in groupby(strips, lambda strip: strip[1]):
        rows = [y for y, _ in alike]
        for neighbours in overlapping(columns, lambda x: (x, x + 1)):
            yield rows, neighbours


def _implied_rules(cell: Cell, xs: list[float]) -> Iterator[Rule]:
    """Borders that are not drawn through a row, though its text keeps to either side of them."""
    for x in xs[bisect(xs, cell.left) : bisect(xs, cell.right) - 1]:
        gaps = [
            (after.left - before.right) / line.size
            for line in lines_of(cell.words)
            for before, after in pairwise(line.words)
            if before.centre < x <= after.centre
        ]
        crossed = any(word.left + 1 < x < word.right - 1 for word in cell.words)
        if gaps and min(gaps) > CELL_GAP and not crossed:
            yield Rule(x, cell.top, cell.bottom)


def _distinct_rows(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Without the slivers that double borders and uneven rules leave."""
    kept: list[list[Cell]] = []
    for row in rows:
        worded = {cell for cell in row if cell.words}
        if worded <= set(kept[-1] if kept else ()):
            continue
        if kept and {cell for cell in kept[-1] if cell.words} <= worded:
            kept.pop()
        kept.append(row)
    return kept


def _distinct_columns(rows: list[list[Cell]], xs: list[float]) -> list[int]:
    """The fewest columns that show every cell, and any wide empty one that comes first."""
    kept = list(range(len(xs) - 1))
    for at in sorted(kept, key=lambda at: xs[at + 1] - xs[at]):
        others = [other for other in kept if other != at]
        if not any(row[at].words for row in rows) and xs[at + 1] - xs[at] > 40 and at == 0:
            continue
        if all(not row[at].words or any(row[o] is row[at] for o in others) for row in rows):
            kept = others
    return kept
