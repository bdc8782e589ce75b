"""The deployment page's commands, run on a database that holds something of everything."""

import json
import os
import subprocess
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.storage.deployment_page import block_with
from tests.storage.release import RELEASES, Product, restore
from tests.support.chat import PIN
from tests.support.databases import PostgreSQL
from tests.support.processes import require_program

RELEASE = RELEASES / "0.1.0"


@pytest.fixture
def data_folder(tmp_path):
    (folder := tmp_path / "data folder").mkdir()
    return folder


@pytest.fixture
def run(tmp_path, data_folder):
    def run(words, **env):
        command = ["bash", "-euo", "pipefail", "-c", block_with(words)]
        env = os.environ | {"PAYAN_HOME": str(data_folder)} | env
        subprocess.run(command, cwd=tmp_path, env=env, check=True)

    return run


def check_round_trip(backend, open_product, back_up, put_back):
    kept = json.loads((RELEASE / f"{backend}.json").read_text("utf-8"))["kept"]
    serving = open_product()
    serving.bank.confirm_payment("asha", kept["waiting"], PIN)
    shown = serving.shown(kept)
    back_up()
    serving.bank.add_reminder("asha", "after the backup")
    serving.chat.database.close()
    put_back()

    restored = open_product()
    assert shown["conversation"]
    assert restored.shown(kept) == shown | {"conversation": []}
    assert restored.chat.say("remind me to pay the rent").success
    with pytest.raises(sa.exc.IntegrityError), restored.chat.database.write() as connection:
        connection.exec_driver_sql("DELETE FROM aml_audit_log")


def test_sqlite(run, data_folder, finder):
    require_program("sqlite3")
    restore(RELEASE, data_folder, None)
    check_round_trip(
        "sqlite",
        lambda: Product(data_folder, finder, None),
        lambda: run("VACUUM INTO"),
        lambda: run("cp payan-backup.db"),
    )


def test_postgresql(run, data_folder, finder, postgresql):
    old, new = postgresql.new_database(), postgresql.new_database()
    path = f"{Path(PostgreSQL.program('pg_dump')).parent}{os.pathsep}{os.environ['PATH']}"
    restore(RELEASE, data_folder, old)
    urls = iter([old, new])
    check_round_trip(
        "postgresql",
        lambda: Product(data_folder, finder, next(urls)),
        lambda: run("pg_dump", PAYAN_DATABASE_URL=old, PATH=path),
        lambda: run("pg_restore", PAYAN_DATABASE_URL=new, PATH=path),
    )


def test_the_card_key_is_its_owners_alone(run, data_folder):
    run("/dev/urandom")
    made = (data_folder / "card-tokens.key").stat()
    assert (made.st_size, made.st_mode & 0o777) == (32, 0o600)
