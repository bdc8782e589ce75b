"""What the guide reader shows: the API's reply, and what the page draws."""

from typing import Literal, Self

from pydantic import BaseModel

from agents.trace import Step
from services.language import _
from services.safety.card_numbers import hide_card_numbers
from vectorstore.chunks import Passage
from vectorstore.sentences import Span

QUOTED = frozenset({"question", "answer", "text", "key_sentence", "heading", "searched_for"})
"""Fields in the document's or the visitor's own words, which compliance must not reword."""


NOT_SAID = _("This guide does not say.")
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
    def of(cls, passage: Passage, key_sentence: Span) -> Self:
        # Digits that were harmless on the page can read as a card number once cut out of it.
        return cls(
            text=hide_card_numbers(passage.text),
            page=passage.page,
            heading=hide_card_numbers(passage.heading),
            key_sentence=hide_card_numbers(passage.text[slice(*key_sentence)]),
        )


class GuideAnswer(BaseModel):
    question: str
    answered: bool
    answer: str
    """The best passage's key sentence, or else why there is none."""
    passages: list[Quote] = []
    understood: bool = True
    searched_for: str | None = None
    """The English that stood in for a Tamil or Hindi question."""
    reworded: str | None = None
    wording_note: str | None = None


class Coverage(BaseModel):
    topic: str
    passage: Quote | None


class Report(BaseModel):
    status: Literal["success", "error"] = "success"
    error_code: str | None = None
    message: str | None = None
    answers: list[GuideAnswer] = []
    coverage: list[Coverage] = []
    notices: list[str] = []
    disclaimers: list[str] = []
    trace: list[Step] = []
