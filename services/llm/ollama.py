"""Ollama, through its own protocol."""

import ipaddress
import os
import re
import ssl
from typing import TYPE_CHECKING

import httpx

from services.llm.interface import Prompt
from services.llm.served import Listing, ServedModel, is_local
from services.runtime.lazy import once_per_process
from services.settings import Settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_ollama import ChatOllama

_PROBE_SECONDS = 1.0
# Pages wait for the probe, and a loopback port that is open accepts at once.
_LOOPBACK_CONNECT_SECONDS = 0.1
_CONTEXT_TOKENS = 4096

_OWN_PORT = 11434
_SCHEME_PORTS = {"http": 80, "https": 443}
_HOST_AND_PORT = re.compile(r"(\[[^\[\]]*\]|[^:\[\]]*):([^:\[\]]*)")


class OllamaModel(ServedModel):
    def __init__(self, name: str, settings: Settings) -> None:
        address = ollama_url(settings.ollama_host)
        super().__init__(name, address, settings.llm_deadline, probe_first=settings.llm == "auto")

    def _listed(self) -> Listing:
        return ollama_models(self.url)

    def _chat(self, prompt: Prompt) -> "BaseChatModel":
        return _chat_class()(
            model=self.name,
            base_url=self.url,
            temperature=prompt.temperature,
            num_predict=prompt.max_tokens,
            num_ctx=_CONTEXT_TOKENS,
            # Thinking would use up the reply's tokens. gpt-oss has levels, and no "off".
            reasoning="low" if "gpt-oss" in self.name.lower() else False,
            # With `trust_env`, even loopback prompts go through HTTP_PROXY.
            client_kwargs={"trust_env": False, "verify": _authorities()},
        )


def ollama_models(url: str) -> Listing:
    address = httpx.URL(f"{url}/api/tags")
    connect = _LOOPBACK_CONNECT_SECONDS if is_local(address.host) else _PROBE_SECONDS
    tags = httpx.get(
        address,
        timeout=httpx.Timeout(_PROBE_SECONDS, connect=connect),
        trust_env=False,
        verify=address.scheme == "https" and _authorities(),  # Slow to load, and unused by HTTP.
    )
    return {
        str(model.get("name") or model["model"]): bool(model.get("remote_host"))
        for model in tags.raise_for_status().json()["models"]
    }


@once_per_process
def _chat_class() -> type["ChatOllama"]:
    """Ollama's client reads OLLAMA_HOST as it is imported, and fails on forms that Ollama takes."""
    hidden = {name: os.environ.pop(name) for name in {"OLLAMA_HOST"} & os.environ.keys()}
    try:
        from langchain_ollama import ChatOllama
    finally:
        os.environ.update(hidden)
    return ChatOllama


@once_per_process
def _authorities() -> ssl.SSLContext:
    """httpx's own certificate authorities, and the system's or those in SSL_CERT_FILE."""
    context = httpx.create_ssl_context(trust_env=False)
    context.load_default_certs()
    return context


def ollama_url(variable: str) -> httpx.URL:
    """OLLAMA_HOST as Ollama's `envconfig.ConnectableHost` reads it, and any user and password."""
    text = variable.strip().strip("\"'").strip()
    if text == "ollama.com":
        text = "https://ollama.com"
    scheme, rest = text.split("://", 1) if "://" in text else ("", text)
    authority, _, path = rest.partition("/")
    credentials, _, place = authority.rpartition("@")
    host, port = parts.groups() if (parts := _HOST_AND_PORT.fullmatch(place)) else (place, "")
    if not (re.fullmatch(r"\+?[0-9]+", port) and int(port) < 2**16):
        port = _SCHEME_PORTS.get(scheme, _OWN_PORT)
    url = httpx.URL(
        f"{scheme or 'http'}://{credentials}@{_connectable(host)}:{int(port)}/{path}".rstrip("/")
    )
    if url.scheme not in _SCHEME_PORTS or url.port == 0 or "%" in url.host:
        raise ValueError("no such address")
    return url


def _connectable(host: str) -> str:
    """A server can listen on 0.0.0.0 or [::], but not every system can connect to them."""
    try:
        address = ipaddress.ip_address(host.strip("[]") or "127.0.0.1")
    except ValueError:
        return host
    if address.version == 4:
        return "127.0.0.1" if address.is_unspecified else str(address)
    return "[::1]" if address.is_unspecified else f"[{address}]"
