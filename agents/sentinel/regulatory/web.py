"""Asks Tavily for pages on a rule in a country whose law the corpus does not cover."""

import logging
import time
from dataclasses import dataclass

import httpx
from pydantic import BaseModel, SecretStr

from agents.sentinel.regulatory.snippet import is_web_link
from services.settings import LOOPBACK_NAMES

logger = logging.getLogger(__name__)

_RESULTS = 2
_TIMEOUT_SECONDS = 5.0
# A run can have many gaps, and must not wait out the timeout for each.
_PAUSE_SECONDS = 300
_TITLE_CHARS = 150
_EXCERPT_CHARS = 500


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _Reply(BaseModel):
    results: list[_Result]


@dataclass(frozen=True)
class WebPage:
    url: str
    title: str
    excerpt: str


class WebSearch:
    def __init__(self, url: str, key: SecretStr) -> None:
        self._url = url
        self._key = key
        self._paused_until = 0.0

    def find(self, subject: str, country_code: str) -> list[WebPage] | None:
        """None if the search failed, so that the gap can be tried again later."""
        import pycountry  # Only those who opt in pay for the import.

        # Only a name from the ISO table is sent, never what a file had in that column.
        country = pycountry.countries.get(alpha_2=country_code)
        if country is None:
            return []
        if time.monotonic() < self._paused_until:
            return None
        try:
            results = self._ask(f"{country.name} anti-money laundering regulation: {subject}")
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            # The error's message can quote the key.
            logger.warning("The web search for citations failed with %s.", type(error).__name__)
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
            return None
        return [
            WebPage(result.url, _line(result.title or "", _TITLE_CHARS) or "Untitled page", excerpt)
            for result in results
            if result.url
            and is_web_link(result.url)
            and (excerpt := _line(result.content or "", _EXCERPT_CHARS))
        ][:_RESULTS]

    def _ask(self, query: str) -> list[_Result]:
        response = httpx.post(
            self._url,
            headers={"Authorization": f"Bearer {self._key.get_secret_value().strip()}"},
            json={"query": query, "max_results": _RESULTS, "search_depth": "basic"},
            timeout=_TIMEOUT_SECONDS,
            trust_env=httpx.URL(self._url).host not in LOOPBACK_NAMES,
        )
        return _Reply.model_validate_json(response.raise_for_status().content).results


def _line(text: str, longest: int) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
