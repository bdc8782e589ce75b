"""What a rule found, before it is checked against its quote and given its place."""

from dataclasses import dataclass

from agents.catalogue.own_cards.draft import CardFact, DraftKind, Limit
from agents.catalogue.phrases import Wordings
from agents.document_qa.drafts.clauses import Clause
from services.language import Language
from services.safety.card_numbers import hide_card_numbers


@dataclass(frozen=True)
class Finding:
    kind: DraftKind
    subject: str
    """Two findings on one subject, for the same cards, say the same thing."""
    worth: int
    """Up to 100."""
    summary: str
    clause: Clause
    last: int | None = None
    """The place of the last statement to quote, if there are several."""
    topic: str | None = None
    fact: CardFact | None = None
    limit: Limit | None = None
    sureness: int = 0
    """Of two on one subject the surer is kept, and then the earlier."""
    apart: tuple[int, ...] = ()
    """The places of statements elsewhere that it rests on, which are quoted after its own."""


def phrase(text: str) -> Wordings:
    return Wordings({Language.ENGLISH: hide_card_numbers(text.strip(" .,;:"))})
