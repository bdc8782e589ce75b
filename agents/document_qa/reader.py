"""The one way in to the guides graph, for the page and the API."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agents.document_qa.document import Document, Upload
from agents.document_qa.open_documents import OpenDocuments
from agents.document_qa.report import Report
from agents.trace import run_graph
from services import bounds
from services.errors import PayanError
from services.language import Language, Text
from services.llm import Awaited, always, open_model
from services.safety.compliance import disclaimers
from services.settings import Settings
from vectorstore.answer_check import shared_answer_check
from vectorstore.embedder import shared_embedder
from vectorstore.reranker import shared_reranker


@dataclass(frozen=True)
class Reading:
    report: Report
    error: PayanError | None
    guide: Document | None
    """To ask again without reading again. The reader keeps no reference to it."""


class DocumentReader:
    def __init__(self, settings: Settings) -> None:
        self.embedder = shared_embedder(settings.embedding_model)
        self.reranker = shared_reranker(settings.reranker_model)
        self.answer_check = shared_answer_check(settings.answer_model)
        self.rewriter = open_model(settings, settings.model)
        self.open_documents = OpenDocuments(bounds.GUIDES_HELD_CHARS)
        self._shared_server = settings.serves_others
        self._rewording_seconds = settings.llm_deadline

    @property
    def disclaimers(self) -> list[Text]:
        remote = bool(self.rewriter and self.rewriter.remote)
        return disclaimers(remote_model=remote, shared_server=self._shared_server)

    def warm(self) -> None:
        """Fetch the models now, so that a guide can be asked offline later."""
        self.reranker.fetch()
        self.answer_check.fetch()

    def read(
        self,
        source: Upload | Document,
        questions: Sequence[str] | None = None,
        *,
        card: str | None = None,
        language: Language = Language.ENGLISH,
        for_questions: bool = True,
        use_models: bool = True,
        awaited: Awaited = always,
        progress: Callable[[float], None] = lambda share: None,
    ) -> Reading:
        """Answer the questions or, given None, draft the guide's facts and list what it covers.

        Args:
            card: Which of the document's cards to draft facts for.
            language: Of Payan's own messages. Quotes stay as the guide has them.
            for_questions: False loads no model, for a caller who wants only the facts.
            use_models: False gives the complete answer at once, without a rewording.
            awaited: Asked between questions and while a model works. False ends the work.
            progress: Told what share of an upload has been read.
        """
        # Importing LangGraph takes over a second, which the first paint should not wait for.
        from agents.document_qa.compliance import refusal
        from agents.document_qa.graph import guides_graph
        from agents.document_qa.state import Context

        if isinstance(source, Upload) and questions:
            self._load_models_ahead()
        context = Context(
            embedder=self.embedder,
            reranker=self.reranker,
            answer_check=self.answer_check,
            for_questions=for_questions,
            rewriter=self.rewriter if use_models else None,
            rewording_seconds=self._rewording_seconds,
            awaited=awaited,
            progress=progress,
            disclaimers=lambda: self.disclaimers,
        )
        request = {"source": source, "questions": questions, "card": card, "language": language}
        state = run_graph(guides_graph(), request, context)
        # With no question waiting, reading has the processor to itself first.
        if isinstance(source, Upload) and for_questions and not questions and "guide" in state:
            self._load_models_ahead()
        report = state.get("report") or refusal(state["error"], language, self.disclaimers)
        report.trace = state["trace"]
        return Reading(report, state.get("error"), state.get("guide"))

    def _load_models_ahead(self) -> None:
        self.reranker.load_ahead()
        self.answer_check.load_ahead()
