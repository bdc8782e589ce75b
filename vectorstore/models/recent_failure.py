"""Remembers for some seconds that a model could not be had."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from vectorstore.models.errors import ModelUnavailableError, StillDownloadingError

_REMEMBERED_SECONDS = 15


class RecentFailure:
    """Spares each request from repeating a slow attempt that has just failed."""

    def __init__(self) -> None:
        self._latest: tuple[ModelUnavailableError, float] | None = None

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except StillDownloadingError:
            raise
        except ModelUnavailableError as error:
            self._latest = error, time.monotonic() + _REMEMBERED_SECONDS
            raise
        self.forget()

    def forget(self) -> None:
        self._latest = None

    def raise_if_any(self) -> None:
        match self._latest:
            case error, until if time.monotonic() < until:
                raise type(error)(error.text)
