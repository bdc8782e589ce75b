"""What flows through the graph, and what its agents depend on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from operator import add
from typing import Annotated, TypedDict

from agents.benefits.answer import Answer, Explanation, Scores
from agents.benefits.need.fit import Fit
from agents.benefits.request import BenefitsRequest
from agents.catalogue.budget import Budget
from agents.catalogue.cards.card import Card
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.eligibility import Holder
from agents.catalogue.own_cards.known_cards import KnownCards
from agents.catalogue.record import Record
from agents.catalogue.vocabulary import Tier
from agents.catalogue.worth import Worth
from agents.trace import Step
from services.errors import PayanError
from services.language import Language, Text
from services.llm import Awaited, LanguageModel
from vectorstore.embedder import Embedder
from vectorstore.index import Hits, Mask


@dataclass(frozen=True)
class Context:
    catalogue_for: Callable[[bool], Catalogue]
    """Given whether the card is a demo card."""
    cards: KnownCards
    embedder: Embedder
    rewriter: LanguageModel | None
    translator: LanguageModel | None
    awaited: Awaited
    today: date
    disclaimers: Callable[[], Sequence[Text]]
    """Asked last, when it is known where the model ran."""
    exact_demo_only: bool
    own_catalogue: bool
    """Whether a catalogue file stands in for the built-in ones, card files included."""
    most_ranked: int | None


@dataclass(frozen=True)
class Identity:
    """What is known of the card. A known card needs no tier."""

    tier: Tier | None
    demo: bool = False
    card: Card | None = None
    choices: tuple[Card, ...] = ()
    """The cards that it could be."""
    near: tuple[Card, ...] = ()
    """Cards with names like an unknown one."""


@dataclass(frozen=True)
class Listed:
    record: Record
    reasons: Sequence[Text] = field(default=())


@dataclass(frozen=True)
class Findings:
    catalogue: Catalogue
    holder: Holder
    candidates: Hits
    may_apply: Sequence[Listed]
    good_to_know: Sequence[Listed]
    left_out: Sequence[Listed]
    thin: bool
    """Whether the catalogue holds little for this card."""
    eligible: Mask
    """Before the need narrowed them to the candidates."""
    fits: Mapping[str, Fit]
    """How well each candidate meets the need, by id, where that can be told."""
    tier_would_add: int
    name_is_known: bool
    """Whether a card file or a record bears the card's name."""
    budget: Budget | None


@dataclass(frozen=True)
class Scored:
    record: Record
    similarity: float
    scores: Scores
    worth: Worth


class BenefitsState(TypedDict, total=False):
    raw: Mapping[str, object]
    language: Language
    request: BenefitsRequest
    identity: Identity
    findings: Findings
    ranked: Sequence[Scored]
    explanation: Explanation
    error: PayanError
    answer: Answer
    notices: Annotated[list[Text], add]
    trace: Annotated[list[Step], add]
