"""Holds the process's one instance of each area, and warms them in the background."""

import logging
import threading
from functools import cache

from agents.benefits.finder import Finder
from agents.guides.reader import GuideReader
from services.errors import PayanError, log_unexpected
from services.settings import Settings, load_settings

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 10


class Hub:
    def __init__(self, settings: Settings, finder: Finder | None = None) -> None:
        self.settings = settings
        self.finder = finder or Finder(settings)
        self.guides = GuideReader(settings)
        self.ready = threading.Event()
        self.failure: PayanError | None = None
        """Why warming has not finished, if it has been tried and failed."""
        self._stopped = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._warm_until_ready, name="warm", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def warm(self) -> None:
        """Load the models and indexes, noting rather than raising a failure."""
        try:
            self.finder.warm()
            self.guides.warm()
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
