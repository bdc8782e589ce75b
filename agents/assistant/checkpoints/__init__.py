"""Where conversations are kept: a LangGraph checkpointer that forgets.

LangGraph's Redis checkpointer needs the RedisJSON and RediSearch modules, which plain Redis
lacks. So servers that share a PostgreSQL database share their conversations there too.
"""

import hashlib
import json

from agents.assistant.checkpoints.interface import Checkpoints, Thread
from agents.assistant.checkpoints.sqlite import SqliteCheckpoints
from services.clock import Clock
from services.database import Database, missing_drivers
from services.settings import Settings

__all__ = ["Checkpoints", "Thread", "open_checkpoints", "thread_of"]


def open_checkpoints(settings: Settings, database: Database, clock: Clock) -> Checkpoints:
    if not database.is_postgresql:
        return SqliteCheckpoints(settings.home / "conversations", clock)
    try:
        from agents.assistant.checkpoints.postgresql import PostgresCheckpoints
    except ImportError:
        raise missing_drivers() from None
    return PostgresCheckpoints(database, clock)


def thread_of(customer_id: str, session_id: str) -> str:
    """Two customers who choose one session id get two threads, and neither id is stored."""
    return hashlib.sha256(json.dumps([customer_id, session_id]).encode()).hexdigest()
