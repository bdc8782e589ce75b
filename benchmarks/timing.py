"""Times calls, and prints figures beside the machine that gave them."""

import math
import os
import platform
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import psutil

Item = TypeVar("Item")


@dataclass
class Timings:
    seconds: list[float] = field(default_factory=list)

    @contextmanager
    def measure(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds.append(time.perf_counter() - started)

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def p95(self) -> float:
        """By nearest rank, so that of fewer than 20 timings it is the slowest."""
        return sorted(self.seconds)[math.ceil(0.95 * len(self.seconds)) - 1]

    def __str__(self) -> str:
        return f"median {duration(self.median)}, p95 {duration(self.p95)} (n={len(self.seconds)})"


def time_each(call: Callable[[Item], object], items: Iterable[Item]) -> Timings:
    timings = Timings()
    for item in items:
        with timings.measure():
            call(item)
    return timings


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def print_machine() -> None:
    """Call first: the load then shows whether anything else was running."""
    memory = psutil.virtual_memory().total / 2**30
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPUs, {memory:.0f} GiB, "
        f"Python {platform.python_version()}, load average {psutil.getloadavg()[0]:.2f}"
    )


def print_figures(rows: Sequence[tuple[str, object]]) -> None:
    width = max(len(label) for label, _ in rows)
    for label, figure in rows:
        print(f"{label:<{width}}  {figure}", flush=True)
