"""Runs every area's Alembic revisions. Each area keeps one branch in a `migrations` folder."""

import os
import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

_HERE = Path(__file__).resolve().parent
_AREAS = _HERE.parents[2] / "agents"

# Alembic hands its context to revisions through module globals.
_one_at_a_time = threading.Lock()


def upgrade(connection: Connection) -> None:
    """Bring every branch up to date, inside the caller's transaction."""
    folders = os.pathsep.join(map(str, sorted(_AREAS.glob("**/migrations"))))
    config = Config(attributes={"connection": connection})
    config.set_main_option("path_separator", "os")
    for option, value in {"script_location": str(_HERE), "version_locations": folders}.items():
        config.set_main_option(option, value.replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(config, "heads")
