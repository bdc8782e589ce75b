"""Starts real programs on free loopback ports, and ends only those."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

PAYAN = [sys.executable, "-c", "from payan.cli import main; main()"]
PATIENCE_SECONDS = 300


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def require_program(*names):
    """The first of these on PATH. With none, skip on a user's machine and fail in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, timeout=PATIENCE_SECONDS, **options)

    def post(self, path, **options):
        return httpx.post(self.url + path, trust_env=False, timeout=PATIENCE_SECONDS, **options)

    def wait_for(self, path, ready=lambda reply: reply.is_success):
        def answers():
            assert self.process.poll() is None, self.log.read_text()
            try:
                return ready(self.get(path))
            except httpx.TransportError:
                return False

        wait_until(answers, self.url + path)


@contextmanager
def running(command, port, **env):
    """Run a server from an empty folder, with these variables added to the environment."""
    with tempfile.TemporaryDirectory() as folder:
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
            yield Server(f"http://127.0.0.1:{port}", process, log)
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


@contextmanager
def payan_server(**env):
    """`payan serve`, once its health check has left `starting`."""
    port = free_port()
    with running([*PAYAN, "serve", "--port", str(port)], port, **env) as server:
        server.wait_for("/api/health", lambda reply: reply.json()["status"] != "starting")
        yield server
