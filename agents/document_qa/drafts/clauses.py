"""A document as the rules read it: sentences and cells, each with its context and its cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from agents.document_qa.card_names import cards_named, is_default, names_in
from agents.document_qa.drafts.reach import split_at_exceptions
from agents.document_qa.drafts.tidying import tidy
from agents.document_qa.drafts.vocabulary import has
from services.text.words import words
from vectorstore.statements import HEADING_SEPARATOR, Role, Row, Statement

_UNFINISHED = r"(?:a|an|the|of|to|and|or|for|in|by|with|at|from|is|be|than|w\.e\.f\.?)$"
_VALUE = r"^(?:{amount}|{number}|{nil}|n\.?a\b|not applicable|unlimited|no cap|-$)|{amount}"
_SERIAL = re.compile(r"\W*(?:\d{1,2}|[a-z]|[ivx]{1,4})\W*")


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
    beside: tuple[tuple[str, str], ...] = ()
    """The row's values with their headings. Empty for a sentence."""
    lines: tuple[str, ...] = ()
    """A cell's separate lines."""

    @property
    def is_cell(self) -> bool:
        return bool(self.beside)

    @property
    def text(self) -> str:
        generic = has(
            r"^(?:details?|description|particulars|amount|value|benefits?)\W*$", self.column
        )
        return ": ".join(filter(None, (self.label, "" if generic else self.column, self.said)))

    @property
    def title(self) -> str:
        """The nearest heading."""
        return self.heading.rpartition(HEADING_SEPARATOR)[2]

    @property
    def context(self) -> str:
        return f"{self.title}: {self.lead_in}: {self.text}"


class Reading:
    def __init__(self, statements: Sequence[Statement], cards: Sequence[str]) -> None:
        self.statements, self.cards = statements, tuple(cards)
        self.has_many_cards = len(cards) > 1
        self._tidy = cache(tidy)
        self.holders_of = cache(self._holders_of)
        self.clauses = list(self._clauses())

    def said(self, at: int) -> str:
        return self._tidy(self.statements[at].text)

    def following(self, clause: Clause, most: int) -> Iterator[int]:
        """The places of the next few terms of its page and section."""
        own = self.statements[clause.at]
        for at in range(clause.at + 1, min(clause.at + 1 + most, len(self.statements))):
            other = self.statements[at]
            if (other.page, other.heading, other.role) != (own.page, own.heading, Role.TERM):
                return
            yield at

    def _holders_of(self, text: str) -> Holders | None:
        """None if it says nothing of which cards."""
        if not self.has_many_cards:
            return None
        included, excepted = split_at_exceptions(text)
        cards, but = cards_named(included, self.cards), cards_named(excepted, self.cards)
        if is_default(included) and not (cards and has(r"all (?!other)", included)):
            return Holders(but=but, default=bool(excepted) or has("other|remaining", included))
        return Holders(cards) if cards else Holders(but=but, default=True) if but else None

    def is_of_another_card(self, text: str) -> bool:
        """Whether it names products, and none of them is among the document's."""
        known = {word for card in self.cards for word in words(card)}
        named = [set(words(name)) for name in names_in(split_at_exceptions(text)[0])]
        if self.has_many_cards:
            return bool(named) and self.holders_of(text) is None
        return bool(known and named) and not any(name & known for name in named)

    def _clauses(self) -> Iterator[Clause]:
        before: Clause | None = None
        for at, statement in enumerate(self.statements):
            if statement.role is not Role.TERM:
                continue
            lead_in, heading = self._tidy(statement.lead_in), self._tidy(statement.heading)
            if has("{no_term}", lead_in):
                continue
            runs_on = before and self.statements[before.at].block == statement.block
            holders = self.holders_of(lead_in) or self.holders_of(heading) or Holders()
            clause = Clause(self.said(at), at, lead_in, heading, holders)
            if statement.row:
                yield from self._cells(clause, statement.row)
            elif self._is_term(clause.said):
                holders = before.holders if before and runs_on else holders
                before = replace(clause, holders=self.holders_of(clause.said) or holders)
                yield before

    def _is_term(self, said: str) -> bool:
        return bool(said) and not (
            said.endswith("?")
            or has(_UNFINISHED, said[-12:])
            or has("{no_term}", said)
            or self.is_of_another_card(said)
        )

    def _cells(self, start: Clause, row: Row) -> Iterator[Clause]:
        cells = [(self._tidy(heading), cell) for heading, cell in _in_force(row)]
        if len(cells) > 2 and _SERIAL.fullmatch(cells[0][1]):
            del cells[0]
        if not cells:
            return
        valued = (at for at, (_, cell) in enumerate(cells) if at and has(_VALUE, self._tidy(cell)))
        first = next(valued, len(cells) - 1)
        holders, labels = start.holders, []
        for name in dict.fromkeys(cell for _heading, cell in cells[:first]):
            named = self.holders_of(name)
            if not named and self.is_of_another_card(name):
                return
            holders = named or holders
            if not named or has("{fee}|{amount}", self._tidy(name)):
                labels.append(self._tidy(name))
        beside = tuple((heading, self._tidy(cell)) for heading, cell in cells[first:])
        for heading, cell in cells[first:]:
            named = self.holders_of(heading)
            if self._tidy(cell) and not self.is_of_another_card(heading):
                yield replace(
                    start,
                    said=self._tidy(cell),
                    holders=named or holders,
                    label=": ".join(labels),
                    column="" if named and not has("{fee}", heading) else heading,
                    beside=beside,
                    lines=tuple(filter(None, map(self._tidy, cell.splitlines()))),
                )


def _in_force(row: Row) -> list[tuple[str, str]]:
    """Its cells, without the column of old terms that stands beside the revised ones."""
    old = {heading for heading in row.headings if has("{old_column}", heading.split(": ")[-1])}
    revised = any(has("{new_column}", heading) for heading in set(row.headings) - old)
    return [(heading, cell) for heading, cell in row.labelled if not (revised and heading in old)]
