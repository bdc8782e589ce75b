"""Ollama, through its own protocol."""

from typing import TYPE_CHECKING

import httpx

from services.llm.interface import Prompt
from services.llm.served import ServedModel
from services.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_PROBE_SECONDS = 1.0
_CONTEXT_TOKENS = 4096


class OllamaModel(ServedModel):
    def __init__(self, name: str, settings: Settings) -> None:
        address = ollama_url(settings.ollama_host)
        super().__init__(name, address, settings.llm_deadline, probe_first=settings.llm == "auto")

    def _listed(self) -> list[str]:
        tags = httpx.get(f"{self.url}/api/tags", timeout=_PROBE_SECONDS, trust_env=False)
        models = tags.raise_for_status().json()["models"]
        return [str(model.get("name") or model["model"]) for model in models]

    def _chat(self, prompt: Prompt) -> "BaseChatModel":
        from langchain_ollama import ChatOllama

        return ChatOllama(
            model=self.name,
            base_url=self.url,
            temperature=prompt.temperature,
            num_predict=prompt.max_tokens,
            num_ctx=_CONTEXT_TOKENS,
            # Otherwise even loopback prompts go through HTTP_PROXY.
            client_kwargs={"trust_env": False},
        )


def ollama_url(host: str) -> httpx.URL:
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
