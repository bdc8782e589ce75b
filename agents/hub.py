"""Holds the process's one instance of each area, and warms them in the background."""

import logging
import threading
from functools import cache
from typing import TYPE_CHECKING

from agents.access.gate import Gate
from agents.benefits.finder import Finder
from agents.guides.reader import GuideReader
from services.clock import utc_now
from services.errors import PayanError, log_unexpected
from services.once import once
from services.settings import Settings, load_settings

if TYPE_CHECKING:
    from agents.assistant.assistant import Assistant
    from agents.sentinel.sentinel import Sentinel
    from services.database import Database

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 10


class Hub:
    """Areas that are slow to import are made on first use, after the first page has painted."""

    def __init__(self, settings: Settings, finder: Finder | None = None) -> None:
        self.settings = settings
        self.finder = finder or Finder(settings)
        self.guides = GuideReader(settings)
        self.gate = Gate(settings, lambda: self.database)
        self.ready = threading.Event()
        self.failure: PayanError | None = None
        """Why warming has not finished, if it has been tried and failed."""
        self._stopped = threading.Event()

    @once
    def database(self) -> "Database":
        from services.database import Database

        return Database(self.settings)

    @once
    def assistant(self) -> "Assistant":
        from agents.assistant.assistant import Assistant

        return Assistant(self.settings, self.database, self.finder, utc_now)

    @once
    def sentinel(self) -> "Sentinel":
        from agents.sentinel.sentinel import Sentinel

        return Sentinel(self.settings, self.database, utc_now)

    def start(self) -> None:
        threading.Thread(target=self._warm_until_ready, name="warm", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        if "sentinel" in vars(self):
            self.sentinel.outbox.stop()

    def warm(self) -> None:
        """Load the models and indexes, noting rather than raising a failure."""
        try:
            self.finder.warm()
            self.guides.warm()
            self.assistant.warm()
            self.sentinel.warm()
        except PayanError as error:
            logger.error("Not ready: %s", error)
            self.failure = error
        except Exception as error:
            log_unexpected(logger, "Warming", error)
            self.failure = PayanError()
        else:
            self.failure = None
            self.ready.set()

    def _warm_until_ready(self) -> None:
        self.warm()
        while self.failure and not self._stopped.wait(_RETRY_SECONDS):
            self.warm()


@cache
def shared_hub() -> Hub:
    """The hub that the server's pages and routes share."""
    return Hub(load_settings())
