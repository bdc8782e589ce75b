"""Any endpoint that speaks OpenAI's chat completions protocol."""

from typing import TYPE_CHECKING

import httpx
from pydantic import SecretStr

from services.llm.interface import Prompt
from services.llm.served import ServedModel
from services.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_PROBE_SECONDS = 3.0
# The client insists on a key, which a local server ignores.
_NO_KEY = SecretStr("none")


class OpenAIModel(ServedModel):
    def __init__(self, name: str, settings: Settings) -> None:
        address = openai_url(settings.openai_base_url)
        super().__init__(name, address, settings.llm_deadline, probe_first=False)
        self._key = settings.openai_api_key or _NO_KEY
        self._openai_itself = address.host.endswith((".openai.com", ".openai.azure.com"))

    def _listed(self) -> list[str]:
        listing = httpx.get(
            f"{self.url}/models",
            headers={"Authorization": f"Bearer {self._key.get_secret_value()}"},
            timeout=_PROBE_SECONDS,
            trust_env=not self._loopback,
        )
        return [str(model["id"]) for model in listing.raise_for_status().json()["data"]]

    def _chat(self, prompt: Prompt) -> "BaseChatModel":
        from langchain_openai import ChatOpenAI
        from openai import DefaultAsyncHttpxClient, DefaultHttpxClient

        return ChatOpenAI(
            model=self.name,
            base_url=self.url,
            api_key=self._key,
            temperature=prompt.temperature,
            # OpenAI has renamed the limit, and compatible servers may know only the old name.
            extra_body={
                "max_completion_tokens" if self._openai_itself else "max_tokens": prompt.max_tokens
            },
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
