import pytest
import sqlalchemy as sa

from services.database import Database, DatabaseUnavailableError
from services.settings import Settings


def test_a_failed_write_is_rolled_back_schema_and_all(tmp_path):
    database = Database(Settings(home=tmp_path / "100% new?"))
    with pytest.raises(ZeroDivisionError), database.write() as connection:
        connection.exec_driver_sql("CREATE TABLE scratch (id INTEGER)")
        raise ZeroDivisionError
    assert not sa.inspect(database.engine).has_table("scratch")


def test_a_damaged_file_is_reported_until_it_is_taken_away(tmp_path):
    (tmp_path / "payan.db").write_text("not a database " * 100)
    database = Database(Settings(home=tmp_path))
    with pytest.raises(DatabaseUnavailableError), database.read():
        pass
    (tmp_path / "payan.db").unlink()
    with database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


@pytest.mark.parametrize("url", ["hunter2", "nosuch://me:hunter2@/bank", "sqlite://"])
def test_an_unusable_url_is_reported_without_being_quoted(url, caplog):
    with pytest.raises(DatabaseUnavailableError), Database(Settings(database_url=url)).read():
        pass
    assert "database failed" in caplog.text
    assert "hunter2" not in caplog.text
