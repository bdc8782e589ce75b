"""Work that outlives the script run that started it.

Streamlit ends a run by raising inside its next call, so an import or an analysis that drew its own
progress would be aborted by any click. The work runs in a thread instead, and the page polls it.
"""

import logging
from collections.abc import Callable
from typing import TypeVar

from pages.widgets.background import Background
from services.errors import PayanError, log_unexpected

logger = logging.getLogger(__name__)

Value = TypeVar("Value")

POLL_SECONDS = 0.5


def start(name: str, work: Callable[[], Value]) -> Background[Value | PayanError]:
    """Run to the end whether or not anyone still watches. A failure becomes the result."""

    def attempt(_awaited: object) -> Value | PayanError:
        try:
            return work()
        except PayanError as error:
            return error
        except Exception as error:
            log_unexpected(logger, name, error)
            return PayanError()

    return Background(attempt)
