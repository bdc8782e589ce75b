"""Servers with data folders of their own must turn one card into one token."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from agents.sentinel.ingest import TransactionStore, tables
from agents.sentinel.ingest.errors import CardKeyMismatchError, CardKeyUnavailableError
from services.database import Database
from services.settings import Settings
from tests.support.monitoring import as_file

KEY = bytes(range(32))


def token_on(home, url=None, key=None):
    if key:
        home.mkdir(exist_ok=True)
        (home / "card-tokens.key").write_bytes(key)
    settings = Settings(home=home, database_url=url)
    store = TransactionStore(Database(settings), settings)
    store.ingest(io.BytesIO(as_file([f"{home.name},2025-03-01,1,USD,4111111111111111,B,"])), "a")
    return store.get([home.name])[0]["originator_account"]


def test_servers_with_no_key_file_agree_on_a_key(tmp_path, postgresql_url):
    with ThreadPoolExecutor(3) as pool:
        (token,) = set(pool.map(lambda name: token_on(tmp_path / name, postgresql_url), "abc"))
    assert token.startswith("card-")
    assert token_on(tmp_path / "d", postgresql_url, KEY) == token


def test_a_key_file_stays_out_of_the_database_and_is_then_required(tmp_path, postgresql_url):
    token = token_on(tmp_path / "a", postgresql_url, KEY)
    with Database(Settings(database_url=postgresql_url)).read() as connection:
        assert connection.execute(tables.card_key.select()).one().secret is None
    for key in (None, b"another"):
        with pytest.raises(CardKeyMismatchError):
            token_on(tmp_path / "b", postgresql_url, key)
    assert token_on(tmp_path / "b", postgresql_url, KEY) == token


def test_a_key_file_that_cannot_be_read_is_reported(tmp_path, database_url):
    (tmp_path / "card-tokens.key").mkdir()
    with pytest.raises(CardKeyUnavailableError):
        token_on(tmp_path, database_url)
