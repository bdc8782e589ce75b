"""A linear program that is solved again in a few steps after a small change.

One answer needs hundreds of near-identical solutions. SciPy's solvers start afresh for each, which
takes seconds in all, so this is the dual simplex method on a dense tableau. Every variable has two
finite bounds. Any basis is therefore a valid start, and `value` only falls towards the optimum.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Self

import numpy as np
from numpy.typing import NDArray

from agents.wallet.year.pricing import Monthly
from agents.wallet.year.program import Block

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_SMALLEST_PIVOT = 1e-9
_TIE_BREAK = 1e-11
"""Prefers earlier cards among equals, which also keeps the method from going round in circles."""
_MOST_PIVOTS = 10_000


@dataclass
class Simplex:
    """Each row of `tableau`, times `values`, is 0. The first variables are the lines' totals."""

    lines: dict[str, int]
    tolerance: float
    tableau: Floats
    basis: Indices
    gains: Floats
    """What one more of each variable adds, once the basic ones have made room for it."""
    values: Floats
    low: Floats
    high: Floats
    moves: Floats
    """1 for a variable that can rise from its bound, -1 for one that can fall, and otherwise 0."""
    switches: Indices
    blocks: tuple[tuple[Block, int], ...] = ()
    """Each with its first variable."""

    @classmethod
    def of(cls, monthly: Monthly) -> Self:
        """With no card yet to take the spend."""
        totals, count = np.array([*map(float, monthly.values())]), len(monthly)
        return cls(
            lines={line: index for index, line in enumerate(monthly)},
            tolerance=1e-7 + 1e-13 * totals.sum(),
            tableau=np.eye(count),
            basis=np.arange(count),
            gains=np.zeros(count),
            values=np.zeros(count),
            low=totals,
            high=totals.copy(),
            moves=np.zeros(count),
            switches=np.arange(0),
        )

    @property
    def value(self) -> float:
        """No solution is worth more."""
        return float(self.gains @ self.values)

    def shares(self) -> list[dict[str, float]]:
        """Each card's spend, by line."""
        values = self.values.tolist()
        return [
            {line: values[start + column] for line, column in block.lines.items()}
            for block, start in self.blocks
        ]

    def with_card(self, block: Block) -> Self:
        """The block's columns follow the present variables, and then one for each of its rows."""
        height, start = self.tableau.shape
        count, rows = len(block.gains), len(block.rows)
        most, weights = np.array(block.most), _weights(block)
        spends = np.array([*block.lines.values()], dtype=np.intp)
        totals = [self.lines[line] for line in block.lines]

        tableau = np.zeros((height + rows, start + count + rows))
        tableau[:height, :start] = self.tableau
        tableau[:height, start + spends] = -self.tableau[:, totals]
        tableau[height:, start:] = np.hstack([-weights, np.eye(rows)])
        gains = block.gains - _TIE_BREAK * np.sqrt(np.arange(start, start + count))
        gains[spends] -= self.gains[totals]
        taken = most * (gains > 0)
        values = np.concatenate([self.values, taken, weights @ taken])
        values[self.basis] -= tableau[:height, start : start + count] @ taken
        limits = [row.most for row in block.rows]
        return replace(
            self,
            tableau=tableau,
            basis=np.concatenate([self.basis, start + count + np.arange(rows)]),
            gains=np.concatenate([self.gains, gains, np.zeros(rows)]),
            values=values,
            low=np.concatenate([self.low, np.zeros(count), np.minimum(weights, 0) @ most]),
            high=np.concatenate([self.high, most, limits]),
            moves=np.concatenate([self.moves, np.where(gains > 0, -1, 1), np.zeros(rows)]),
            switches=np.concatenate([self.switches, start + np.array(block.switches, np.intp)]),
            blocks=(*self.blocks, (block, start)),
        )

    def without_card(self, card: int) -> Self:
        block, start = self.blocks[card]
        return self.fixing(dict.fromkeys(range(start, start + len(block.gains)), 0))

    def fixing(self, settings: Mapping[int, float]) -> Self:
        """A copy, in which these variables keep these values."""
        fixed = replace(
            self,
            tableau=self.tableau.copy(),
            basis=self.basis.copy(),
            gains=self.gains.copy(),
            values=self.values.copy(),
            low=self.low.copy(),
            high=self.high.copy(),
            moves=self.moves.copy(),
        )
        for variable, value in settings.items():
            if fixed.moves[variable] and (change := value - fixed.values[variable]):
                fixed._move(variable, change)
            fixed.low[variable] = fixed.high[variable] = value
            fixed.moves[variable] = 0
        return fixed

    def solve(self, to_beat: float = -inf) -> bool:
        """In place. False as soon as it is clear that no solution is worth more than `to_beat`."""
        for _pivot in range(_MOST_PIVOTS):
            if self.value <= to_beat:
                return False
            errors = np.maximum(self.values - self.high, self.low - self.values)[self.basis]
            row = int(errors.argmax())
            if errors[row] <= self.tolerance:
                return True
            if not self._bring_within_bounds(row, errors[row]):
                return False
        raise ArithmeticError("The simplex method did not converge.")

    def _bring_within_bounds(self, row: int, error: float) -> bool:
        """Move the cheapest variables that help. The one that finishes the job enters the basis."""
        leaving = self.basis[row]
        side = 1 if self.values[leaving] > self.high[leaving] else -1
        effects = side * self.tableau[row] * self.moves
        (helpers,) = (effects > _SMALLEST_PIVOT).nonzero()
        costs = np.abs(self.gains[helpers]) / effects[helpers]
        for variable in helpers[costs.argsort(kind="stable")].tolist():
            span = self.high[variable] - self.low[variable]
            if effects[variable] * span >= error - self.tolerance:
                self._move(variable, self.moves[variable] * error / effects[variable])
                self._pivot(row, variable)
                self.moves[leaving] = -side if self.low[leaving] < self.high[leaving] else 0
                return True
            self._move(variable, self.moves[variable] * span)
            self.moves[variable] *= -1
            error -= effects[variable] * span
        return False

    def _move(self, variable: int, change: float) -> None:
        self.values[variable] += change
        self.values[self.basis] -= change * self.tableau[:, variable]

    def _pivot(self, row: int, entering: int) -> None:
        column = self.tableau[:, entering]
        unit = self.tableau[row] / column[row]
        (touched,) = column.nonzero()
        self.tableau[touched] -= column[touched, None] * unit
        self.tableau[row] = unit
        self.gains -= self.gains[entering] * unit
        self.basis[row] = entering
        self.moves[entering] = 0


def _weights(block: Block) -> Floats:
    weights = np.zeros((len(block.rows), len(block.gains)))
    for index, row in enumerate(block.rows):
        for column, weight in row.weights.items():
            weights[index, column] = weight
    return weights
