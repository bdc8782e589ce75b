"""Reads an upload, which ends as an open guide, a locked PDF or a refusal."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath

from agents.document_qa.document import Upload
from agents.hub import shared_hub
from pages.screens.guide.making import CardMaking
from pages.screens.guide.visit import GuideVisit
from pages.widgets.background import Background
from services import bounds
from services.bundled import DATA
from services.language import Text
from services.safety.card_numbers import hide_card_numbers
from vectorstore.document_errors import EncryptedDocumentError, WrongPasswordError

_SAMPLE_NAME = "fictional-heron-card.md"


@dataclass
class Refused:
    """It holds an error's text alone, since the error's traceback still holds the document."""

    name: str
    reason: Text
    seen: bool = False


@dataclass(frozen=True)
class Locked:
    name: str
    upload: Upload
    """Without any password that was tried."""
    wrong_password: bool


class Opening:
    """An upload being read. It has its own thread, so that a rerun of the page does not end it."""

    def __init__(self, upload: Upload) -> None:
        self.share = 0.0
        self.work = Background(lambda awaited: _open(upload, self._advance))

    def _advance(self, share: float) -> None:
        self.share = share


def open_sample(questions: Iterable[str] = ()) -> GuideVisit | Locked | Refused:
    """Read the fictional sample as an upload would be read, and ask it these questions in order."""
    sample = Upload(_SAMPLE_NAME, (DATA / "guides" / "sample.md").read_bytes())
    visit = _open(sample, lambda share: None)
    if isinstance(visit, GuideVisit):
        guide = shared_hub().guides.open_documents.get(visit.ticket)
        for question in questions:
            if guide and (error := visit.ask(guide, question)):
                visit.close()
                return Refused(visit.name, error.text)
    return visit


def _open(upload: Upload, progress: Callable[[float], None]) -> GuideVisit | Locked | Refused:
    reader = shared_hub().guides
    reading = reader.read(upload, progress=progress)
    name = hide_card_numbers(PurePath(upload.name).name)[: bounds.NAME_CHARS]
    if isinstance(reading.error, EncryptedDocumentError | WrongPasswordError):
        return Locked(name, replace(upload, password=None), bool(upload.password))
    if reading.error:
        return Refused(name, reading.error.text)
    assert reading.guide
    report = reading.report
    making = CardMaking(name, report.subject, report.facts)
    return GuideVisit(name, reader.open_documents.put(reading.guide), report.coverage, making)
