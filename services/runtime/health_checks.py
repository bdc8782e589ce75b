"""Asks whether the things that Payan depends on work, without waiting for one that hangs."""

import logging
import math
import threading
import time
from collections.abc import Callable, Mapping

from services.errors import DamagedFileError

logger = logging.getLogger(__name__)

_FRESH_SECONDS = 1.0
_WAIT_SECONDS = 0.5
_OVERDUE_SECONDS = 5.0

Check = Callable[[], object]
"""Raises if the thing does not work."""


class Probes:
    def __init__(self, checks: Mapping[str, Check]) -> None:
        self._probes = [_Probe(name, check) for name, check in checks.items()]

    def failing(self) -> list[str]:
        """A check that is slow to answer keeps its last result, until it is overdue."""
        deadline = time.monotonic() + _WAIT_SECONDS
        for answered in [probe.ask() for probe in self._probes]:
            answered.wait(deadline - time.monotonic())
        return [probe.name for probe in self._probes if probe.failing]

    def damage(self) -> dict[str, DamagedFileError]:
        """By check, as of the latest `failing`."""
        return {probe.name: error for probe in self._probes if (error := probe.damage)}


class _Probe:
    """One check at a time, and seldom, however many ask: the health route is public."""

    def __init__(self, name: str, check: Check) -> None:
        self.name = name
        self._check = check
        self._lock = threading.Lock()
        self._answered = threading.Event()
        self._answered.set()
        self._asked_at = -math.inf
        self._failed = False
        self.damage: DamagedFileError | None = None

    @property
    def failing(self) -> bool:
        return self._failed or (not self._answered.is_set() and self._age > _OVERDUE_SECONDS)

    @property
    def _age(self) -> float:
        return time.monotonic() - self._asked_at

    def ask(self) -> threading.Event:
        with self._lock:
            if self._answered.is_set() and self._age > _FRESH_SECONDS:
                self._asked_at = time.monotonic()
                self._answered.clear()
                threading.Thread(target=self._run, name=f"probe-{self.name}", daemon=True).start()
        return self._answered

    def _run(self) -> None:
        try:
            self._check()
        except Exception as error:  # Only its type is logged: its message may hold a password.
            if not self._failed:
                logger.warning("The check of %s failed with %s", self.name, type(error).__name__)
            self.damage = error if isinstance(error, DamagedFileError) else None
            self._failed = True
        else:
            if self._failed:
                logger.info("The check of %s passes again.", self.name)
            self._failed, self.damage = False, None
        finally:
            self._answered.set()
