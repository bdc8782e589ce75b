"""The comparison as it is shown: sections of rows, with a cell for each card."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from agents.benefits.answer import Flag


class CitedSource(BaseModel):
    source_url: str | None
    """None for a person's document."""
    note: str
    """What kind of source it is, and its date."""


class Statement(BaseModel):
    id: str | None = None
    """Of the record that it is taken from."""
    text: str
    notes: list[str] = []
    """What must be read with it, such as a cap or a qualifying spend."""
    terms: list[str] = []
    """The small print."""
    flags: list[Flag] = []
    source: CitedSource | None = None


class Cell(BaseModel):
    standing: Literal["known", "nothing", "unknown"] = "known"
    gap: str = ""
    """Why there is no statement."""
    statements: list[Statement] = []
    better: list[Statement] = []
    """Rates that apply to only a part of the row's spending."""
    best: str = ""
    """A label, if this card plainly leads the row."""


class Row(BaseModel):
    id: str
    label: str
    cells: list[Cell]


class Section(BaseModel):
    id: str
    heading: str
    note: str = ""
    rows: list[Row]
    folded: bool = False


class ComparedCard(BaseModel):
    id: str
    name: str
    from_document: bool
    flags: list[Flag]
    """Those that hold for all of its facts, and so are not repeated in each cell."""
    sources: list[CitedSource]


class CardComparison(BaseModel):
    cards: list[ComparedCard]
    warnings: list[str]
    """To be read before the rows."""
    sections: list[Section]
    notices: list[str]
    disclaimers: list[str]


def sole_leader(figures: Sequence[Decimal | None]) -> int | None:
    """The place of the largest. No card leads in a tie, or against a figure that is not known."""
    known = [figure for figure in figures if figure is not None]
    if len(known) < len(figures) or known.count(max(known)) > 1:
        return None
    return known.index(max(known))
