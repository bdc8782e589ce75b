"""Proposes how much of each line goes on each card."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from agents.wallet.year.pricing import Monthly
from agents.wallet.year.program import Block, Row


def solve(blocks: Sequence[Block], monthly: Monthly) -> list[dict[str, float]]:
    starts = np.cumsum([0, *(len(block.gains) for block in blocks)]).tolist()
    placed = list(zip(blocks, starts, strict=False))
    rows = [
        Row({s + b.lines[line]: 1 for b, s in placed if line in b.lines}, float(a), float(a))
        for line, a in monthly.items()
    ]
    rows += [
        Row({s + c: w for c, w in row.weights.items()}, row.low, row.high)
        for b, s in placed
        for row in b.rows
    ]
    cells = [(i, c, w) for i, row in enumerate(rows) for c, w in row.weights.items()]
    i, j, w = zip(*cells, strict=True)
    whole = np.zeros(starts[-1])
    whole[[s + c for b, s in placed for c in b.switches]] = 1
    found = milp(
        [-100 * gain for b in blocks for gain in b.gains],
        integrality=whole,
        bounds=Bounds(0, [most for b in blocks for most in b.most]),
        constraints=LinearConstraint(
            coo_array((w, (i, j)), shape=(len(rows), starts[-1])),
            [row.low for row in rows],
            [row.high for row in rows],
        ),
        options={"mip_rel_gap": 0},
    )
    return [{line: found.x[s + c] for line, c in b.lines.items()} for b, s in placed]
