"""Finds which benefit topics a guide mentions, and the passage that says most about each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from langgraph.runtime import Runtime

from agents.document_qa.report import Coverage, Quote
from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome
from services.text.topics import all_topics, topics_in
from vectorstore.chunks import Passage
from vectorstore.embedder import Embedder
from vectorstore.statements import Statement

TOPICS = (
    *("lounge", "insurance", "fuel", "forex", "cashback", "rewards", "rental_car", "trip_delay"),
    *("trip_cancellation", "baggage", "accident_cover", "medical", "roadside", "warranty"),
    *("purchase_protection", "return_protection", "phone_cover", "fraud", "emergency"),
    *("concierge", "dining", "movies", "golf", "fees", "interest", "cash_withdrawal"),
)

_CANDIDATES = 5
_HEADING_BONUS = 0.1
# Below this, the word is there but the topic is not: "in the interest of", "a bag of".
_LEAST_SIMILARITY = 0.35


@dataclass(frozen=True)
class _Mention:
    passage: Passage
    statement: Statement
    headed: bool
    """Whether the passage's heading names the topic too."""

    @property
    def sentence(self) -> str:
        return self.statement.text

    @property
    def is_label(self) -> bool:
        """A title or a table's header names the topic, and says nothing about it."""
        return not (self.sentence.endswith(".") or any(map(str.isdigit, self.sentence[3:])))


def survey(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    mentions = _mentions(state["guide"].index.passages)
    coverage = [
        Coverage(topic=topic, status="mentioned" if quote else "absent", passage=quote)
        for topic in TOPICS
        for quote in [_best(topic, mentions[topic], runtime.context.embedder)]
    ]
    found = [entry.topic for entry in coverage if entry.passage]
    decision = f"Found {len(found)} of {len(TOPICS)} topics."
    return Outcome({"coverage": coverage}, decision, output={"found": found})


def _mentions(passages: Sequence[Passage]) -> dict[str, list[_Mention]]:
    mentions: dict[str, list[_Mention]] = defaultdict(list)
    topics_of = cache(topics_in)
    for passage in passages:
        headed = topics_of(passage.heading)
        for place, statement in enumerate(passage.statements):
            named = topics_of(statement.text)
            for topic in named | headed if place == 0 else named:
                mentions[topic].append(_Mention(passage, statement, topic in headed))
    return mentions


def _best(topic: str, mentions: list[_Mention], embedder: Embedder) -> Quote | None:
    # A section's opening says what the benefit is. Stray mentions are the fallback.
    candidates = [m for m in mentions if m.headed][:_CANDIDATES]
    candidates += [m for m in mentions if not m.headed][:_CANDIDATES]
    texts = [f"{m.passage.heading}: {m.sentence}" if m.headed else m.sentence for m in candidates]
    similarities = embedder.embed(texts) @ embedder.embed_query(all_topics()[topic].query)
    scores = {
        mention: similarity + _HEADING_BONUS * mention.headed
        for mention, similarity in zip(candidates, similarities, strict=True)
    }
    relevant = [mention for mention in scores if scores[mention] >= _LEAST_SIMILARITY]
    best = max(relevant, key=lambda mention: (not mention.is_label, scores[mention]), default=None)
    return Quote.of(best.passage, best.statement) if best else None
