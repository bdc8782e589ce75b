"""Answers a second for many API clients at once, beside one client alone."""

from itertools import islice

import typer

from benchmarks.clients import Run, ask_all
from benchmarks.processes import payan_server
from benchmarks.timing import duration, print_machine
from benchmarks.workload import fresh_needs, mixed_requests, scratch_home

_NEED_SHARES = {"none": 0.0, "half": 0.5, "all": 1.0}


def main(clients: int = 50, requests: int = 2000) -> None:
    """The lone client sends a quarter as many requests. Any error fails the command."""
    print_machine()
    needs, runs = fresh_needs(), []
    with scratch_home(), payan_server() as server:
        ask_all(server, islice(mixed_requests(needs=needs), requests // 4), clients)
        print("\n| New needs | Clients | Answers/s | Median | p95 | Server CPU | Found | Errors |")
        print("|---" + "|---:" * 7 + "|")
        for name, share in _NEED_SHARES.items():
            workload = mixed_requests(share, needs)
            for at_once, count in ((1, requests // 4), (clients, requests)):
                runs.append(ask_all(server, islice(workload, count), at_once))
                print(f"| {name} | {at_once} | {figures(runs[-1])} |", flush=True)
    if errors := [dict(run.errors) for run in runs if run.errors]:
        raise SystemExit(f"Requests failed: {errors}")


def figures(run: Run) -> str:
    count = len(run.outcomes)
    return (
        f"{run.rate:.0f} | {duration(run.timings.median)} | {duration(run.timings.p95)} | "
        f"{run.server_cpu_seconds / count * 1000:.1f} ms | {run.found:,} of {count:,} | "
        f"{run.errors.total()}"
    )


if __name__ == "__main__":
    typer.run(main)
