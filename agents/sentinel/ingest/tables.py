"""Ingest's tables. A change here needs a revision in `migrations`.

Times, dates and amounts are canonical text and flags are 0 or 1. Every database then returns
them exactly, and Arrow converts a column at a time.
"""

import zlib
from datetime import datetime

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from agents.sentinel.transaction import SCHEMA
from services.database import UtcDateTime

Value = str | int | float | None
Numbers = NDArray[np.int64]

_TYPES = {"bool": sa.SmallInteger, "double": sa.Double}

metadata = sa.MetaData()

transactions = sa.Table(
    "aml_transactions",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("org", sa.String, nullable=False),
    *(sa.Column(f.name, _TYPES.get(str(f.type), sa.String), nullable=f.nullable) for f in SCHEMA),
    sa.UniqueConstraint("org", "transaction_id", name="aml_stored_once"),
)

# A job is written last. Transactions numbered above every job's `last_number` do not exist yet.
jobs = sa.Table(
    "aml_ingest_jobs",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("org", sa.String, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("created_at", UtcDateTime, nullable=False),
    sa.Column("last_number", sa.Integer, nullable=False),
    sa.Column("accepted", sa.Integer, nullable=False),
    sa.Column("duplicates", sa.Integer, nullable=False),
    sa.Column("rejected", sa.Integer, nullable=False),
    sa.Column("fields", sa.JSON, nullable=False),
    sa.Column("notices", sa.JSON, nullable=False),
    sa.Column("members", sa.LargeBinary, nullable=False),
    sa.Column("rejected_rows", sa.LargeBinary, nullable=False),
)

# At most one row, and on PostgreSQL only. The secret is null when each server has it in a file.
card_key = sa.Table(
    "aml_card_key",
    metadata,
    sa.Column("fingerprint", sa.String, primary_key=True),
    sa.Column("secret", sa.LargeBinary),
)


def last_published(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.max(jobs.c.last_number))) or 0


def stored_time(moment: datetime) -> str:
    """Of a time in UTC. Sorts as the times do."""
    return moment.isoformat(" ", "microseconds")[:26]


def pack(numbers: Numbers) -> bytes:
    """A job's transaction numbers run mostly in sequence, so their gaps compress to little."""
    gaps = np.diff(np.sort(numbers), prepend=0)
    return zlib.compress(gaps[gaps > 0].astype("<i8").tobytes())


def unpack(members: bytes) -> Numbers:
    return np.frombuffer(zlib.decompress(members), "<i8").cumsum()
