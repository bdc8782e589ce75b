"""The visitor's guide and their questions, kept in their session alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from streamlit.typing import UploadedFile

from agents.document_qa.document import Document, Upload
from agents.document_qa.open_documents import Ticket
from agents.document_qa.report import Coverage, Report
from agents.hub import shared_hub
from pages.widgets.background import Background
from pages.widgets.caller import current_caller
from pages.widgets.language import language
from pages.widgets.uploads import take_bytes
from services import bounds
from services.bundled import DATA
from services.errors import PayanError
from services.language import Language
from services.safety.card_numbers import hide_card_numbers

_ANSWERS_KEPT = 6
_SAMPLE_NAME = "fictional-heron-card.md"


@dataclass
class GuideVisit:
    name: str
    ticket: Ticket
    coverage: Sequence[Coverage]
    reports: list[Report] = field(default_factory=list)
    """One a question, newest first."""
    late: Background[Report] | None = None
    """The newest question again with the model on, whose report replaces the first."""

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
        self.reports = [reading.report, *self.reports][:_ANSWERS_KEPT]
        answer = reading.report.answers[0]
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
        shared_hub().guides.open_documents.remove(self.ticket)

    def _drop_rewording(self) -> None:
        if self.late:
            self.late.drop()
        self.late = None


class Opening:
    """An upload being read. It has its own thread, so that a rerun of the page does not end it."""

    def __init__(self, file: UploadedFile) -> None:
        self.share = 0.0
        upload = Upload(file.name, take_bytes(file))
        self.work = Background(lambda awaited: self._open(upload))

    def _open(self, upload: Upload) -> GuideVisit | PayanError:
        reader = shared_hub().guides
        reading = reader.read(upload, progress=self._advance)
        if reading.error:
            # A new error, since the traceback of the one raised still holds the document.
            return PayanError(reading.error.text)
        assert reading.guide
        name = hide_card_numbers(PurePath(upload.name).name)[: bounds.NAME_CHARS]
        return GuideVisit(name, reader.open_documents.put(reading.guide), reading.report.coverage)

    def _advance(self, share: float) -> None:
        self.share = share


def open_sample(questions: Iterable[str] = ()) -> GuideVisit | PayanError:
    """Read the fictional sample as an upload would be read, and ask it these questions in order."""
    reader = shared_hub().guides
    reading = reader.read(Upload(_SAMPLE_NAME, (DATA / "guides" / "sample.md").read_bytes()))
    if reading.error:
        return reading.error
    assert reading.guide
    visit = GuideVisit(
        _SAMPLE_NAME, reader.open_documents.put(reading.guide), reading.report.coverage
    )
    for question in questions:
        if error := visit.ask(reading.guide, question):
            visit.close()
            return error
    return visit
