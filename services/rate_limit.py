"""Limits how often one caller may ask, within one process or across several through Redis."""

import hashlib
import logging
import math
import threading
import time
from typing import TYPE_CHECKING

from pydantic import SecretStr

from services.errors import PayanError
from services.language import _
from services.logs import log_event
from services.once import once

if TYPE_CHECKING:
    from limits import RateLimitItem
    from limits.strategies import MovingWindowRateLimiter

logger = logging.getLogger(__name__)

_REDIS_SECONDS = 1


class RateLimitedError(PayanError):
    code = "RATE_LIMITED"
    status = 429

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        super().__init__(
            _("That is too many messages. Please try again in {seconds} s.", seconds=seconds)
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.seconds)}


class RateLimiter:
    """Moving windows, written as in "30/minute;500/hour". A refused request uses up nothing."""

    def __init__(self, rate: str, redis_url: SecretStr | None = None) -> None:
        self._rate = rate
        self._redis_url = redis_url and redis_url.get_secret_value()
        self._lock = threading.Lock()

    def check(self, key: str) -> None:
        """Count one request, or raise RateLimitedError."""
        from limits.errors import StorageError

        # Keys are chosen by callers: a digest bounds their size and keeps names out of Redis.
        caller = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]
        if self._redis_url:
            try:
                return self._count(self._shared, caller)
            except StorageError:
                log_event(logger, "rate_limit_storage_failed", level=logging.WARNING)
        with self._lock:
            return self._count(self._local, caller)

    def _count(self, limiter: "MovingWindowRateLimiter", caller: str) -> None:
        full = [window for window in self._windows if not limiter.test(window, caller)]
        # Another server may take the last place between the test and the hit.
        full = full or [window for window in self._windows if not limiter.hit(window, caller)]
        if full:
            frees = max(limiter.get_window_stats(window, caller).reset_time for window in full)
            raise RateLimitedError(max(1, math.ceil(frees - time.time())))

    @once
    def _windows(self) -> "list[RateLimitItem]":
        from limits import parse_many

        return parse_many(self._rate)

    @once
    def _local(self) -> "MovingWindowRateLimiter":
        return _moving_window("memory://")

    @once
    def _shared(self) -> "MovingWindowRateLimiter":
        return _moving_window(
            str(self._redis_url),
            socket_timeout=_REDIS_SECONDS,
            socket_connect_timeout=_REDIS_SECONDS,
        )


def _moving_window(url: str, **options: float) -> "MovingWindowRateLimiter":
    from limits.storage import storage_from_string
    from limits.strategies import MovingWindowRateLimiter

    return MovingWindowRateLimiter(storage_from_string(url, wrap_exceptions=True, **options))
