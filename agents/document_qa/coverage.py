"""Tells which benefit topics a guide gives, excludes or only mentions, and where it does so."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from langgraph.runtime import Runtime

from agents.catalogue.cards.facts import EarnRule, Exclusions
from agents.catalogue.own_cards.draft import Draft
from agents.catalogue.spending import categories
from agents.document_qa.drafts.grounding import quoted_words
from agents.document_qa.drafts.vocabulary import has, templates
from agents.document_qa.report import Coverage, Quote
from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome
from services.safety.card_numbers import hide_card_numbers
from services.text.topics import topics_in
from vectorstore.chunks import Passage
from vectorstore.statements import Role, Statement, without_marker

TOPICS = (
    *("lounge", "insurance", "fuel", "forex", "cashback", "rewards", "rental_car", "trip_delay"),
    *("trip_cancellation", "baggage", "accident_cover", "medical", "roadside", "warranty"),
    *("purchase_protection", "return_protection", "phone_cover", "fraud", "emergency"),
    *("concierge", "dining", "movies", "golf", "fees", "interest", "cash_withdrawal"),
)
_COSTS = frozenset({"forex", "fees", "interest", "cash_withdrawal"})
"""Topics that are given once the guide states the price."""
_SPENDS = frozenset({"fuel", "dining", "movies"})
"""Topics that are given by a rate on that kind of spending."""


class _Mention(NamedTuple):
    passage: Passage
    statement: Statement


def survey(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    coverage = coverage_of(state["guide"].index.passages, state["facts"])
    found = [entry.topic for entry in coverage if entry.passage]
    decision = f"Found {len(found)} of {len(TOPICS)} topics."
    return Outcome({"coverage": coverage}, decision, output={"found": found})


def coverage_of(passages: Sequence[Passage], drafts: Sequence[Draft]) -> list[Coverage]:
    terms = [
        _Mention(passage, statement)
        for passage in passages
        for statement in passage.statements
        if statement.role is Role.TERM
    ]
    topics_of = cache(_mentioned)
    mentions = defaultdict(list)
    for term in terms:
        for topic in topics_of(term.statement.text):
            mentions[topic].append(term)
    return [_covered(topic, drafts, terms, mentions[topic]) for topic in TOPICS]


def _mentioned(text: str) -> set[str]:
    return {topic for topic in topics_in(text) if has(templates("topics").get(topic, ""), text)}


def _covered(
    topic: str, drafts: Sequence[Draft], terms: list[_Mention], mentions: list[_Mention]
) -> Coverage:
    for draft in drafts:
        if topic in _given_by(draft) and (quote := _shown(draft, terms, mentions)):
            return Coverage(topic=topic, status="given", passage=quote)
    for draft in drafts:
        if topic in _excluded_by(draft) and (quote := _shown(draft, terms, mentions)):
            return Coverage(topic=topic, status="excluded", passage=quote)
    if not mentions:
        return Coverage(topic=topic, status="absent", passage=None)
    others = [each for each in mentions if not _withholds(each.statement, topic)]
    if not others and topic not in _COSTS:
        return Coverage(topic=topic, status="excluded", passage=Quote.of(*mentions[0]))
    # A section on the topic says more of it than a stray word does.
    headed = (each for each in others if topic in topics_in(each.passage.heading))
    best = next(headed, (others or mentions)[0])
    return Coverage(topic=topic, status="mentioned", passage=Quote.of(*best))


def _given_by(draft: Draft) -> Iterator[str | None]:
    if draft.kind == "fee":
        yield from [draft.topic if draft.topic in _COSTS else "fees"]
    elif draft.kind != "exclusion" and not has("{withheld}", draft.summary[:60]):
        yield draft.topic
    if draft.kind == "cover":
        yield "insurance"
    if isinstance(draft.fact, EarnRule):
        yield from _topics_of(draft.fact.categories) & _SPENDS


def _excluded_by(draft: Draft) -> set[str]:
    return (
        _topics_of(draft.fact.categories) & _SPENDS if isinstance(draft.fact, Exclusions) else set()
    )


def _topics_of(spends: Sequence[str]) -> set[str]:
    return {categories()[each].topic or each for each in spends}


def _withholds(statement: Statement, topic: str) -> bool:
    """That premiums earn no cashback says nothing of whether the card has insurance."""
    said = (statement.text, statement.lead_in)
    if topic not in {*_SPENDS, "cashback", "rewards"} and has("{rewards}", " ".join(said)):
        return False
    return any(has("{withheld}", each) for each in said)


def _shown(draft: Draft, terms: list[_Mention], mentions: list[_Mention]) -> Quote | None:
    """The statement of its quote that names the topic, or else its first."""
    for each in (*mentions, *terms):
        said = without_marker(quoted_words(each.statement))
        if each.passage.page == draft.page and hide_card_numbers(said) in draft.quote:
            return Quote.of(*each)
    return None
