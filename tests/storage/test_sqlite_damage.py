"""A damaged payan.db or checkpoints.db is named, with a remedy that works, and is left as it is."""

import gc
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from langgraph.checkpoint.base import empty_checkpoint

from agents.assistant.checkpoints.sqlite import SqliteCheckpoints
from services.clock import utc_now
from services.database import Database, sqlite_file
from services.errors import DamagedFileError
from services.settings import Settings
from tests.support.damage import DAMAGES, contents, damage, move_aside, with_file
from tests.support.faults import new_rows
from tests.support.monitoring import as_file
from tests.support.processes import PAYAN, wait_until

every_damage = pytest.mark.parametrize("kind", DAMAGES)
CONFIG = {"configurable": {"thread_id": "ab", "checkpoint_ns": ""}}


class MainStore:
    name, code = "payan.db", "DATABASE_UNAVAILABLE"

    def __init__(self, folder):
        self._database = Database(Settings(home=folder))
        self.check, self.close = self._database.check, self._database.close

    def write(self):
        with self._database.write() as connection:
            connection.exec_driver_sql("CREATE TABLE IF NOT EXISTS notes (text)")
            connection.exec_driver_sql("INSERT INTO notes VALUES ('kept')")


class Conversations:
    name, code = "checkpoints.db", "CONVERSATIONS_UNAVAILABLE"

    def __init__(self, folder):
        self._checkpoints = SqliteCheckpoints(folder, utc_now)
        self.check = self._checkpoints.check

    def close(self):
        if saver := vars(self._checkpoints).get("_saver"):
            saver.conn.close()

    def write(self):
        with self._checkpoints.hold("ab") as thread:
            thread.saver.get_tuple(CONFIG)
            thread.saver.put(CONFIG, empty_checkpoint(), {}, {})


@pytest.fixture(params=[MainStore, Conversations])
def open_store(request):
    return request.param


@pytest.fixture
def path(open_store, tmp_path):
    """A sound file that nothing has open."""
    store = open_store(tmp_path / "100% of it?")
    store.write()
    store.close()
    return tmp_path / "100% of it?" / store.name


def assert_refuses(store, path, caplog):
    for use in (store.write, store.check, store.write):
        with pytest.raises(DamagedFileError) as raised:
            use()
        message = raised.value.body()["message"]
        assert (raised.value.code, raised.value.status) == (store.code, 503)
        assert message.startswith(f"{store.name} is damaged") and "move the file" in message
        assert "again" not in message and "/" not in message
    assert caplog.messages == [raised.value.for_operator]
    assert caplog.messages[0].startswith(f"{path} is damaged")


@every_damage
def test_damage_before_the_start(open_store, path, kind, caplog):
    damaged = damage(path, kind)
    store = open_store(path.parent)
    assert_refuses(store, path, caplog)
    store.close()
    assert contents(path) == damaged

    move_aside(path, path.parent / "damaged")
    open_store(path.parent).write()


@every_damage
def test_damage_while_it_is_open(open_store, path, kind, caplog):
    store = open_store(path.parent)
    store.check()
    if open_store is Conversations:
        store.write()
    damaged = damage(path, kind)
    assert_refuses(store, path, caplog)
    del store
    gc.collect()
    assert contents(path) == damaged


@pytest.mark.parametrize("kind", ["garbage", "inner pages", "one byte left"])
@pytest.mark.parametrize("when", ["open", "after a kill"])
def test_the_log_is_neither_copied_into_a_damaged_file_nor_deleted(
    open_store, path, tmp_path, kind, when
):
    store = open_store(path.parent)
    store.write()
    if when == "after a kill":
        path = shutil.copytree(path.parent, tmp_path / "killed") / path.name
        store = open_store(path.parent)
    log = path.with_name(f"{path.name}-wal")
    before = damage(path, kind), contents(log)
    with pytest.raises(DamagedFileError):
        store.write()
    del store
    gc.collect()
    assert before[1] and (contents(path), contents(log)) == before


def test_an_emptied_file_is_damaged_only_if_its_log_holds_something(open_store, path):
    with_file(path, "file.truncate(0)")
    log = path.with_name(f"{path.name}-wal")
    log.write_bytes(b"the latest payments")
    with pytest.raises(DamagedFileError):
        open_store(path.parent).write()
    assert log.read_bytes() == b"the latest payments"
    log.unlink()
    open_store(path.parent).write()


def test_a_large_file_is_read_through_only_by_the_health_check(open_store, path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "_SMALL_BYTES", 0)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("CREATE TABLE unused (text); INSERT INTO unused VALUES (1)")
    damaged = damage(path, "last page")
    store = open_store(path.parent)
    store.write()

    def found():
        try:
            store.check()
        except DamagedFileError:
            return True
        return False

    wait_until(found, "the scan")
    store.close()
    assert contents(path) == damaged


@pytest.mark.parametrize("kind", ["garbage", "truncated", "inner pages", "schema"])
def test_a_large_file_is_refused_when_a_query_meets_the_damage(
    open_store, path, kind, monkeypatch, caplog
):
    monkeypatch.setattr(sqlite_file, "_SMALL_BYTES", 0)
    damaged = damage(path, kind)
    assert_refuses(open_store(path.parent), path, caplog)
    gc.collect()
    assert contents(path) == damaged


@pytest.mark.parametrize(
    "change",
    ["checkpoint = x'c1c1'", "metadata = x'a5'", "type = CAST(x'a5' AS TEXT)", "type = 'x'"],
)
def test_garbage_within_a_conversation_is_damage_too(tmp_path, change, caplog):
    store, path = Conversations(tmp_path), tmp_path / Conversations.name
    store.write()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"UPDATE checkpoints SET {change}")
    assert_refuses(store, path, caplog)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["key list", "key add desk --role analyst", "monitor rows.csv"])
def test_a_command_fails_with_one_line_that_gives_the_path(tmp_path, monkeypatch, command):
    monkeypatch.setenv("PAYAN_HOME", str(tmp_path))
    (tmp_path / "rows.csv").write_bytes(as_file(new_rows()))
    (path := tmp_path / "payan.db").write_text("not a database " * 999)
    done = subprocess.run([*PAYAN, *command.split()], cwd=tmp_path, capture_output=True, text=True)
    (line,) = [line for line in done.stderr.splitlines() if not line.startswith("Reading: ")]
    assert done.returncode == 1
    assert line.startswith(f"DATABASE_UNAVAILABLE: {path} is damaged") and "backup" in line
