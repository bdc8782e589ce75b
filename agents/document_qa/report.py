"""What the guide reader shows: the API's reply, and what the page draws."""

from typing import Literal, Self

from pydantic import BaseModel, computed_field

from agents.catalogue.own_cards.draft import DocumentSubject, Draft
from agents.trace import Step
from services.language import _
from services.safety.card_numbers import hide_card_numbers
from vectorstore.chunks import Passage
from vectorstore.statements import Statement

QUOTED = frozenset(
    {"question", "answer", "text", "key_sentence", "heading", "searched_for", "lead_in", "marked"}
    | {"table", "which_card", "facts", "subject"}
)
"""Fields in the document's or the visitor's own words, which compliance must not reword."""


NOT_SAID = _("This guide does not say.")
NOT_SURE = _("Not sure. The closest passage is:")
WHICH_CARD = _("It depends on the card. Ask again with the name of yours.")
NOT_UNDERSTOOD = _(
    "The question was not understood. Name the benefit, such as lounge, insurance or cashback, "
    "or ask in English."
)


class Quote(BaseModel):
    text: str
    page: int
    heading: str
    key_sentence: str
    """A part of `text`."""

    @classmethod
    def of(cls, passage: Passage, statement: Statement) -> Self:
        # Digits that were harmless on the page can read as a card number once cut out of it.
        return cls(
            text=hide_card_numbers(passage.text),
            page=passage.page,
            heading=hide_card_numbers(passage.heading),
            key_sentence=hide_card_numbers(statement.text),
        )


class AnswerTable(BaseModel):
    headings: list[str]
    """Empty if the table has none."""
    rows: list[list[str]]
    """A cell may have several lines."""


class GuideAnswer(BaseModel):
    question: str
    outcome: Literal["answer", "not_sure", "not_found", "not_understood"]
    answer: str
    """What the person reads first: the document's words with any lead-in, or why there are none."""
    lead_in: str | None = None
    """What introduces the answer's list or table. `answer` opens with it."""
    table: AnswerTable | None = None
    """The rows that `answer` gives as text."""
    which_card: list[str] = []
    """The document's cards, when the answer differs by card and the question names none."""
    marked: list[str] = []
    """The words to mark on the first passage's page."""
    passages: list[Quote] = []
    searched_for: str | None = None
    """The English that stood in for a Tamil or Hindi question."""
    reworded: str | None = None
    wording_note: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def answered(self) -> bool:
        return self.outcome == "answer"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def understood(self) -> bool:
        return self.outcome != "not_understood"


class Coverage(BaseModel):
    topic: str
    status: Literal["given", "excluded", "mentioned", "absent"]
    passage: Quote | None


class Report(BaseModel):
    status: Literal["success", "error"] = "success"
    error_code: str | None = None
    message: str | None = None
    answers: list[GuideAnswer] = []
    coverage: list[Coverage] = []
    subject: DocumentSubject = DocumentSubject()
    facts: list[Draft] = []
    notices: list[str] = []
    disclaimers: list[str] = []
    trace: list[Step] = []
