"""API clients that cost little, since they share the cores with the server that they measure."""

import gzip
import json
import threading
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import psutil

from benchmarks.processes import PATIENCE_SECONDS, Server
from benchmarks.timing import Timings
from benchmarks.workload import Request

_HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
_FOUND, _NOTHING_FITS = "found", "nothing fits"


@dataclass
class Run:
    timings: Timings = field(default_factory=Timings)
    outcomes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    server_cpu_seconds: float = 0.0

    @property
    def found(self) -> int:
        return self.outcomes.count(_FOUND)

    @property
    def errors(self) -> Counter[str]:
        return Counter(o for o in self.outcomes if o not in (_FOUND, _NOTHING_FITS))

    @property
    def rate(self) -> float:
        """Answers a second. An error is no answer."""
        return (len(self.outcomes) - self.errors.total()) / self.seconds


def ask_all(server: Server, requests: Iterable[Request], clients: int) -> Run:
    """Each client keeps a connection, and sends the next request as soon as it has an answer."""
    run, waiting, lock = Run(), iter(requests), threading.Lock()

    def take() -> Request | None:
        with lock:
            return next(waiting, None)

    def client() -> None:
        address = urlsplit(server.url).netloc
        with closing(HTTPConnection(address, timeout=PATIENCE_SECONDS)) as connection:
            while request := take():
                with run.timings.measure():
                    run.outcomes.append(_ask(connection, request))

    started, cpu = time.perf_counter(), _cpu_seconds(server)
    with ThreadPoolExecutor(clients) as pool:
        for working in [pool.submit(client) for _ in range(clients)]:
            working.result()
    run.seconds = time.perf_counter() - started
    run.server_cpu_seconds = _cpu_seconds(server) - cpu
    return run


def _ask(connection: HTTPConnection, request: Request) -> str:
    try:
        connection.request("POST", "/benefits", json.dumps(request), _HEADERS)
        reply = connection.getresponse()
        body = reply.read()
        zipped = reply.getheader("Content-Encoding") == "gzip"
        return outcome(request, reply.status, gzip.decompress(body) if zipped else body)
    except (OSError, HTTPException, ValueError) as error:
        connection.close()
        return type(error).__name__


def outcome(request: Request, status: int, body: bytes) -> str:
    """An answer counts only if it is approved, and its trace shows this very request."""
    answer = json.loads(body)
    if status != 200 and answer.get("error_code") != "NO_BENEFITS_FOUND":
        return f"HTTP {status} {answer.get('error_code')}"
    understood = answer["trace"][0]["output"]
    echoed = ("user_context", "preferred_language", "location", "card_tier", "issuer", "need")
    if any(understood.get(name, "") != request.get(name, "") for name in echoed):
        return "another request's answer"
    if not answer["metadata"]["compliance_approved"]:
        return "not approved"
    return _FOUND if status == 200 else _NOTHING_FITS


def _cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system
