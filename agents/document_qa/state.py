"""What flows through the graph, and what its agents depend on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import add
from typing import Annotated, TypedDict

from agents.catalogue.own_cards.draft import DocumentSubject, Draft
from agents.document_qa.document import Document, Upload
from agents.document_qa.report import Coverage, GuideAnswer, Report
from agents.trace import Step
from services.errors import PayanError
from services.language import Language, Text
from services.llm import Awaited, LanguageModel
from vectorstore.answer_check import AnswerCheck
from vectorstore.embedder import Embedder
from vectorstore.reranker import Reranker


@dataclass(frozen=True)
class Context:
    embedder: Embedder
    reranker: Reranker
    answer_check: AnswerCheck
    for_questions: bool
    """Whether an upload is to be made ready for search, which drafting does not need."""
    rewriter: LanguageModel | None
    rewording_seconds: float
    awaited: Awaited
    progress: Callable[[float], None]
    """Told what share of the document is ready."""
    disclaimers: Callable[[], Sequence[Text]]
    """Asked last, when it is known where the model ran."""


class DocumentState(TypedDict, total=False):
    source: Upload | Document
    questions: Sequence[str] | None
    """None asks for the guide's facts, and what it covers."""
    card: str | None
    """Which of the document's cards the facts are wanted for. None is all of them."""
    language: Language
    guide: Document
    subject: DocumentSubject
    facts: list[Draft]
    coverage: list[Coverage]
    answers: list[GuideAnswer]
    error: PayanError
    report: Report
    trace: Annotated[list[Step], add]
