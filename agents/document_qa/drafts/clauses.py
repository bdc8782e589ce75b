"""A sentence or a cell as the rules read it, with its context and the cards that it holds for."""

from dataclasses import dataclass

from agents.document_qa.drafts.vocabulary import has
from vectorstore.statements import HEADING_SEPARATOR, without_marker

_ANY_COLUMN = (
    r"^(?:details?|description|particulars|amount|value|benefits?|charges|allowance|entitlement)"
    r"\W*$|^revised"
)


@dataclass(frozen=True)
class Holders:
    """Whom a term holds for, in a document of many cards."""

    cards: tuple[str, ...] = ()
    """Empty is every card."""
    but: tuple[str, ...] = ()
    default: bool = False
    """Whether it is said of the cards that have no term of their own."""

    def include(self, card: str) -> bool:
        return card in self.cards if self.cards else card not in self.but

    def meet(self, other: "Holders") -> bool:
        return not self.cards or any(map(other.include, self.cards))


@dataclass(frozen=True)
class Clause:
    said: str
    """A sentence, or a cell that holds a value. Tidied, as the other texts are."""
    at: int
    """Its statement's place in the document."""
    lead_in: str
    heading: str
    holders: Holders
    label: str = ""
    """The cells that name a value's row, unless they only name cards."""
    column: str = ""
    corner: str = ""
    """The heading of the table's first column."""
    beside: tuple[tuple[str, str], ...] = ()
    """The row's values with their headings. Empty for a sentence."""
    lines: tuple[str, ...] = ()
    """A cell's separate lines."""
    asides: tuple[int, ...] = ()
    """The place of a remark after it that leaves some cards out."""
    variant: str = ""
    """Such as "RuPay", in a document of one card that comes in several."""

    @property
    def is_cell(self) -> bool:
        return bool(self.beside)

    @property
    def named_column(self) -> str:
        """Empty for a heading that says nothing, such as "Details"."""
        return "" if has(_ANY_COLUMN, self.column) else self.column

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (self.label, self.named_column, self.said)))

    @property
    def title(self) -> str:
        """The nearest heading."""
        return without_marker(self.heading.rpartition(HEADING_SEPARATOR)[2])

    @property
    def context(self) -> str:
        return f"{self.title}: {self.lead_in}: {self.corner}: {self.text}"
