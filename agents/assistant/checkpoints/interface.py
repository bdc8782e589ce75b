"""The housekeeping that LangGraph leaves to the users of a checkpointer."""

from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, Protocol

from langgraph.checkpoint.base import BaseCheckpointSaver

from services.errors import DamagedFileError, PayanError
from services.language import _

WAIT_SECONDS = 60


class ConversationBusyError(PayanError):
    code = "CONVERSATION_BUSY"
    status = 409
    text = _("I am still working on your last message. Please try again in a moment.")


class ConversationsUnavailableError(PayanError):
    code = "CONVERSATIONS_UNAVAILABLE"
    status = 503
    text = _("The conversation could not be read or saved. Please try again.")


class ConversationsDamagedError(DamagedFileError, ConversationsUnavailableError):
    remedy = _("Then start Payan. Only past conversations are lost.")


class Thread(Protocol):
    """One conversation's checkpoints, for as long as it is held."""

    @property
    def id(self) -> str: ...

    @property
    def saver(self) -> BaseCheckpointSaver[Any]: ...

    def expire_at(self, due: datetime) -> None: ...

    def keep_latest(self) -> None:
        """Drop all but the last checkpoint."""

    def erase(self) -> None: ...


class Checkpoints(Protocol):
    def hold(self, thread_id: str) -> AbstractContextManager[Thread]:
        """Have the thread to oneself, with everything that has expired already gone."""

    def check(self) -> None:
        """Raise if the conversations have a file of their own, and it is damaged."""
