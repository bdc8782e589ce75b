"""Chooses which goals and steps to reach, by branch and bound."""

from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf

from agents.wallet.year.simplex import Simplex

MOST_BRANCHES = 1000
"""Bounds the work. Unlike a time limit, it gives the same answer on every machine."""
_WORTH_FINDING = 0.005


@dataclass(frozen=True)
class Solution:
    best: Simplex | None
    """None when nothing was found that beats the given value."""
    is_proven: bool
    """False when the search stopped early, so that a better one may exist."""


def solve(program: Simplex, to_beat: float = -inf) -> Solution:
    """Each dive starts from the most promising branch left, and follows the likelier choice."""
    best, branches = None, 0
    waiting: list[tuple[float, int, Simplex, dict[int, float]]] = [(-inf, 0, program, {})]
    while waiting and -waiting[0][0] > to_beat:
        if branches >= MOST_BRANCHES and to_beat > -inf:
            return Solution(best, is_proven=False)
        _bound, _order, node, choice = heappop(waiting)
        while (node := node.fixing(choice)).solve(to_beat):
            if (switch := _undecided(node)) is None:
                best, to_beat = node, node.value + _WORTH_FINDING
                break
            full = node.high[switch]
            likelier = full if node.values[switch] >= full / 2 else 0
            branches += 1
            heappush(waiting, (-node.value, branches, node, {switch: full - likelier}))
            choice = {switch: likelier}
    return Solution(best, is_proven=True)


def _undecided(node: Simplex) -> int | None:
    """Of the switches that are neither empty nor full, the one that takes most spend."""
    values, sizes = node.values[node.switches], node.high[node.switches]
    partly = (values > node.tolerance) & (values < sizes - node.tolerance)
    return int(node.switches[(sizes * partly).argmax()]) if partly.any() else None
