"""The finder while the same server imports and monitors a large file, beside the finder alone."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from benchmarks.clients import ask_all
from benchmarks.monitor import write_copies
from benchmarks.processes import Server, payan_server
from benchmarks.timing import duration, print_machine
from benchmarks.workload import Request, mixed_requests, scratch_home

_PAUSE_SECONDS = 0.05


def main(
    tide: Annotated[Path, typer.Argument(help="Tide's transactions, as gzipped CSV.")],
    times: Annotated[int, typer.Option(help="How many copies the upload holds.")] = 2,
    rows: Annotated[int | None, typer.Option(help="Use only the first rows, for a trial.")] = None,
    idle_seconds: float = 10,
) -> None:
    print_machine()
    with scratch_home() as home, payan_server() as server:
        path = home / "transactions.csv.gz"
        written = write_copies(tide, path, times, rows)
        meanwhile = partial(ask_during, server, mixed_requests())
        print(
            "\n| Meanwhile | Lasts | Answers | Median | p95 | Slowest |\n|---" + "|---:" * 5 + "|"
        )
        meanwhile("Nothing", lambda: time.sleep(idle_seconds))
        receipt = meanwhile(f"Importing {written:,} rows", lambda: ingest(server, path))
        assert receipt["accepted"] == written, "rows that were skipped would cost no time"
        run = meanwhile("Monitoring them", lambda: monitor(server, receipt["ingest_job_id"]))
        assert run["transactions"] == written
        assert not run["errors"], run["errors"]
        print(f"\nThe run filed {run['new_alerts']:,} alerts, and no request to the finder failed.")


def ask_during(
    server: Server, workload: Iterator[Request], name: str, work: Callable[[], Any]
) -> Any:
    """Print the finder's times for as long as the work lasts, and return what the work does."""
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        run = ask_all(server, paced(workload, working), clients=1)
    if run.errors:
        raise SystemExit(f"Requests failed: {dict(run.errors)}")
    timings = run.timings
    waits = " | ".join(map(duration, (timings.median, timings.p95, max(timings.seconds))))
    print(f"| {name} | {duration(run.seconds)} | {len(run.outcomes):,} | {waits} |", flush=True)
    return working.result()


def paced(workload: Iterator[Request], until: Future[Any]) -> Iterator[Request]:
    """The pause is short, so that no freeze can fall between two requests unseen."""
    for request in workload:
        yield request
        if until.done():
            return
        time.sleep(_PAUSE_SECONDS)


def ingest(server: Server, path: Path) -> Any:
    with path.open("rb") as file:
        reply = server.post("/api/aml/transactions/ingest", files={"file": file})
    return reply.raise_for_status().json()


def monitor(server: Server, job: str) -> Any:
    reply = server.post("/api/aml/monitor", json={"ingest_job_id": job, "stream": False})
    return reply.raise_for_status().json()


if __name__ == "__main__":
    typer.run(main)
