"""A real server on damaged files: what it says, what still works, and the remedy in the docs."""

import os
import subprocess

import pytest

from tests.storage.deployment_page import block_with
from tests.support.damage import contents, damage
from tests.support.faults import (
    assert_public_answers,
    assert_unavailable,
    assert_writes_work,
    degraded,
    ingest,
    launch,
    new_rows,
    prepare,
    say,
)
from tests.support.processes import wait_until

pytestmark = pytest.mark.slow

FILES = {"database": "payan.db", "conversations": "conversations/checkpoints.db"}


def problems(server):
    return {p["part"]: p["message"] for p in server.get("/api/health").json()["problems"]}


def assert_named(server, home, part):
    path = home / FILES[part]
    wait_until(lambda: part in problems(server), "the health check")
    message = problems(server)[part]
    assert message.startswith(f"{path.name} is damaged") and part in degraded(server)
    assert server.log.read_text().count(f"{path} is damaged") == 1
    return message


def assert_refused(reply, message):
    assert_unavailable(reply)
    assert reply.json()["message"] == message


def follow_the_docs(home, part):
    command = block_with("damaged-XXXX").replace("payan.db", FILES[part])
    subprocess.run(
        ["bash", "-euc", command], env=os.environ | {"PAYAN_HOME": str(home)}, check=True
    )


def test_damage_while_running_and_at_the_start_and_then_the_remedy(warm_home, tmp_path):
    home, damaged = warm_home(tmp_path), {}
    with launch(PAYAN_HOME=home) as server:
        server.wait_until_warm()
        prepare(server, 10)
        assert problems(server) == {}

        damaged["conversations"] = damage(home / FILES["conversations"], "one byte left")
        assert_refused(say(server, "Hello"), assert_named(server, home, "conversations"))
        assert ingest(server, new_rows()).json()["accepted"] == 1

        damaged["database"] = damage(home / FILES["database"], "one byte left")
        message = assert_named(server, home, "database")
        for reply in (
            say(server, "Hello"),
            ingest(server, new_rows()),
            server.get("/api/accounts"),
        ):
            assert_refused(reply, message)

    with launch(PAYAN_HOME=home) as server:
        server.wait_until_warm()
        assert_named(server, home, "conversations")
        assert_refused(server.get("/api/aml/alerts"), assert_named(server, home, "database"))
        assert_public_answers(server)

    for part, name in FILES.items():
        assert contents(home / name) == damaged[part]
        follow_the_docs(home, part)
    assert len(list(home.rglob("damaged-*/*.db-wal"))) == 2
    with launch(PAYAN_HOME=home) as server:
        server.wait_until_warm()
        assert_writes_work(server)
        assert (degraded(server), problems(server)) == (set(), {})
