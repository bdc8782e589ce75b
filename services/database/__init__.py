"""The one SQL database that every area shares: SQLite in the data folder, or PostgreSQL."""

from services.database.database import Database, Transactions
from services.database.errors import (
    DatabaseUnavailableError,
    LockBusyError,
    missing_drivers,
    unavailable,
)
from services.database.sqlite_file import SqliteFile
from services.database.values import UtcDateTime

__all__ = [
    "Database",
    "DatabaseUnavailableError",
    "LockBusyError",
    "SqliteFile",
    "Transactions",
    "UtcDateTime",
    "missing_drivers",
    "unavailable",
]
