"""Cuts a document into passages that stay within one page and one section."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from vectorstore.statements import CELL_SEPARATOR, Role, Statement, statements_of

LONGEST_PASSAGE = 1000


@dataclass(frozen=True)
class Page:
    number: int
    text: str


@dataclass(frozen=True)
class Passage:
    text: str
    """The document's own words, with a line for each paragraph, list item or table row."""
    page: int
    heading: str
    """The nearest headings above the text, outermost first. Empty if there is none."""
    statements: tuple[Statement, ...] = field(default=(), compare=False)


def chunk(pages: Sequence[Page]) -> list[Passage]:
    statements = statements_of(page.text for page in pages)
    # A title with nothing under it but another title opens that one's section.
    for at in reversed(range(len(statements) - 1)):
        title, following = statements[at : at + 2]
        if title.role is Role.HEADING and following.heading.startswith(title.heading):
            statements[at] = replace(title, heading=following.heading)
    sections = groupby(statements, key=lambda statement: (statement.page, statement.heading))
    return [passage for _place, section in sections for passage in _packed(section)]


def _packed(section: Iterable[Statement]) -> Iterator[Passage]:
    text, held = "", list[Statement]()
    for statement in section:
        longer = _extended(text, held[-1] if held else None, statement)
        if held and len(longer) > LONGEST_PASSAGE:
            yield Passage(text, held[0].page, held[0].heading, tuple(held))
            longer, held = _extended("", None, statement), []
        text, held = longer, [*held, statement]
    yield Passage(text, held[0].page, held[0].heading, tuple(held))


def _extended(text: str, last: Statement | None, statement: Statement) -> str:
    if last and last.block == statement.block:
        return text + ("\n" if statement.row else " ") + statement.text
    # Rows mean nothing without their headings, so each part of a long table repeats them.
    headings = dict.fromkeys(statement.row.headings if statement.row else ())
    above = " ".join(CELL_SEPARATOR.join(filter(None, headings)).split())
    fits = len(above) + len(statement.text) < LONGEST_PASSAGE
    return "\n".join(filter(None, (text, above if fits else "", statement.text)))
