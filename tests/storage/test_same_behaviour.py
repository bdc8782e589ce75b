"""What SQLite and PostgreSQL would do differently, if they were left to themselves."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import sqlalchemy as sa

from agents.assistant.bank import Bank, errors, tables
from agents.sentinel.ingest import UnknownJobError
from services import bounds
from services.database import Database, LockBusyError
from services.database.postgresql_pool import CONNECTIONS
from services.settings import Settings
from tests.support.monitoring import make_sentinel, upload

FEEDBACK_COUNT = sa.select(sa.func.count()).select_from(tables.feedback)


@pytest.fixture
def database(database_url):
    return Database(Settings(database_url=database_url))


@pytest.fixture
def sentinel(tmp_path, database_url):
    return make_sentinel(tmp_path, database_url=database_url)


def test_an_id_with_an_unstorable_character_is_merely_unknown(database, sentinel):
    bank = Bank(database)
    for odd in ("\0", "\ud800"):
        with pytest.raises(errors.UnknownCustomerError):
            bank.customer(f"asha{odd}")
        with pytest.raises(errors.UnknownPaymentError):
            bank.confirm_payment("asha", odd, "2468")
        with pytest.raises(UnknownJobError):
            sentinel.transactions.rejected_csv(odd)
        assert sentinel.transactions.get([odd]) == sentinel.alerts.get_many([odd]) == []


def test_a_name_with_a_nul_is_stored(database):
    bank = Bank(database)
    bank.admit_guest("guest", "a\0b")
    assert bank.customer("guest").name == "a\ufffdb"


def test_odd_and_long_ids_come_back_and_are_known_again(sentinel):
    chance = Random(1)  # Four bytes a character that do not compress: an index entry is bounded.
    longest = "".join(
        chr(chance.randrange(0x20000, 0x2A000)) for _ in range(bounds.TRANSACTION_CELL_CHARS)
    )
    ids = [longest, r"\N", r"a\tb\\", "{x}", "100%s", "it's", "தமிழ்"]
    rows = [f"{id},2025-03-01T09:00:00,1,USD,A,B,Na\0me" for id in ids]
    upload(sentinel, rows)
    upload(sentinel, rows)
    stored = sentinel.transactions.get(ids)
    assert [row["transaction_id"] for row in stored] == ids
    assert {row["beneficiary_name"] for row in stored} == {"Name"}
    assert sentinel.transactions.count() == len(ids)


def test_text_sorts_as_in_python(database):
    bank, ids = Bank(database), ["Zoe", "_x", "émile"]
    for id in ids:
        bank.admit_guest(id, id)
    assert [customer.id for customer in bank.customers()] == sorted([*ids, "asha", "vikram"])


@pytest.mark.parametrize("backend", ["postgresql"])
def test_no_migration_leaves_a_column_to_sort_by_language(database):
    query = """
        SELECT table_name, column_name FROM information_schema.columns
        WHERE table_schema = 'public' AND data_type IN ('text', 'character varying')
        AND collation_name IS DISTINCT FROM 'C'
    """
    with database.read() as connection:
        assert connection.exec_driver_sql(query).all() == []


def test_a_read_sees_one_moment(database):
    bank = Bank(database)
    with database.read() as connection:
        assert connection.scalar(FEEDBACK_COUNT) == 0
        bank.add_feedback("asha", "Quick")
        assert connection.scalar(FEEDBACK_COUNT) == 0
    assert len(bank.feedback()) == 1


def test_a_lock_has_one_holder_and_is_freed_by_a_failure(database, database_url):
    other = Database(Settings(database_url=database_url))
    with pytest.raises(ZeroDivisionError), database.exclusive("a"):
        with pytest.raises(LockBusyError), other.exclusive("a", patience=0.05):
            pass
        with other.exclusive("b", patience=0):
            raise ZeroDivisionError
    with other.exclusive("a", patience=0), database.exclusive("b", patience=0):
        pass


def test_a_crowd_waiting_for_a_lock_does_not_starve_its_holder(database):
    crowd = CONNECTIONS + 5
    bank, start = Bank(database), threading.Barrier(crowd)

    def take_a_turn(_):
        start.wait()
        with database.exclusive("a"):
            before = len(bank.feedback())
            bank.add_feedback("asha", "Mine")
            return before

    with ThreadPoolExecutor(crowd) as pool:
        assert sorted(pool.map(take_a_turn, range(crowd))) == list(range(crowd))
