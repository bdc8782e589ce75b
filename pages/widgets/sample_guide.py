"""A fictional guide, for a visitor who has none at hand."""

from collections.abc import Iterable

from agents.guides.guide import Upload
from agents.hub import shared_hub
from pages.widgets.guide_visit import GuideVisit
from services.bundled import DATA
from services.errors import PayanError

_NAME = "fictional-heron-card.md"


def open_sample(questions: Iterable[str] = ()) -> GuideVisit | PayanError:
    """Read the sample as an upload would be read, and ask it these questions in order."""
    reader = shared_hub().guides
    reading = reader.read(Upload(_NAME, (DATA / "guides" / "sample.md").read_bytes()))
    if reading.error:
        return reading.error
    assert reading.guide
    visit = GuideVisit(_NAME, reader.shelf.put(reading.guide), reading.report.coverage)
    for question in questions:
        if error := visit.ask(reading.guide, question):
            visit.close()
            return error
    return visit
