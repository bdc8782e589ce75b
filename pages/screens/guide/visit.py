"""The visitor's guide and their questions, kept in their session alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from agents.document_qa.document import Document
from agents.document_qa.open_documents import Ticket
from agents.document_qa.report import Coverage, Report
from agents.hub import shared_hub
from pages.screens.guide.making import CardMaking
from pages.widgets.background import Background
from pages.widgets.caller import current_caller
from pages.widgets.language import language
from services.errors import PayanError
from services.language import Language

_ANSWERS_KEPT = 6


@dataclass
class GuideVisit:
    name: str
    ticket: Ticket
    coverage: Sequence[Coverage]
    making: CardMaking
    open_tab: int = 0
    reports: list[Report] = field(default_factory=list)
    """One a question, newest first."""
    late: Background[Report] | None = None
    """The newest question again with the model on, whose report replaces the first."""
    pictures: dict[tuple[int, tuple[str, ...]], str] = field(default_factory=dict, repr=False)
    """The last one drawn, in Base64, by its page and marked words."""

    def ask(self, guide: Document, question: str) -> PayanError | None:
        try:
            current_caller().count_public()
        except PayanError as error:
            return error
        reader = shared_hub().guides
        reading = reader.read(guide, [question], language=language(), use_models=False)
        if reading.error:
            return reading.error
        self._drop_rewording()
        answer = reading.report.answers[0]
        others = [each for each in self.reports if each.answers[0].question != answer.question]
        self.reports = [reading.report, *others][:_ANSWERS_KEPT]
        if reader.rewriter and answer.answered and language() is Language.ENGLISH:
            self.late = Background(
                lambda awaited: reader.read(guide, [answer.question], awaited=awaited).report
            )
        return None

    def take_rewording(self) -> None:
        if self.late and (report := self.late.result(patience=0.1)):
            self.late = None
            if report.answers:
                self.reports[0] = report

    def close(self) -> None:
        self._drop_rewording()
        self.pictures = {}
        shared_hub().guides.open_documents.remove(self.ticket)

    def _drop_rewording(self) -> None:
        if self.late:
            self.late.drop()
        self.late = None
