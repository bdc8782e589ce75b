"""An assistant on a bank and a clock of its own."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from agents.assistant.assistant import Assistant
from agents.assistant.messages import ChatRequest
from agents.assistant.routing.router import Router
from services.database import Database
from services.settings import Settings

PIN = "2468"


class Chat:
    def __init__(self, folder, finder, **settings):
        self.now = datetime(2026, 6, 15, 6, tzinfo=UTC)
        self.folder = folder
        self.settings = Settings(**{"home": folder, "chat_rate": "10000/minute"} | settings)
        self.database = Database(self.settings)
        self.assistant = Assistant(self.settings, self.database, finder, lambda: self.now)
        # The session's home holds the router's weights, which are slow to train.
        self.assistant.router = Router(Settings())
        self.bank = self.assistant.bank

    def say(self, message, session_id="one", **fields):
        return self.assistant.chat(ChatRequest(message=message, session_id=session_id, **fields))

    def wait(self, **how_long):
        self.now += timedelta(**how_long)

    def start_afresh(self):
        self.wait(days=2)
        self.bank.reset()

    def stored(self):
        """Every byte that the checkpointer has on disk or, in PostgreSQL, in its tables."""
        if self.database.is_postgresql:
            return b"".join(
                value if isinstance(value, bytes) else str(value).encode()
                for table in ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
                for row in self.saved_rows(table)
                for value in row
            )
        files = (self.folder / "conversations").glob("checkpoints.db*")
        return b"".join(path.read_bytes() for path in files)

    def saved_rows(self, table):
        query = f"SELECT * FROM {table}"
        if self.database.is_postgresql:
            with self.database.read() as connection:
                return connection.exec_driver_sql(query).all()
        with closing(sqlite3.connect(self.folder / "conversations" / "checkpoints.db")) as file:
            return file.execute(query).fetchall()
