"""Starts real programs on free loopback ports, and ends only those. The tests use it too."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

PAYAN = [sys.executable, "-c", "from payan.cli import main; main()"]
PATIENCE_SECONDS = 600


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)


@dataclass
class Server:
    url: str
    process: subprocess.Popen[bytes]
    log: Path
    client: httpx.Client

    def get(self, path: str, **options: Any) -> httpx.Response:
        return self.client.get(self.url + path, **options)

    def post(self, path: str, **options: Any) -> httpx.Response:
        return self.client.post(self.url + path, **options)

    def wait_for(
        self, path: str, ready: Callable[[httpx.Response], bool] = lambda reply: reply.is_success
    ) -> None:
        def answers() -> bool:
            assert self.process.poll() is None, self.log.read_text()
            try:
                return ready(self.get(path))
            except httpx.TransportError:
                return False

        wait_until(answers, self.url + path)

    def wait_until_warm(self) -> None:
        """For Payan: until its health check has left `starting`."""
        self.wait_for("/api/health", lambda reply: reply.json()["status"] != "starting")


@contextmanager
def running(command: Sequence[str], port: int, **env: object) -> Iterator[Server]:
    """Run a server from an empty folder, with these variables added to the environment."""
    # A connection a request, so that one request's failure cannot spoil the next.
    no_reuse = httpx.Limits(max_keepalive_connections=0)
    with (
        tempfile.TemporaryDirectory() as folder,
        httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS, limits=no_reuse) as client,
    ):
        log = Path(folder) / "server.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | {name: str(value) for name, value in env.items()},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            yield Server(f"http://127.0.0.1:{port}", process, log, client)
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


@contextmanager
def starting_payan(payan: Sequence[str] = PAYAN, /, **env: object) -> Iterator[Server]:
    """`payan serve`, from the moment of its launch."""
    port = free_port()
    with running([*payan, "serve", "--port", str(port)], port, **env) as server:
        yield server


@contextmanager
def payan_server(payan: Sequence[str] = PAYAN, /, **env: object) -> Iterator[Server]:
    """`payan serve`, once it has warmed up."""
    with starting_payan(payan, **env) as server:
        server.wait_until_warm()
        yield server
