"""The server's processor time for an answer with a new need, beside the first release's."""

import io
import statistics
import subprocess
import tarfile
from collections import defaultdict
from itertools import islice
from pathlib import Path

import typer

from benchmarks.clients import ask_all
from benchmarks.processes import payan_server
from benchmarks.timing import print_machine
from benchmarks.workload import mixed_requests, scratch_home
from payan import ROOT

_NOW = "This checkout"


def main(commit: str = "48b1596", rounds: int = 7, requests: int = 100) -> None:
    """Both servers get the same requests from one client, a round each in turn."""
    print_machine()
    costs: dict[str, list[float]] = defaultdict(list)
    workload = mixed_requests(need_share=1)
    with (
        scratch_home() as home,
        payan_server(PYTHONPATH=unpack(commit, home / "code"), PAYAN_HOME=home / "data") as then,
        payan_server() as now,
    ):
        for _ in range(rounds + 1):
            batch = list(islice(workload, requests))
            for name, server in ((commit, then), (_NOW, now)):
                run = ask_all(server, batch, clients=1)
                assert not run.errors, run.errors
                costs[name].append(run.server_cpu_seconds / requests)
    medians = {name: statistics.median(after) for name, (_warm_up, *after) in costs.items()}
    print("\n| | An answer, median of the rounds | Ratio |\n|---|---|---|")
    for name, median in medians.items():
        print(f"| {name} | {median * 1000:.1f} ms | {median / medians[commit]:.2f} |")


def unpack(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


if __name__ == "__main__":
    typer.run(main)
