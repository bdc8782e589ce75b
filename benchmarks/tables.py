"""The table reader's speed on plain CSV, beside the csv module alone."""

import csv
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

import typer

from agents.sentinel.ingest.upload import BATCH_ROWS
from benchmarks.timing import print_figures, print_machine
from services.tables import Columns, Row, Table, survey


def main(rows: int = 2_000_000) -> None:
    print_machine()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "payments.csv"
        with path.open("w") as text:
            text.write("id,time,amount,currency,sender,receiver\n")
            text.writelines(
                f"T{n},2026-01-{n % 28 + 1:02}T09:30:00,{n / 100:.2f},INR,A{n % 997},B{n % 991}\n"
                for n in range(rows)
            )
        with path.open(newline="") as text, path.open("rb") as file:

            def table() -> Table:
                return Table(file, Columns(["time", "amount"]), max_bytes=path.stat().st_size)

            print_figures(
                [
                    ("csv.reader", _rate(lambda: csv.reader(text))),
                    ("Table", _rate(table)),
                    ("Table, in batches", _rate(lambda: _in_batches(table()))),
                    ("Table, surveyed and parsed", _rate(lambda: _parsed(table()))),
                ]
            )


def _in_batches(table: Table) -> Iterable[object]:
    batches = table.batches(BATCH_ROWS, range(len(table.headings)))
    return chain.from_iterable(batch.numbers for batch in batches)


def _parsed(table: Table) -> Iterable[object]:
    amounts, dates = survey(table, amounts=["amount"], dates=["time"])
    for row in table:
        if isinstance(row, Row):
            yield dates.parse_datetime(row.cells[1]), amounts.parse(row.cells[2])


def _rate(read: Callable[[], Iterable[object]]) -> str:
    start = time.process_time()
    count = sum(1 for _row in read())
    return f"{count / (time.process_time() - start):,.0f} rows a second of processor time"


if __name__ == "__main__":
    typer.run(main)
