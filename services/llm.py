"""The optional language model. It only ever rewords, so every failure is a value, not an error."""

import asyncio
import ipaddress
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Protocol

import httpx

from services import limits
from services.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

logger = logging.getLogger(__name__)

Awaited = Callable[[], bool]
"""Says whether anybody still waits for a reply."""

_POLL_SECONDS = 0.1
_PROBE_SECONDS = 1.0
_PROBE_LIFE_SECONDS = 10.0
_CONTEXT_TOKENS = 4096
_slots = threading.BoundedSemaphore(limits.MODEL_CALLS_IN_FLIGHT)


class Failure(StrEnum):
    ABSENT = "absent"
    BUSY = "busy"
    SLOW = "slow"
    EMPTY = "empty"
    CUT_SHORT = "cut short"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Prompt:
    instructions: str
    text: str
    temperature: float
    max_tokens: int


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def remote(self) -> bool:
        """Whether prompts leave this machine."""

    def available(self) -> bool: ...

    def ask(self, prompt: Prompt, awaited: Awaited) -> str | Failure: ...


def always() -> bool:
    return True


def open_model(settings: Settings, name: str | None) -> LanguageModel | None:
    """The named model, or None when models are off or none is named."""
    if settings.llm == "off" or name is None:
        return None
    try:
        return OllamaModel(name, settings)
    except (httpx.InvalidURL, ValueError):
        logger.warning("OLLAMA_HOST is not a valid address, so no language model is used.")
        return None


class OllamaModel:
    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        address = _ollama_url(settings.ollama_host)
        self.url = str(address)
        self._deadline = settings.llm_deadline
        self._probe_first = settings.llm == "auto"
        self._probed = (-_PROBE_LIFE_SECONDS, False)
        self._chats: dict[tuple[float, int], BaseChatModel] = {}
        # A local Ollama forwards its `:cloud` and `-cloud` models to a hosted service.
        self.remote = not _is_local(address.host) or name.lower().endswith((":cloud", "-cloud"))

    def available(self) -> bool:
        """Whether the server answers and has the model. Remembered for a few seconds."""
        when, found = self._probed
        if time.monotonic() - when >= _PROBE_LIFE_SECONDS:
            wanted = self.name.lower()
            found = any(name.lower() in (wanted, f"{wanted}:latest") for name in self._installed())
            self._probed = (time.monotonic(), found)
        return found

    def ask(self, prompt: Prompt, awaited: Awaited) -> str | Failure:
        if self._probe_first and not self.available():
            return Failure.ABSENT
        return _call(self._chat(prompt), prompt, self._deadline, awaited)

    def _installed(self) -> set[str]:
        try:
            url = f"{self.url}/api/tags"
            tags = httpx.get(url, timeout=_PROBE_SECONDS, trust_env=False).raise_for_status()
            return {str(model.get("name") or model["model"]) for model in tags.json()["models"]}
        except (httpx.HTTPError, ValueError, KeyError, TypeError, AttributeError):
            return set()

    def _chat(self, prompt: Prompt) -> "BaseChatModel":
        from langchain_ollama import ChatOllama

        options = (prompt.temperature, prompt.max_tokens)
        if options not in self._chats:
            self._chats[options] = ChatOllama(
                model=self.name,
                base_url=self.url,
                temperature=prompt.temperature,
                num_predict=prompt.max_tokens,
                num_ctx=_CONTEXT_TOKENS,
                # Otherwise even loopback prompts go through HTTP_PROXY.
                client_kwargs={"trust_env": False},
            )
        return self._chats[options]


def _call(chat: "BaseChatModel", prompt: Prompt, seconds: float, awaited: Awaited) -> str | Failure:
    """Ask within a total deadline. Cancelling closes the connection, which stops the model."""
    if not awaited():
        return Failure.ABANDONED
    if not _slots.acquire(blocking=False):
        return Failure.BUSY
    call = asyncio.run_coroutine_threadsafe(_reply(chat, prompt), _event_loop())
    deadline = time.monotonic() + seconds
    try:
        while not wait([call], _POLL_SECONDS).done:
            if time.monotonic() >= deadline:
                return Failure.SLOW
            if not awaited():
                return Failure.ABANDONED
        return call.result()
    except Exception as error:  # Clients raise their own types, and a broken server any other.
        logger.warning("The language model failed with %s", type(error).__name__)
        return Failure.ABSENT
    finally:
        call.cancel()
        _slots.release()


async def _reply(chat: "BaseChatModel", prompt: Prompt) -> str | Failure:
    reply = await chat.ainvoke([("system", prompt.instructions), ("human", prompt.text)])
    text = " ".join(reply.text.split())
    # A stream that breaks off gives no reason at all.
    finished = reply.response_metadata.get("done_reason") == "stop"
    if not finished or len(text) > limits.MODEL_REPLY_CHARS:
        return Failure.CUT_SHORT
    return text or Failure.EMPTY


_loop_lock = threading.Lock()


def _event_loop() -> asyncio.AbstractEventLoop:
    with _loop_lock:
        return _started_loop()


@cache
def _started_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="llm", daemon=True).start()
    return loop


def _ollama_url(host: str) -> httpx.URL:
    """OLLAMA_HOST as Ollama reads it: without a scheme, the port defaults to 11434."""
    host = host.strip("\"' ")
    if "://" in host:
        url = httpx.URL(host.rstrip("/"))
    else:
        if host.count(":") > 1 and not host.startswith("["):
            host = f"[{host}]"
        url = httpx.URL(f"//127.0.0.1{host}" if host.startswith(":") else f"//{host.rstrip('/')}")
        url = url.copy_with(scheme="http", port=url.port or 11434)
    if not url.host or (url.port or 0) > 65535:
        raise ValueError("no such address")
    # A server listens on 0.0.0.0, but not every system can connect to it.
    return url.copy_with(host="127.0.0.1") if url.host == "0.0.0.0" else url


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
