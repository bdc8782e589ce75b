"""The one state that all six graphs share, and what a turn lends them."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

from langgraph.runtime import Runtime

from agents.advisor.comparing import Comparison
from agents.advisor.consultation import Consultation, Goal, Intent, Question
from agents.advisor.parsing.answers import ParsedAnswers
from agents.advisor.parsing.request import Request
from agents.advisor.product import Product
from agents.advisor.products import ProductCatalogue
from agents.advisor.reading import Message
from agents.advisor.rules import Assessment
from agents.banking_guides.answers import KnowledgeAnswer
from agents.banking_guides.guides import Guide
from agents.banking_guides.query import Query
from agents.trace import OnStep, Step
from services.errors import PayanError
from services.language import Language, Text
from services.llm import Awaited, LanguageModel

Json = dict[str, Any]


class ConversationState(TypedDict, total=False):
    """Only `consultation` outlives the turn."""

    consultation: Consultation
    user_message: str
    message: Message
    request: Request
    parsed: ParsedAnswers
    unread: bool
    """The message says something about the profile that is not yet in it."""
    goal: Goal
    missing_slots: list[Question]
    to_ask: Question | None

    products: list[Product]
    assessments: list[Assessment]
    comparison: Comparison
    query: Query
    guides: list[Guide]
    explanation: KnowledgeAnswer

    notices: list[Text]
    """Said before the response: what was noted, doubted or switched."""
    response: list[Text | str]
    card: Json
    eligible_products: list[str]
    error: PayanError
    trace: Annotated[list[Step], operator.add]


@dataclass(frozen=True)
class Context:
    language: Language
    user_context: Json
    hint: Intent | None
    """A router's reading of the message, for when its words settle nothing."""
    catalogue: ProductCatalogue
    nearest_guide: Callable[[str], Guide | None]
    model: LanguageModel | None
    awaited: Awaited
    on_step: OnStep


Run = Runtime[Context]
