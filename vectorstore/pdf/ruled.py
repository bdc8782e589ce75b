"""Finds the tables that a page's rules enclose."""

from collections.abc import Iterator, Sequence

from vectorstore.pdf.geometry import Box, Rule, Rules, Word, lines_of
from vectorstore.pdf.grids import REACH, Grid, extent_of, grid_of

_MOST_RULES = 400
_LINES_OF_PROSE = 12


def ruled_grids(words: Sequence[Word], rules: Rules, page: Box) -> list[Grid]:
    across = [rule for rule in rules.across if rule.end - rule.start > 3 * REACH]
    down = [rule for rule in rules.down if not _frames(rule, page)]
    if max(len(across), len(down)) > _MOST_RULES:
        return []
    down = [rule for rule in down if not _runs_through_text(rule, words)]
    grids: list[Grid] = []
    networks = sorted(
        _networks(across, down), key=lambda n: -extent_of(n).width * extent_of(n).height
    )
    while networks:
        outer = networks.pop(0)
        box = extent_of(outer)
        inside = [word for word in words if box.holds(word)]
        grid = grid_of(inside, outer)
        if grid is None or _is_page_layout(grid):
            continue
        if nested := [network for network in networks if box.holds(extent_of(network))]:
            networks = [network for network in networks if network not in nested]
            for network in nested:
                outer.across.extend(network.across)
                outer.down.extend(network.down)
            grid = grid_of(inside, outer) or grid
        grids.append(grid)
        words = [word for word in words if not box.holds(word)]
    return [grid for grid in grids if not _is_stripe(grid, grids, words)]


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
        across.start - REACH <= down.at <= across.end + REACH
        and down.start - REACH <= across.at <= down.end + REACH
    )


def _is_page_layout(grid: Grid) -> bool:
    """Columns of prose with a rule between them."""
    shared = [set(row) for row in grid.rows if len(set(row)) > 1]
    return len(shared) == 1 and all(
        cell.width > 150 and len(lines_of(cell.words)) > _LINES_OF_PROSE for cell in shared[0]
    )


def _is_stripe(grid: Grid, grids: list[Grid], loose: Sequence[Word]) -> bool:
    """One shaded row of a table whose other rows have no borders. Alignment finds those."""
    for other in grids:
        single = other is not grid and len(grid.rows) + len(other.rows) <= 3
        if single and abs(other.left - grid.left) + abs(other.right - grid.right) < REACH:
            top, bottom = min(grid.bottom, other.bottom), max(grid.top, other.top)
            between = [word for word in loose if top < word.middle < bottom]
            borders = [column.left for column in grid.columns[1:]]
            if any(word.left > borders[0] for word in between) and not any(
                word.left < border < word.right for word in between for border in borders
            ):
                return True
    return False
