"""Finds the cells that a page's rules enclose, merged ones included."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, product
from statistics import fmean

from vectorstore.pdf.geometry import Box, Rule, Rules, Word, bounds, lines_of, overlapping
from vectorstore.pdf.paragraphs import Paragraph, paragraphs_of

CELL_GAP = 0.85
"""Words this many font sizes apart may be in different cells."""
_REACH = 3.5
"""Rules that come within this many points of each other meet."""
_MOST_RULES = 400
_MOST_POSITIONS = 10_000
_LINES_OF_PROSE = 12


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


def ruled_grids(words: Sequence[Word], rules: Rules, page: Box) -> list[Grid]:
    across = [rule for rule in rules.across if rule.end - rule.start > 3 * _REACH]
    down = [rule for rule in rules.down if not _frames(rule, page)]
    if max(len(across), len(down)) > _MOST_RULES:
        return []
    down = [rule for rule in down if not _runs_through_text(rule, words)]
    grids: list[Grid] = []
    networks = sorted(_networks(across, down), key=lambda n: -_box(n).width * _box(n).height)
    while networks:
        outer = networks.pop(0)
        box = _box(outer)
        inside = [word for word in words if box.holds(word)]
        grid = grid_of(inside, outer)
        if grid is None or _is_page_layout(grid):
            continue
        if nested := [network for network in networks if box.holds(_box(network))]:
            networks = [network for network in networks if network not in nested]
            for network in nested:
                outer.across.extend(network.across)
                outer.down.extend(network.down)
            grid = grid_of(inside, outer) or grid
        grids.append(grid)
        words = [word for word in words if not box.holds(word)]
    return [grid for grid in grids if not _is_stripe(grid, grids, words)]


def grid_of(words: Sequence[Word], rules: Rules) -> Grid | None:
    """The table that these rules make of these words, if it has two columns or more."""
    box = _box(rules)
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
    if not any(sum(bool(cell.words) for cell in set(row)) > 1 for row in rows) and (
        len(kept) < 2 or len(words) < _LINES_OF_PROSE
    ):
        return None
    columns = [Box(xs[at], box.top, xs[at + 1], box.bottom) for at in kept]
    return Grid(box.left, box.top, box.right, box.bottom, rows, columns)


def _frames(rule: Rule, page: Box) -> bool:
    at_edge = min(rule.at, page.width - rule.at) < 0.06 * page.width
    return at_edge and rule.end - rule.start > 0.8 * page.height


def _runs_through_text(rule: Rule, words: Sequence[Word]) -> bool:
    """Then it is part of a background, or hidden under something."""
    at, start, end = rule
    struck = [w for w in words if w.left + 3 < at < w.right - 3 and start < w.middle < end]
    return len(struck) > 1 and sum(word.height for word in struck) > (end - start) / 4


def _networks(across: list[Rule], down: list[Rule]) -> Iterator[Rules]:
    """The sets of rules that meet each other."""
    while down:
        network, fresh = Rules([], []), [down.pop()]
        while fresh:
            network.down.extend(fresh)
            met = {rule for rule in across if any(_meet(rule, other) for other in fresh)}
            across = [rule for rule in across if rule not in met]
            network.across.extend(met)
            fresh = [rule for rule in down if any(_meet(other, rule) for other in met)]
            down = [rule for rule in down if rule not in fresh]
        if network.across:
            yield network


def _meet(across: Rule, down: Rule) -> bool:
    return (
        across.start - _REACH <= down.at <= across.end + _REACH
        and down.start - _REACH <= across.at <= down.end + _REACH
    )


def _box(rules: Rules) -> Box:
    boxes = [Box(rule.start, rule.at, rule.end, rule.at) for rule in rules.across]
    return Box(*bounds(boxes + [Box(r.at, r.start, r.at, r.end) for r in rules.down]))


def _positions(places: list[float]) -> list[float]:
    return [fmean(near) for near in overlapping(places, lambda at: (at, at + _REACH))]


def _slot(positions: list[float], at: float) -> int:
    return min(max(bisect(positions, at), 1), len(positions) - 1) - 1


def _walls(rules: list[Rule], at: list[float], along: list[float]) -> set[tuple[int, int]]:
    """Each position that has a rule, paired with each slot that the rule runs along."""
    return {
        (nearest, slot)
        for rule in rules
        for nearest in [min(range(len(at)), key=lambda index: abs(at[index] - rule.at))]
        for slot, (start, end) in enumerate(pairwise(along))
        if min(rule.end + _REACH, end) - max(rule.start - _REACH, start) > 0.7 * (end - start)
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


def _is_page_layout(grid: Grid) -> bool:
    """Columns of prose with a rule between them."""
    shared = [set(row) for row in grid.rows if len(set(row)) > 1]
    return len(shared) == 1 and all(
        cell.width > 150 and len(lines_of(cell.words)) > _LINES_OF_PROSE for cell in shared[0]
    )


def _is_stripe(grid: Grid, grids: list[Grid], loose: Sequence[Word]) -> bool:
    """One shaded row of a table whose other rows have no borders. Alignment finds those."""
    for other in grids:
        single = other is not grid and len(grid.rows) == len(other.rows) == 1
        if single and abs(other.left - grid.left) + abs(other.right - grid.right) < _REACH:
            top, bottom = min(grid.bottom, other.bottom), max(grid.top, other.top)
            between = [word for word in loose if top < word.middle < bottom]
            borders = [column.left for column in grid.columns[1:]]
            if any(word.left > borders[0] for word in between) and not any(
                word.left < border < word.right for word in between for border in borders
            ):
                return True
    return False
