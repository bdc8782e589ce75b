"""Limits how often one caller may ask, within one process or across several through Redis."""

import hashlib
import logging
import math
import threading
import time
from typing import TYPE_CHECKING

from pydantic import SecretStr

from services.errors import PayanError
from services.language import Text, _
from services.logs import log_event
from services.runtime.circuit_breaker import Breaker
from services.runtime.lazy import once
from services.settings import SettingsError

if TYPE_CHECKING:
    from limits import RateLimitItem
    from limits.strategies import MovingWindowRateLimiter

logger = logging.getLogger(__name__)

_REDIS_SECONDS = 1
_SCHEMES = {"redis": "redis", "rediss": "rediss", "unix": "redis+unix"}
_MALFORMED = (
    "PAYAN_REDIS_URL is not a valid URL. Write it as redis://:PASSWORD@HOST:PORT/0, or rediss://"
    " for TLS, with the password percent-encoded."
)
_NO_DRIVER = (
    "PAYAN_REDIS_URL needs the Redis driver. Install Payan with its `servers` extra:"
    " python3 install.py servers"
)


class RateLimitedError(PayanError):
    code = "RATE_LIMITED"
    status = 429

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds
        super().__init__(
            _("That is too many requests. Please try again in {seconds} s.", seconds=seconds)
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.seconds)}


class RateLimiter:
    """Moving windows, written as in "30/minute;500/hour". A refused request uses up nothing.

    Limiters share counts when they have one Redis and one `purpose`. While Redis cannot be used,
    each counts for itself.
    """

    def __init__(
        self, rate: str, redis_url: SecretStr | None = None, *, purpose: str = "public"
    ) -> None:
        self._rate = rate
        self._redis_url = redis_url and redis_url.get_secret_value().strip()
        self._purpose = purpose
        self._lock = threading.Lock()
        self._breaker = Breaker()
        self.degraded = False
        """Whether Redis failed the last request."""

    def warm(self) -> None:
        """Raise SettingsError if Redis is asked for and could never be used."""
        if self._redis_url:
            _limiter = self._shared

    def check(self, key: str) -> None:
        """Count one request, or raise RateLimitedError."""
        # Keys are chosen by callers: a digest bounds their size and keeps names out of Redis.
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]
        if seconds := self._seconds_to_wait(f"{self._purpose}/{digest}"):
            raise RateLimitedError(seconds)

    def _seconds_to_wait(self, caller: str) -> int:
        from limits.errors import StorageError

        if self._redis_url:
            try:
                shared = self._shared
                with self._breaker.attempt():
                    seconds = self._count(shared, caller)
            except (StorageError, SettingsError, TimeoutError) as error:
                self._note(getattr(error, "storage_error", error))
            else:
                self._note(None)
                return seconds
        with self._lock:
            return self._count(self._local, caller)

    def _count(self, limiter: "MovingWindowRateLimiter", caller: str) -> int:
        full = [window for window in self._windows if not limiter.test(window, caller)]
        # Another server may take the last place between the test and the hit.
        full = full or [window for window in self._windows if not limiter.hit(window, caller)]
        if not full:
            return 0
        frees = max(limiter.get_window_stats(window, caller).reset_time for window in full)
        return max(1, math.ceil(frees - time.time()))

    def _note(self, failure: Exception | None) -> None:
        """Log the start and the end of an outage, not every request in it."""
        if failure and not self.degraded:
            kind = type(failure).__name__
            log_event(logger, "rate_limit_storage_failed", level=logging.WARNING, error=kind)
        elif self.degraded and not failure:
            log_event(logger, "rate_limit_storage_recovered")
        self.degraded = failure is not None

    @once
    def _windows(self) -> "list[RateLimitItem]":
        from limits import parse_many

        return parse_many(self._rate)

    @once
    def _local(self) -> "MovingWindowRateLimiter":
        from limits.storage import MemoryStorage
        from limits.strategies import MovingWindowRateLimiter

        return MovingWindowRateLimiter(MemoryStorage())

    @once
    def _shared(self) -> "MovingWindowRateLimiter":
        return _in_redis(str(self._redis_url))


def _in_redis(url: str) -> "MovingWindowRateLimiter":
    from limits.errors import ConfigurationError
    from limits.storage import RedisStorage
    from limits.strategies import MovingWindowRateLimiter

    scheme, _separator, rest = url.partition("://")
    try:
        storage = RedisStorage(
            f"{_SCHEMES[scheme.lower()]}://{rest}",
            key_prefix="payan",
            wrap_exceptions=True,
            socket_timeout=_REDIS_SECONDS,
            socket_connect_timeout=_REDIS_SECONDS,
        )
        pool = storage.storage.connection_pool
        pool.connection_class(**pool.connection_kwargs)  # Refuses an unknown option, unconnected.
    except ConfigurationError:
        raise SettingsError(Text(_NO_DRIVER)) from None
    except (KeyError, TypeError, ValueError):
        raise SettingsError(Text(_MALFORMED)) from None
    return MovingWindowRateLimiter(storage)
