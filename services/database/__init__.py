"""The one SQL database that every area shares: SQLite in the data folder, or PostgreSQL."""

from services.database.database import Database, Transactions
from services.database.errors import (
    DatabaseUnavailableError,
    LockBusyError,
    missing_drivers,
    unavailable,
)
from services.database.values import UtcDateTime

__all__ = [
    "Database",
    "DatabaseUnavailableError",
    "LockBusyError",
    "Transactions",
    "UtcDateTime",
    "missing_drivers",
    "unavailable",
]
