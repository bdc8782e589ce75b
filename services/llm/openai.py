"""Any endpoint that speaks OpenAI's chat completions protocol."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

import httpx
from pydantic import SecretStr

from services.llm.interface import Prompt
from services.llm.ollama import ollama_models
from services.llm.served import UNREADABLE_LISTING, Listing, ServedModel
from services.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_PROBE_SECONDS = 3.0
# The client insists on a key, which a local server ignores.
_NO_KEY = SecretStr("none")
# OpenAI's names for its models, which a gateway or a fine-tune puts a prefix to.
_PLAIN_MODEL = re.compile(r"gpt-[34]", re.IGNORECASE)
_REASONING_MODEL = re.compile(r"(?:^|[/:])(?:o\d|codex-|gpt-(?![34]|oss))", re.IGNORECASE)
_REASONING_TOKENS = 2000
"""Added to the limit, which counts a model's unseen reasoning too."""


class OpenAIModel(ServedModel):
    def __init__(self, name: str, settings: Settings) -> None:
        address = openai_url(settings.openai_base_url)
        self._key = settings.openai_api_key or _NO_KEY
        key = self._key.get_secret_value()
        super().__init__(name, address, settings.llm_deadline, probe_first=False, key=key)
        self._openai_itself = address.host.endswith((".openai.com", ".openai.azure.com"))
        # A deployment on Azure can have any name, and leaving the temperature out is always safe.
        self._reasons = bool(_REASONING_MODEL.search(name)) or (
            self._openai_itself and not _PLAIN_MODEL.search(name)
        )

    def _listed(self) -> Listing:
        listing = httpx.get(
            f"{self.url}/models",
            headers={"Authorization": f"Bearer {self._key.get_secret_value()}"},
            timeout=_PROBE_SECONDS,
            trust_env=not self._loopback,
        )
        models = {str(model["id"]): False for model in listing.raise_for_status().json()["data"]}
        if self._loopback:
            # If this is Ollama, only its own listing says which models it forwards.
            with suppress(*UNREADABLE_LISTING):
                models |= ollama_models(self.url.removesuffix("/v1"))
        return models

    def _chat(self, prompt: Prompt) -> "BaseChatModel":
        from langchain_openai import ChatOpenAI
        from openai import DefaultAsyncHttpxClient, DefaultHttpxClient

        # OpenAI has renamed the limit, and compatible servers may know only the old name.
        limit = "max_completion_tokens" if self._openai_itself or self._reasons else "max_tokens"
        return ChatOpenAI(
            model=self.name,
            base_url=self.url,
            api_key=self._key,
            temperature=None if self._reasons else prompt.temperature,
            extra_body={limit: prompt.max_tokens + (_REASONING_TOKENS if self._reasons else 0)},
            max_retries=0,
            use_responses_api=False,
            openai_proxy=None,
            http_client=DefaultHttpxClient(trust_env=not self._loopback),
            http_async_client=DefaultAsyncHttpxClient(trust_env=not self._loopback),
        )


def openai_url(base: str) -> httpx.URL:
    url = httpx.URL(base.strip("\"' ").rstrip("/"))
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise ValueError("no such address")
    return url
