"""Reaching PostgreSQL, losing it, and getting it back."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import psycopg
import pytest
import sqlalchemy as sa

from agents.assistant.bank import Bank
from agents.sentinel.ingest import TransactionStore, upload
from services.database import Database, DatabaseUnavailableError
from services.runtime import circuit_breaker
from services.settings import Settings
from tests.support.databases import PostgreSQL
from tests.support.faults import frozen, stopped
from tests.support.monitoring import as_file, deposits
from tests.support.processes import wait_until

pytestmark = pytest.mark.slow

PASSWORD = "hunter2"


@pytest.fixture(scope="module")
def own_server():
    """It asks the user `guarded` for a password."""
    with PostgreSQL() as server:
        with server.connect() as connection:
            connection.execute(f"CREATE ROLE guarded LOGIN PASSWORD '{PASSWORD}@/%'")
        with stopped(server):
            rules = server.folder / "data" / "pg_hba.conf"
            rules.write_text(f"host all guarded 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        yield server


def opened(url):
    return Database(Settings(database_url=url))


def answers(database):
    try:
        with database.read() as connection:
            return connection.scalar(sa.select(1)) == 1
    except DatabaseUnavailableError:
        return False


def advice(url, caplog):
    with pytest.raises(DatabaseUnavailableError) as raised, opened(url).read():
        pass
    message = raised.value.body()["message"]
    assert message in caplog.text and PASSWORD not in caplog.text
    return message


@pytest.mark.parametrize(
    "scheme", ["postgres", "postgresql", "postgresql+psycopg", "postgresql+psycopg2"]
)
def test_every_usual_form_of_url_works(own_server, scheme):
    place = own_server.new_database("OWNER guarded").partition("@")[2]
    assert answers(opened(f"{scheme}://guarded:{PASSWORD}%40%2F%25@{place}?sslmode=disable\n"))


@pytest.mark.parametrize(
    ("url", "words"),
    [
        (PASSWORD, "not a valid URL"),
        ("postgresql://guarded:a@{password}@{host}/{name}", "%40"),
        ("postgresql://guarded:a@b/{password}@{host}/{name}", "%40"),
        ("postgresql://guarded:{password}", "not a valid URL"),
        ("postgresql://guarded:{password}@{host}0000/{name}", "not a valid URL"),
        ("mysql://guarded:{password}@{host}/{name}", "neither PostgreSQL nor SQLite"),
        ("postgresql://guarded:{password}@{host}/{name}", "refused the sign-in"),
        ("postgresql://absent:{password}@{host}/{name}", "refused the sign-in"),
        ("postgresql://payan:{password}@{host}/absent", "createdb"),
        ("postgresql://payan@{host}/{name}?{password}=1", "an option"),
        ("postgresql://payan@{host}/{name}?sslmode=require", "TLS"),
    ],
)
def test_a_wrong_url_is_explained_but_not_quoted(own_server, caplog, url, words):
    parts = {"host": f"127.0.0.1:{own_server.port}", "name": "postgres", "password": PASSWORD}
    assert words in advice(url.format(**parts), caplog)


def test_a_user_who_may_not_create_tables_is_told(own_server, caplog):
    url = own_server.new_database()
    with psycopg.connect(url) as connection:
        connection.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    assert "owner" in advice(url.replace("payan@", f"guarded:{PASSWORD}%40%2F%25@"), caplog)


def test_a_missing_driver_names_the_extra(postgresql_url, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "services.database.postgresql", raising=False)
    assert "install.py servers" in advice(postgresql_url, caplog)


def test_a_database_from_a_newer_release_is_left_alone(database_url, caplog):
    with opened(database_url).write() as connection:
        connection.exec_driver_sql("INSERT INTO alembic_version VALUES ('future_0001')")
    assert "newer Payan" in advice(database_url, caplog)


def test_an_encoding_is_used_only_if_it_can_hold_tamil(postgresql, caplog):
    assert "UTF8" in advice(postgresql.new_database("ENCODING LATIN1"), caplog)
    bank = Bank(opened(postgresql.new_database("ENCODING SQL_ASCII")))
    assert bank.add_reminder("asha", "வாடகை").text == "வாடகை"


def test_a_restart_goes_unnoticed_and_an_outage_ends_by_itself(own_server):
    url = own_server.new_database()
    database, latecomer = opened(url), opened(url)
    assert answers(database)
    with stopped(own_server):
        pass
    assert answers(database)
    with stopped(own_server):
        assert not answers(database) and not answers(latecomer)
    wait_until(lambda: answers(database) and answers(latecomer), "the database")


def test_a_database_that_hangs_fails_requests_rather_than_holding_them(own_server, monkeypatch):
    monkeypatch.setattr(circuit_breaker, "PAUSE_SECONDS", 3600)
    database = opened(own_server.new_database())
    assert answers(database)
    monkeypatch.setattr(psycopg, "connect", connect := Mock(wraps=psycopg.connect))
    with frozen(own_server.process):
        assert not any(answers(database) for _ in range(20))
    assert connect.call_count == 1


def test_an_import_that_loses_its_lock_publishes_nothing(postgresql, postgresql_url, monkeypatch):
    monkeypatch.setattr(upload, "BATCH_ROWS", 2)
    settings = Settings(database_url=postgresql_url)
    first, second = (TransactionStore(Database(settings), settings) for _ in range(2))
    overtaken = []

    def overtake(share):
        if share > 0.5 and not overtaken:
            postgresql.disconnect_all(postgresql_url)
            overtaken.append(second.ingest(io.BytesIO(as_file(deposits(7, 9))), "second.csv"))

    with pytest.raises(DatabaseUnavailableError):
        first.ingest(io.BytesIO(as_file(deposits(1, 6))), "first.csv", progress=overtake)
    assert first.select()["transaction_id"].to_pylist() == ["S7", "S8", "S9"]


def test_a_bulk_insert_reports_faults_as_other_statements_do(postgresql_url):
    table = sa.Table("alembic_version", sa.MetaData())
    with pytest.raises(sa.exc.IntegrityError), opened(postgresql_url).exclusive("a") as turn:
        turn.insert_rows(table, ["version_num"], [("same",), ("same",)])


def test_failures_to_connect_use_up_no_place_in_the_pool(own_server):
    database = opened(own_server.new_database())
    assert answers(database)
    with stopped(own_server), ThreadPoolExecutor(40) as pool:
        assert not any(pool.map(answers, [database] * 200))
    with ThreadPoolExecutor(40) as pool:
        wait_until(lambda: all(pool.map(answers, [database] * 200)), "every connection")
