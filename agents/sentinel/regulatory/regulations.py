"""Cites regulation and the ethos for the rules that an alert has hit."""

import logging
import threading
from collections.abc import Iterable

from agents.sentinel.regulatory.corpus import INTERNATIONAL, load_corpus
from agents.sentinel.regulatory.ranking import Ranking
from agents.sentinel.regulatory.snippet import Snippet
from agents.sentinel.regulatory.web import WebSearch
from services.clock import Clock, utc_now
from services.errors import log_unexpected
from services.settings import Settings
from vectorstore.embedder import Embedder, shared_embedder
from vectorstore.models import ModelUnavailableError

logger = logging.getLogger(__name__)

_REGULATORS = {"RBI": "IN", "MAS": "SG", "HKMA": "HK", "FINMA": "CH", "FINCEN": "US"}


class Regulations:
    """Safe to share between threads."""

    def __init__(
        self, settings: Settings, embedder: Embedder | None = None, clock: Clock = utc_now
    ) -> None:
        self._corpus = load_corpus()
        self._entries = {entry.id: entry for entry in self._corpus.entries}
        self._folder = settings.home / "indexes"
        self._embedder = embedder or shared_embedder(settings.embedding_model)
        self._clock = clock
        key = settings.tavily_api_key
        self._web = WebSearch(settings.tavily_url, key) if key else None
        self._found_on_web: set[Snippet] = set()
        self._ranking: Ranking | None = None
        self._cache: dict[tuple[str, ...], list[Snippet]] = {}
        self._lock = threading.Lock()
        self.ethos_version = self._corpus.ethos_version
        self.cache_hits = 0

    def warm(self) -> None:
        """Read the saved vectors, or make them. Tries the model again if it failed before."""
        with self._lock:
            if self._ranking is None or not self._ranking.similarities:
                self._ranking = self._rank()
                self._cache.clear()

    def cite(self, rule_ids: Iterable[str], jurisdictions: Iterable[str] = ()) -> list[Snippet]:
        """Each rule's provisions in each jurisdiction, then the two best parts of the ethos.

        A provision that several rules share is given once for each of them.
        """
        rules = list(dict.fromkeys(rule_ids))
        if not rules:
            return []
        places = list(dict.fromkeys(map(_code_of, jurisdictions))) or [INTERNATIONAL]
        with self._lock:
            ranking = self._ranking = self._ranking or self._rank()
            snippets = [
                snippet
                for rule_id in rules
                for place in places
                for snippet in self._remembered(ranking, rule_id, place)
            ]
        for rule_id, entry in ranking.principles(rules):
            snippets.append(entry.cited(rule_id, self.ethos_version))
        return list(filter(self.exists, dict.fromkeys(snippets)))

    def exists(self, snippet: Snippet) -> bool:
        """Whether its text, section, link and date are the corpus's, or those of a page found."""
        if entry := self._entries.get(snippet.id):
            return snippet == entry.cited(snippet.rule_id, self.ethos_version)
        return snippet in self._found_on_web

    def _rank(self) -> Ranking:
        try:
            return Ranking.by_meaning(self._corpus, self._folder, self._embedder)
        except ModelUnavailableError:
            logger.warning("Without the search model, citations are chosen by their tags alone.")
        except Exception as error:  # No fault of the model is worth losing an alert for.
            log_unexpected(logger, "Ranking citations", error)
        return Ranking(self._corpus.entries, similarities={})

    def _remembered(self, ranking: Ranking, rule_id: str, place: str) -> list[Snippet]:
        key = (rule_id, place, self._corpus.version, self.ethos_version)
        if key in self._cache:
            self.cache_hits += 1
            return self._cache[key]
        provisions = ranking.provisions(rule_id, place)
        snippets = [entry.cited(rule_id, self.ethos_version) for entry in provisions]
        if all(entry.jurisdiction != place for entry in provisions):
            if (pages := self._from_web(rule_id, place)) is None:
                return snippets
            snippets += pages
        self._cache[key] = snippets
        return snippets

    def _from_web(self, rule_id: str, place: str) -> list[Snippet] | None:
        if self._web is None or rule_id not in self._corpus.queries:
            return []
        if (pages := self._web.find(self._corpus.queries[rule_id], place)) is None:
            return None
        snippets = [
            Snippet(
                rule_id=rule_id,
                id=page.url,
                text=f"Web search result, not checked: {page.excerpt}",
                jurisdiction=place,
                section=page.title,
                source_url=page.url,
                date=self._clock().date().isoformat(),
                kind="web",
                ethos_version=self.ethos_version,
            )
            for page in pages
        ]
        self._found_on_web.update(snippets)
        return snippets


def _code_of(jurisdiction: str) -> str:
    """A country's code, from itself or its regulator. Anything else gets the FATF's standard."""
    name = jurisdiction.strip().upper()
    code = _REGULATORS.get(name.partition("/")[0], name)
    return code if len(code) == 2 else INTERNATIONAL
