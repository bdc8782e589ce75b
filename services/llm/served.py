"""What the providers share: one deadline, one bound on calls in flight, and a health check."""

import asyncio
import ipaddress
import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

import httpx

from services import bounds
from services.llm.interface import Awaited, Failure, Prompt
from services.llm.refusals import describe_failure
from services.runtime.cpu_queue import releasing_cpu
from services.runtime.lazy import once_per_process

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.1
_PROBE_LIFE_SECONDS = 10.0
_slots = threading.BoundedSemaphore(bounds.MODEL_CALLS_IN_FLIGHT)

Pieces = SimpleQueue[str | Failure | None]
"""None ends a reply that is whole."""

Listing = dict[str, bool]
"""A server's models by name, each with whether the server forwards it to another host."""

UNREADABLE_LISTING = (httpx.HTTPError, ValueError, KeyError, TypeError, AttributeError)


class ServedModel(ABC):
    def __init__(
        self, name: str, address: httpx.URL, deadline: float, probe_first: bool, key: str = ""
    ) -> None:
        self.name = name
        self.url = str(address)
        self._loopback = is_local(address.host)
        # A local Ollama forwards its `:cloud` and `-cloud` models to a hosted service.
        self._plainly_remote = not self._loopback or name.lower().endswith((":cloud", "-cloud"))
        self._forwarded = False
        self._secrets = f"{key} {address.password}"
        self._deadline = deadline
        self._probe_first = probe_first
        self._probing = threading.Lock()
        self._found: bool | None = None
        self._probed_at = 0.0
        self._chats: dict[tuple[float, int], BaseChatModel] = {}

    @property
    def remote(self) -> bool:
        """Any name can stand for a hosted model, so this goes by the server's latest listing."""
        if self._plainly_remote:
            return True
        self.available()
        return self._forwarded

    def available(self) -> bool:
        """Whether the server answers and has the model. Remembered for a few seconds."""
        # While one caller waits for a server that hangs, the rest go by its last answer.
        if self._probing.acquire(blocking=self._found is None):
            try:
                if self._found is None or time.monotonic() - self._probed_at >= _PROBE_LIFE_SECONDS:
                    self._found, self._probed_at = self._probe(), time.monotonic()
            finally:
                self._probing.release()
        return bool(self._found)

    def _probe(self) -> bool:
        # Ollama lists a model without its default registry and namespace.
        wanted = self.name.lower().removeprefix("registry.ollama.ai/").removeprefix("library/")
        with releasing_cpu(), suppress(*UNREADABLE_LISTING):
            for name, forwarded in self._listed().items():
                if name.lower() in (self.name.lower(), wanted, f"{wanted}:latest"):
                    self._forwarded = forwarded
                    return True
        return False

    def ask(self, prompt: Prompt, awaited: Awaited) -> str | Failure:
        pieces = list(self.stream(prompt, awaited))
        if isinstance(pieces[-1], Failure):
            return pieces[-1]
        return " ".join("".join(pieces).split())

    def stream(self, prompt: Prompt, awaited: Awaited) -> Generator[str | Failure, None, None]:
        if self._probe_first and not self.available():
            yield Failure.ABSENT
            return
        options = (prompt.temperature, prompt.max_tokens)
        if options not in self._chats:
            self._chats[options] = self._chat(prompt)
        if not self._plainly_remote:
            self._probe()  # So that `remote` is true of this very prompt.
        if not awaited():
            yield Failure.ABANDONED
        elif not _slots.acquire(blocking=False):
            yield Failure.BUSY
        else:
            try:
                with releasing_cpu():
                    yield from _call(
                        self._chats[options], prompt, self._secrets, self._deadline, awaited
                    )
            finally:
                _slots.release()

    @abstractmethod
    def _listed(self) -> Listing:
        """Asks the server."""

    @abstractmethod
    def _chat(self, prompt: Prompt) -> "BaseChatModel":
        """A client with the prompt's temperature and length."""


def _call(
    chat: "BaseChatModel", prompt: Prompt, secrets: str, seconds: float, awaited: Awaited
) -> Generator[str | Failure, None, None]:
    """Ask within a total deadline. Cancelling closes the connection, which stops the model."""
    pieces = Pieces()
    call = asyncio.run_coroutine_threadsafe(_receive(chat, prompt, secrets, pieces), _event_loop())
    deadline = time.monotonic() + seconds
    try:
        while True:
            try:
                piece = pieces.get(timeout=_POLL_SECONDS)
            except Empty:
                piece = ""
            if piece is None:
                return
            if not call.done() and time.monotonic() >= deadline:
                piece = Failure.SLOW
            elif not call.done() and not awaited():
                piece = Failure.ABANDONED
            if piece:
                yield piece
            if isinstance(piece, Failure):
                return
    finally:
        call.cancel()


async def _receive(chat: "BaseChatModel", prompt: Prompt, secrets: str, pieces: Pieces) -> None:
    text, reason = "", None
    try:
        async for chunk in chat.astream([("system", prompt.instructions), ("human", prompt.text)]):
            text += chunk.text
            if len(text) > bounds.MODEL_REPLY_CHARS:
                return pieces.put(Failure.CUT_SHORT)
            pieces.put(str(chunk.text))
            facts = chunk.response_metadata
            reason = facts.get("done_reason") or facts.get("finish_reason") or reason
    except Exception as error:  # Clients raise their own types, and a broken server any other.
        failure = describe_failure(error, private=f"{prompt.text} {secrets}")
        logger.warning("The language model failed with %s", failure)
        return pieces.put(Failure.ABSENT)
    if reason == "content_filter":
        logger.warning("The language model's reply was stopped by its provider's content filter.")
    # A stream that breaks off gives no reason at all.
    if reason != "stop":
        return pieces.put(Failure.CUT_SHORT)
    return pieces.put(None if text.strip() else Failure.EMPTY)


@once_per_process
def _event_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="llm", daemon=True).start()
    return loop


def is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
