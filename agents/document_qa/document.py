"""A visitor's document, before and after it is read."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from services.language import Text

# Pages import this before their first paint, and the search libraries are slow to import.
if TYPE_CHECKING:
    from agents.document_qa.terms import Terms
    from vectorstore.passages import PassageIndex


@dataclass(frozen=True)
class Upload:
    name: str = field(repr=False)
    content: bytes = field(repr=False)
    password: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Document:
    terms: "Terms"
    index: "PassageIndex"
    pages: int
    blank_pages: tuple[int, ...]
    """Pages without text, which may be pictures of text."""
    chars: int
    notices: tuple[Text, ...] = ()
    pdf: bytes | None = field(default=None, repr=False)
    """For pictures of its pages. It needs no password."""
