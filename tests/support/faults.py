"""Ways to break what a running server stands on, and the errands that show how it copes."""

import os
import signal
import stat
from contextlib import contextmanager
from decimal import Decimal
from uuid import uuid4

import psutil
import pytest

from agents.access.roles import Holder, Role
from agents.hub import Hub
from services.settings import Settings
from tests.support.guides import LOUNGE, MARKDOWN
from tests.support.monitoring import as_file
from tests.support.processes import PAYAN, free_port, require_program, running, wait_until

CARD = {"card_number": "4111-****-****-1111", "user_context": "student", "location": "Chennai"}


def bound_by_permissions(command):
    """Root ignores a file's mode, unless it gives up that capability."""
    if os.geteuid():
        return command
    return [require_program("setpriv"), "--bounding-set=-dac_override", *command]


def launch(**env):
    """`payan serve`, from the moment of its launch. Permissions bind it, whoever runs it."""
    port = free_port()
    command = bound_by_permissions([*PAYAN, "serve", "--port", str(port)])
    return running(command, port, **{"PAYAN_CHAT_RATE": "10000/minute"} | env)


@contextmanager
def read_only(folder):
    """Files that are already open stay writable, as they do for any process."""
    modes = {path: path.stat().st_mode for path in [folder, *folder.rglob("*")]}
    for path, mode in modes.items():
        path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    try:
        yield
    finally:
        for path, mode in modes.items():
            if path.exists():
                path.chmod(mode)


@contextmanager
def full_disk(server):
    """The server can write no byte to any file, open or new, even as root."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit a running process")
    pid = server.process.pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@contextmanager
def frozen(process):
    """Its port still takes connections, and nothing answers, as when a network drops packets."""
    process.send_signal(signal.SIGSTOP)
    family = [*psutil.Process(process.pid).children(), process]
    for member in family:
        member.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for member in family:
            member.send_signal(signal.SIGCONT)


def admin_key(database_url):
    hub = Hub(Settings(database_url=database_url))
    _key, secret = hub.gate.keyring.add(Holder("operator", Role.ADMIN))
    hub.database.close()
    return secret


def degraded(server):
    health = server.get("/api/health").json()
    assert health["status"] == "ok", health
    return set(health["degraded"])


def wait_until_sound(server):
    wait_until(lambda: not degraded(server), "every part to recover")


def assert_public_answers(server):
    """The finder and the guide reader, which need no store."""
    assert server.post("/benefits", json=CARD).json()["recommended_benefit"]["id"]
    question = {"question": "How many lounge visits do I get?"}
    reply = server.post("/api/guides/ask", files={"file": ("a.md", MARKDOWN)}, data=question)
    assert LOUNGE in reply.json()["answers"][0]["answer"]


def assert_unavailable(reply):
    body = reply.json()
    assert (reply.status_code, body.get("status")) == (503, "error"), body
    assert body["error_code"].endswith("_UNAVAILABLE")
    assert body["message"] and "/" not in body["message"], "no path and no URL"


def say(server, message, session_id=None, user_id="asha"):
    turn = {"message": message, "session_id": session_id or uuid4().hex, "user_id": user_id}
    return server.post("/api/chat", json=turn)


def prepare(server, rupees):
    reply = say(server, f"Send {rupees} to Meena").raise_for_status()
    return reply.json()["structured_data"]["payment_id"]


def confirm(server, payment_id):
    body = {"user_id": "asha", "pin": "2468"}
    return server.post(f"/api/payments/{payment_id}/confirm", json=body)


def balance(server):
    return Decimal(server.get("/api/accounts").raise_for_status().json()["accounts"][0]["balance"])


def new_rows(count=1, account="Q-1"):
    batch = uuid4().hex[:8]
    return [f"T{batch}-{n},2025-03-01T09:00:00,42.10,USD,{account},B{n},Shop" for n in range(count)]


def ingest(server, rows):
    files = {"file": ("rows.csv", as_file(rows))}
    return server.post("/api/aml/transactions/ingest", files=files)


def monitor(server, **selection):
    return server.post("/api/aml/monitor", json={"stream": False, **selection})


def assert_writes_work(server):
    before = balance(server)
    confirm(server, prepare(server, 10)).raise_for_status()
    assert balance(server) == before - 10
    assert ingest(server, new_rows()).json()["accepted"] == 1
