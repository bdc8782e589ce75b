"""Orders the corpus for a rule: tags say what may be cited, and meaning says what comes first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from agents.sentinel.regulatory.corpus import INTERNATIONAL, Corpus, Entry
from vectorstore.disk_cache import cached
from vectorstore.embedder import Embedder
from vectorstore.index import VectorIndex

_PROVISIONS = 2
_PRINCIPLES = 2
# A bank is bound by national law and only through it by the FATF, so local law comes first.
_JURISDICTION_BOOST = 1.0
_TAG_BOOST = 0.3


@dataclass(frozen=True)
class Ranking:
    entries: Sequence[Entry]
    similarities: Mapping[tuple[str, str], float]
    """By rule id and entry id. Empty without a model, when tags and file order decide."""

    @classmethod
    def by_meaning(cls, corpus: Corpus, folder: Path, embedder: Embedder) -> Self:
        entries = corpus.entries
        texts = [*(entry.text for entry in entries), *corpus.queries.values()]
        # Not an IndexStore, which loads the model each time to check its weights. The queries are
        # saved with the entries, so both come from the same weights and only one run needs them.
        vectors = cached(
            folder / "regulation",
            [embedder.name, *texts],
            lambda: {"vectors": embedder.embed(texts)},
        )["vectors"]
        index = VectorIndex.of(vectors[: len(entries)])
        similarities = {}
        for rule_id, query in zip(corpus.queries, vectors[len(entries) :], strict=True):
            hits = index.search(query)
            for position, similarity in zip(hits.positions, hits.similarities, strict=True):
                similarities[rule_id, entries[position].id] = float(similarity)
        return cls(entries, similarities)

    def provisions(self, rule_id: str, jurisdiction: str) -> list[Entry]:
        """Filtered by tag, since the nearest text can be the wrong law: R.19 for the grey list."""

        def score(entry: Entry) -> float:
            local = entry.jurisdiction == jurisdiction
            return self._similarity(rule_id, entry) + _JURISDICTION_BOOST * local

        fitting = [
            entry
            for entry in self.entries
            if rule_id in entry.rules and entry.jurisdiction in (jurisdiction, INTERNATIONAL)
        ]
        return sorted(fitting, key=score, reverse=True)[:_PROVISIONS]

    def principles(self, rule_ids: Sequence[str]) -> list[tuple[str, Entry]]:
        """The best parts of the ethos for these rules, each with the rule that it suits most."""

        def score(rule_id: str, entry: Entry) -> float:
            return self._similarity(rule_id, entry) + _TAG_BOOST * (rule_id in entry.rules)

        def best_rule(entry: Entry) -> str:
            return max(rule_ids, key=lambda rule_id: score(rule_id, entry))

        pairs = [(best_rule(entry), entry) for entry in self.entries if entry.kind == "ethos"]
        return sorted(pairs, key=lambda pair: score(*pair), reverse=True)[:_PRINCIPLES]

    def _similarity(self, rule_id: str, entry: Entry) -> float:
        return self.similarities.get((rule_id, entry.id), 0.0)
