"""Warms each area in the background, and retries one that fails without holding up the rest."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence

from services.errors import PayanError, log_unexpected
from services.runtime.memory import release_freed_memory

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 5


class Warming:
    def __init__(self, areas: Mapping[str, Callable[[], None]], essential: Sequence[str]) -> None:
        self._areas = areas
        self._essential = essential
        self._outcomes: dict[str, PayanError | None] = {}
        self._stopped = threading.Event()
        self.ready = threading.Event()
        """Set once every area has been tried, and the essential ones are warm."""

    @property
    def finished(self) -> bool:
        """Whether every area has been tried, with whatever outcome."""
        return len(self._outcomes) == len(self._areas)

    @property
    def failures(self) -> dict[str, PayanError]:
        """By area, for those whose latest try failed."""
        return {area: error for area in self._areas if (error := self._outcomes.get(area))}

    @property
    def essential_failure(self) -> PayanError | None:
        return next(filter(None, map(self._outcomes.get, self._essential)), None)

    def try_each(self) -> None:
        for area in self._areas:
            self._try(area)

    def start(self) -> None:
        threading.Thread(target=self._warm_in_order, name="warm", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _warm_in_order(self) -> None:
        """In order, so that the first area has the processor to itself."""
        for area in self._areas:
            if not self._stopped.is_set() and not self._try(area):
                threading.Thread(target=self._retry, args=(area,), name=area, daemon=True).start()

    def _retry(self, area: str) -> None:
        while not self._stopped.wait(_RETRY_SECONDS):
            if self._try(area):
                logger.info("The %s area is ready.", area)
                return

    def _try(self, area: str) -> bool:
        """A failure is logged when it is new, not at every retry."""
        earlier, failure = self._outcomes.get(area), None
        try:
            self._areas[area]()
            release_freed_memory()
        except PayanError as error:
            failure = error
            if str(error) != str(earlier):
                logger.error("The %s area is not ready: %s", area, error)
        except Exception as error:
            failure = PayanError()
            if str(failure) != str(earlier):
                log_unexpected(logger, f"Warming the {area} area", error)
        self._outcomes[area] = failure
        if self.finished and not self.essential_failure:
            self.ready.set()
        return failure is None
