"""What differs between SQLite and PostgreSQL."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

import sqlalchemy as sa

BUSY_SECONDS = 15
"""How long a transaction waits for its lock, or for a connection."""

Connect = Callable[[], AbstractContextManager[sa.Connection]]
Rows = list[tuple[Any, ...]]


class Backend(Protocol):
    engine: sa.Engine

    def begin_read(self, connection: sa.Connection) -> None: ...

    def begin_write(self, connection: sa.Connection, lock: str | None) -> None: ...

    def insert_rows(
        self, connection: sa.Connection, table: str, columns: Sequence[str], rows: Rows
    ) -> None: ...

    def exclusive(self, name: str, patience: float) -> AbstractContextManager[Connect]:
        """Hold a lock across transactions, and say how to connect while it is held."""

    def close(self) -> None: ...
