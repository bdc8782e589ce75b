"""`payan monitor` from a file to stored alerts, beside a plain read of the same file."""

import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from benchmarks.processes import PAYAN
from benchmarks.timing import duration, print_machine
from benchmarks.workload import scratch_home

_PLAIN_READ = (
    "import csv, gzip, sys; print(sum(1 for _ in csv.reader(gzip.open(sys.argv[1], 'rt'))))"
)
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


class Measured(NamedTuple):
    seconds: float
    peak_bytes: int
    output: bytes

    def __str__(self) -> str:
        return f"{duration(self.seconds)} | {self.peak_bytes / 1e6:,.0f} MB"


def main(
    tide: Annotated[Path, typer.Argument(help="Tide's transactions, as gzipped CSV.")],
    times: Annotated[int, typer.Option(help="How many copies the larger file holds.")] = 10,
    rows: Annotated[int | None, typer.Option(help="Use only the first rows, for a trial.")] = None,
) -> None:
    """Each size gets an empty data folder, so its time includes start-up and the embedder."""
    print_machine()
    print(
        "\n| Rows | Plain read | Its peak | To stored alerts | Its peak | Ratio | Growth | Alerts |"
    )
    print("|---:" * 8 + "|")
    seconds = []
    for copies in (1, times):
        with scratch_home() as home:
            path = home / "transactions.csv.gz"
            written = write_copies(tide, path, copies, rows)
            # So short a time is at the mercy of one hiccup, so this is the median of three.
            read = [sys.executable, "-c", _PLAIN_READ, str(path)]
            plain = sorted(measure(read) for _ in range(3))[1]
            monitor = measure([*PAYAN, "monitor", str(path), "--json"])
        run = json.loads(monitor.output)["run"]
        assert run["transactions"] == written, "rows that were skipped would cost no time"
        assert not run["errors"], run["errors"]
        seconds.append(monitor.seconds)
        ratios = f"{monitor.seconds / plain.seconds:.1f}× | {monitor.seconds / seconds[0]:.1f}×"
        print(f"| {written:,} | {plain} | {monitor} | {ratios} | {run['new_alerts']:,} |")


def write_copies(source: Path, target: Path, copies: int, rows: int | None) -> int:
    """Each copy has ids and accounts of its own, so that it holds the same schemes afresh."""
    written = 0
    with gzip.open(target, "wt", newline="", compresslevel=1) as output:
        writer = csv.writer(output)
        for copy in range(copies):
            with gzip.open(source, "rt", newline="") as text:
                reader = csv.reader(text)
                header = next(reader)
                renamed = [name.endswith(("_id", "_account")) for name in header]
                if copy == 0:
                    writer.writerow(header)
                for row in islice(reader, rows):
                    writer.writerow(
                        f"{cell}-{copy}" if own and cell else cell
                        for cell, own in zip(row, renamed, strict=True)
                    )
                    written += 1
    return written


def measure(command: Sequence[str]) -> Measured:
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL) as process:
            _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        assert status == 0, f"{command} failed"
        output.seek(0)
        return Measured(seconds, usage.ru_maxrss * _PEAK_UNIT, output.read())


if __name__ == "__main__":
    typer.run(main)
