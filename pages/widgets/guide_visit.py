"""The visitor's guide and their questions, kept in their session alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from agents.guides.guide import Guide, Upload
from agents.guides.report import Coverage, Report
from agents.guides.shelf import Ticket
from agents.hub import shared_hub
from pages.widgets.background import Background
from pages.widgets.caller import current_caller
from pages.widgets.language import language
from services import limits
from services.card_numbers import hide_card_numbers
from services.errors import PayanError
from services.language import Language

_ANSWERS_KEPT = 6


@dataclass
class GuideVisit:
    name: str
    ticket: Ticket
    coverage: Sequence[Coverage]
    reports: list[Report] = field(default_factory=list)
    """One a question, newest first."""
    late: Background[Report] | None = None
    """The newest question again with the model on, whose report replaces the first."""

    def ask(self, guide: Guide, question: str) -> PayanError | None:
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
        shared_hub().guides.shelf.remove(self.ticket)

    def _drop_rewording(self) -> None:
        if self.late:
            self.late.drop()
        self.late = None


class Opening:
    """An upload being read. It has its own thread, so that a rerun of the page does not end it."""

    def __init__(self, file: UploadedFile) -> None:
        self.share = 0.0
        upload = Upload(file.name, file.getvalue())
        _release(file)
        self.work = Background(lambda awaited: self._open(upload))

    def _open(self, upload: Upload) -> GuideVisit | PayanError:
        reader = shared_hub().guides
        reading = reader.read(upload, progress=self._advance)
        if reading.error:
            # A new error, since the traceback of the one raised still holds the document.
            return PayanError(reading.error.text)
        assert reading.guide
        name = hide_card_numbers(PurePath(upload.name).name)[: limits.NAME_CHARS]
        return GuideVisit(name, reader.shelf.put(reading.guide), reading.report.coverage)

    def _advance(self, share: float) -> None:
        self.share = share


def _release(file: UploadedFile) -> None:
    """Streamlit would hold the file's bytes until the session ends, and has no public way out."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
