"""One question about the account, and how a conversation remembers it."""

import operator
from datetime import date
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict

from agents.assistant.messages import Json
from agents.assistant.routing.labels import Label

Period = tuple[date, date]
Direction = Literal["out", "in"]
Measure = Literal["total", "count", "average", "largest", "smallest", "earliest"]
Grouping = Literal["category", "name", "month", "week", "day"]
Edge = Literal["opening", "closing"]
Comparison = Literal["above", "at_least", "below", "at_most", "exactly"]

SUBJECTS = frozenset({Label.BALANCE, Label.SPENDING, Label.TRANSACTIONS, Label.STATEMENT})
_TESTS = {
    "above": operator.gt,
    "at_least": operator.ge,
    "below": operator.lt,
    "at_most": operator.le,
    "exactly": operator.eq,
}


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Bound(_Frozen):
    """A condition on the size of each entry."""

    comparison: Comparison
    amount: Decimal

    def allows(self, amount: Decimal) -> bool:
        return bool(_TESTS[self.comparison](amount, self.amount))


class Guess(_Frozen):
    """What a yes-or-no question supposes."""

    kind: Literal["any", "within", "more", "less", "surplus", "deficit"]
    """That some entry matches, that the figure is within the bounds, that the first of two
    figures is more or less than the second, or that more came in than went out, or less."""
    bounds: tuple[Bound, ...] = ()


class Selection(_Frozen):
    categories: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Shops and people, as the ledger writes them."""
    networks: tuple[str, ...] = ()
    parts: tuple[tuple[str, str], ...] = ()
    """A typed word for only a part of a category, such as "coffee", with that category."""

    def __bool__(self) -> bool:
        return bool(self.categories or self.names or self.networks)

    def __or__(self, other: "Selection") -> "Selection":
        return Selection(
            **{n: dict.fromkeys([*mine, *getattr(other, n)]).keys() for n, mine in self}
        )

    def __sub__(self, other: "Selection") -> "Selection":
        kept = {n: [each for each in mine if each not in getattr(other, n)] for n, mine in self}
        kept["parts"] = [part for part in self.parts if part[1] in kept["categories"]]
        return Selection(**kept)


class Enquiry(_Frozen):
    subject: Label
    """One of `SUBJECTS`. Totals of income are `SPENDING` too."""
    measure: Measure = "total"
    grouping: Grouping | None = None
    periods: tuple[Period, ...] = ()
    """Each gets its own figure. With none, the subject has a usual one."""
    assumed: Period | None = None
    """The period that the last answer took, when none was named."""
    focus: Period | None = None
    """The day or month that the last answer singled out."""
    included: Selection = Selection()
    excluded: Selection = Selection()
    directions: tuple[Direction, ...] = ()
    bounds: tuple[Bound, ...] = ()
    count: int | None = None
    """How many entries to list."""
    skip: int = 0
    """How many entries to pass over first: one for "the second biggest"."""
    adds_up: bool = False
    """The sum of the listed entries is wanted, as in "the total of my last five"."""
    compares: bool = False
    """Two figures are wanted for their difference, rather than their sum."""
    saves: bool = False
    """The figure wanted is money in less money out."""
    guess: Guess | None = None
    edges: tuple[Edge, ...] = ()
    """The ends of the period for which a balance is wanted, if that was said."""
    unexplained: str = ""
    """Words that could change the figure, as typed. While there are any, none is given."""
    doubts_date: bool = False
    """Whether those words seem to be about a date."""
    doubts_follow_up: bool = False
    """Whether they came after an answer, which the next follow-up goes back to."""

    @property
    def span(self) -> tuple[Period, ...]:
        """The periods that were named, or else assumed."""
        return self.periods or ((self.assumed,) if self.assumed else ())

    @property
    def is_of_the_latest(self) -> bool:
        return self.subject is Label.TRANSACTIONS and self.count == 1 and self.measure == "total"

    @property
    def is_filtered(self) -> bool:
        return bool(self.included or self.excluded or self.bounds)

    def changed(self, **fields: object) -> "Enquiry":
        return self.model_copy(update=fields)

    def as_memory(self) -> Json:
        return {"enquiry": self.model_dump(mode="json", exclude_defaults=True)}


def recall(memory: Json) -> Enquiry | None:
    if "enquiry" in memory:
        return Enquiry.model_validate(memory["enquiry"])
    # Stored conversations may hold this shorter form.
    if spending := memory.get("spending"):
        return Enquiry(
            subject=Label.SPENDING,
            periods=((spending["start"], spending["end"]),),
            included=Selection(categories=(spending["category"],) if spending["category"] else ()),
            directions=("in",) if spending["category"] == "salary" else ("out",),
        )
    return None
