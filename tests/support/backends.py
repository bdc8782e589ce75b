"""Fixtures that run a test on SQLite and then on PostgreSQL."""

import pytest

from tests.support.databases import PostgreSQL

BACKENDS = ["sqlite", "postgresql"]


@pytest.fixture(scope="session")
def postgresql():
    """Shared, so a test that stops PostgreSQL needs one of its own."""
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def postgresql_url(postgresql):
    url = postgresql.new_database()
    yield url
    postgresql.drop(url)


@pytest.fixture(params=BACKENDS)
def backend(request):
    """Parametrize it to run a test on one back end alone."""
    return request.param


@pytest.fixture
def database_url(backend, request, tmp_path, monkeypatch):
    """An empty database. It is in the environment too, for `Settings` and for child processes."""
    if backend == "sqlite":
        url = f"sqlite:///{tmp_path}/payan.db"
    else:
        url = request.getfixturevalue("postgresql_url")
    monkeypatch.setenv("PAYAN_DATABASE_URL", url)
    return url
