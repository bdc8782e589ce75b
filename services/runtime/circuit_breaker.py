"""Keeps callers from queueing up behind a service that has gone silent."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

PAUSE_SECONDS = 5
_SLOW_SECONDS = 0.5


class Breaker:
    """After a slow failure, one caller tries again every few seconds and the rest fail at once.

    A quick failure, such as a refused connection, costs nothing to repeat and starts no pause.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._paused_until = 0.0

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Raises TimeoutError during a pause."""
        started = time.monotonic()
        with self._lock:
            if started < self._paused_until:
                raise TimeoutError
            if self._paused_until:
                self._paused_until = started + PAUSE_SECONDS
        try:
            yield
        except Exception:
            now = time.monotonic()
            self._paused_until = now + PAUSE_SECONDS if now - started > _SLOW_SECONDS else 0.0
            raise
        self._paused_until = 0.0
