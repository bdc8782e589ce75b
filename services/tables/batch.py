"""Consecutive rows of a table, held a column at a time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from services.tables.errors import RowFault
from services.tables.header import Row


class Batch(NamedTuple):
    numbers: Sequence[int]
    """Of the rows that have cells."""
    columns: Sequence[Sequence[str]]
    faults: list[RowFault]


def batch_of(rows: Iterable[Row | RowFault], positions: Sequence[int]) -> Batch | None:
    """The cells at these positions, or None if there are no rows."""
    numbers, picked, faults = [], [], []
    for row in rows:
        if isinstance(row, RowFault):
            faults.append(row)
        else:
            numbers.append(row.number)
            picked.append([row.cells[position] for position in positions])
    columns = list(zip(*picked, strict=True)) if picked else [()] * len(positions)
    return Batch(numbers, columns, faults) if numbers or faults else None
