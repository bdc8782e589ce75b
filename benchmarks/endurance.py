"""The server's memory through a long run of requests, beside its memory before the first."""

from itertools import islice
from statistics import linear_regression

import typer

from benchmarks.clients import ask_all
from benchmarks.memory import peak_memory, resident_bytes
from benchmarks.processes import payan_server
from benchmarks.timing import print_figures, print_machine
from benchmarks.workload import mixed_requests, scratch_home

_READINGS = 10


def main(requests: int = 10_000, clients: int = 50) -> None:
    """Bounded caches fill early, so a leak shows as a slope over the second half."""
    print_machine()
    workload, step = mixed_requests(), max(1, requests // _READINGS)
    sent = [step * reading for reading in range(_READINGS + 1)]
    with scratch_home():
        # Building the indexes frees memory that would hide a leak, so another server does that.
        with payan_server():
            pass
        with payan_server() as server:
            sizes = []
            print("\n| Requests | Resident | Growth |\n|---:|---:|---:|")
            for count in sent:
                if count and (errors := ask_all(server, islice(workload, step), clients).errors):
                    raise SystemExit(f"Requests failed: {dict(errors)}")
                sizes.append(resident_bytes(server) / 1e6)
                print(f"| {count:,} | {sizes[-1]:.1f} MB | {sizes[-1] - sizes[0]:+.1f} MB |")
            peak = peak_memory(server)
    half = _READINGS // 2
    slope = linear_regression(sent[half:], sizes[half:]).slope
    print_figures([("Second half", f"{slope * 1000:+.2f} MB a thousand requests"), ("Peak", peak)])


if __name__ == "__main__":
    typer.run(main)
