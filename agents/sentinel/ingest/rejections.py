"""The rows that an upload could not use, kept so that they can be put right."""

import gzip
import io
import json
import sys
from collections.abc import Sequence

from agents.sentinel.ingest.report import Rejected
from services import bounds
from services.safety.card_numbers import hide_card_numbers
from services.tables import write_csv


class Rejections:
    def __init__(self) -> None:
        self.rows: list[Rejected] = []
        self._packed = io.BytesIO()
        self._lines = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=1)

    def add(self, row: int, reason: str, cells: Sequence[str]) -> None:
        self.rows.append(Rejected(row, sys.intern(reason)))
        # In a row whose cells have shifted, a card number may be in any column.
        most = bounds.TRANSACTION_CELL_CHARS
        safe = [hide_card_numbers(cell[: 2 * most])[:most] for cell in cells]
        self._lines.write(json.dumps([row, reason, *safe]).encode() + b"\n")

    def packed(self) -> bytes:
        self._lines.close()
        return self._packed.getvalue()


def as_csv(fields: Sequence[str], packed: bytes) -> bytes:
    with gzip.open(io.BytesIO(packed)) as lines:
        return write_csv(["row", "reason", *fields], map(json.loads, lines))
