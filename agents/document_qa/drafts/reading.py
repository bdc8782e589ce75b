"""Turns a document's statements into clauses: today's terms, each with the cards it is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from agents.document_qa.card_names import cards_named, is_default, names_in
from agents.document_qa.drafts.clauses import Clause, Holders
from agents.document_qa.drafts.ended import ended_places
from agents.document_qa.drafts.reach import split_at_exceptions
from agents.document_qa.drafts.tidying import tidy
from agents.document_qa.drafts.variants import with_variants
from agents.document_qa.drafts.vocabulary import has
from services.text.words import words
from vectorstore.statements import Role, Row, Statement

_UNFINISHED = r"(?:a|an|the|of|to|and|or|for|in|by|with|at|from|is|be|than|w\.e\.f\.?)$"
_OPENS_WITH_VALUE = r"^(?:{amount}|{number}|{nil}|n\.?a\b|not applicable|unlimited|no cap|-$)"
# Most of a document is law, which no rule needs to read.
_MAY_BE_A_FACT = re.compile(
    r"(?i)\d|\bnil\b|free|zero|compl[ei]ment|point|cash ?back|reward|coin|mile|earn|lounge|waive"
    r"|concierge|assistance|buy one|\bno |primary|boarding|add.on|warranty|voucher"
    r"|refunded|visit|quota|access|spend|golf|(?:show|present|swipe) your"
    r"|considered|included|counted|exclu|unlimited"
)
_MOST_CLAUSES = 5000
_SERIAL = re.compile(r"\W*(?:\d{1,2}|[a-z]|[ivx]{1,4})\W*")
_OPENS_WITH_RATE = r"^(?:earn |get )?(?:{percent}|{number} ?X?) (?:\w+ ){0,3}{rewards}.* (?:on|at) "
_NOT_FOR = (
    r"^\(?this (?:\w+ )?(?:will|shall|does|is) not (?:be )?(?:apply|applicable) (?:for|to|on)"
)
_EXCEPTION = re.compile(r"(?i)^exceptions?\W+")


class Reading:
    def __init__(self, statements: Sequence[Statement], cards: Sequence[str]) -> None:
        self.statements, self.cards = statements, tuple(cards)
        self.has_many_cards = len(cards) > 1
        self._tidy = cache(tidy)
        self.holders_of = cache(self._holders_of)
        self._left_out = self._left_out_by_heading()
        clauses = list(islice(self._clauses(), _MOST_CLAUSES))
        self.clauses = clauses if self.has_many_cards else with_variants(clauses)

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

    def is_of_another_card(self, text: str) -> bool:
        """Whether it names products, and none of them is among the document's."""
        if "card" not in text.lower():
            return False
        named = [set(words(name)) for name in names_in(split_at_exceptions(text)[0])]
        if self.has_many_cards:
            return bool(named) and self.holders_of(text) is None
        return bool(self.cards and named) and not set(words(self.cards[0])) & set().union(*named)

    def _holders_of(self, text: str) -> Holders | None:
        """None if it says nothing of which cards."""
        if not self.has_many_cards:
            return None
        included, excepted = split_at_exceptions(_EXCEPTION.sub("", text))
        cards, but = self._named(included), self._named(excepted)
        if is_default(included) and not (cards and has(r"all (?!other)", included)):
            return Holders(but=but, default=bool(excepted) or has("other|remaining", included))
        return Holders(cards) if cards else Holders(but=but, default=True) if but else None

    def _named(self, text: str) -> tuple[str, ...]:
        """In running text, part of a name is a card's only where a card is spoken of."""
        named = cards_named(text, self.cards) if text else ()
        if not named or len(text.split()) < 8 or has(r"cards?\b|variant", text):
            return named
        return tuple(card for card in named if set(words(card)) <= set(words(text)))

    def _left_out_by_heading(self) -> dict[str, tuple[str, ...]]:
        """The cards listed under "for all cards except:", which their section does not bind."""
        left_out: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for each in self.statements:
            if has(r"except:? *$", each.lead_in[-12:]) and not each.row:
                left_out[each.heading] += cards_named(each.text, self.cards)
        return left_out

    def _clauses(self) -> Iterator[Clause]:
        opening = {each.block: each.text for each in reversed(self.statements)}
        subheadings: Row | None = None
        ended = ended_places(self.statements)
        for at, statement in enumerate(self.statements):
            row = statement.row
            may_be_a_fact = row or _MAY_BE_A_FACT.search(statement.text)
            if statement.role is not Role.TERM or at in ended or not may_be_a_fact:
                continue
            lead_in, heading = self._tidy(statement.lead_in), self._tidy(statement.heading)
            if has("{no_term}", lead_in) or self.is_of_another_card(lead_in):
                continue
            but = self._left_out[statement.heading]
            holders = self.holders_of(lead_in or self._list_above(at)) or self._under(heading)
            clause = Clause(
                self.said(at), at, lead_in, heading, holders or Holders((), but, bool(but))
            )
            if row and _superseded(row.cells) and not has("{amount}", clause.said):
                subheadings = row
            elif row:
                if subheadings and subheadings.cells[0] == row.cells[0]:
                    row = Row(("", *subheadings.cells[1:]), row.cells)
                yield from self._cells(clause, row)
            elif self._is_term(clause.said):
                own = self.holders_of(clause.said) or self.holders_of(
                    self._tidy(opening[statement.block])
                )
                yield self._with_aside(replace(clause, holders=own or clause.holders))

    def _under(self, heading: str) -> Holders | None:
        """A card's row of prices that was taken for a heading binds nothing after it."""
        return (
            None if has(r"(?:nil|{money}) (?:nil|{money})", heading) else self.holders_of(heading)
        )

    def _list_above(self, at: int) -> str:
        """What follows a list "For the Aurora card" in its section is still about that card."""
        own, above = self.statements[at], self.statements[max(at - 1, 0)]
        goes_on = above.heading == own.heading and not (above.row or own.row)
        return self._tidy(above.lead_in) if goes_on and has("^for ", above.lead_in) else ""

    def _with_aside(self, clause: Clause) -> Clause:
        """Without the cards that the next sentence says it does not apply to."""
        at = clause.at + 1
        if at == len(self.statements) or clause.holders.cards or not has(_NOT_FOR, self.said(at)):
            return clause
        wholly = [part for part in re.split(", | and ", self.said(at)) if not has("variant", part)]
        but = cards_named(", ".join(wholly), self.cards) if self.has_many_cards else ()
        return replace(clause, holders=Holders((), but, True), asides=(at,)) if but else clause

    def _is_term(self, said: str) -> bool:
        return bool(said) and not (
            said.endswith("?")
            or has(_UNFINISHED, said[-12:])
            or has("{no_term}", said)
            or self.is_of_another_card(said)
        )

    def _cells(self, start: Clause, row: Row) -> Iterator[Clause]:
        old = _superseded(row.headings)
        cells = [(self._tidy(head), cell) for head, cell in row.labelled if head not in old]
        if len(cells) > 2 and _SERIAL.fullmatch(cells[0][1]):
            del cells[0]
        if not cells or has("{no_term}", self._tidy(cells[0][1])):
            return
        first = _first_value([self._tidy(cell) for _heading, cell in cells])
        holders, labels = start.holders, []
        for name, heading in {cell: heading for heading, cell in cells[:first]}.items():
            named, label = self.holders_of(name), self._tidy(name)
            if not named and self.is_of_another_card(name):
                return
            holders = named or holders
            if has("^{money}", label) and has("spend|milestone", heading):
                labels.append(f"{heading if heading.endswith('pends') else 'Spends'} of {label}")
            elif not named or has("{fee}|{amount}", label):
                labels.append(label)
            elif variant := re.fullmatch(r"[^(]*\((\w+ Variant)\)", label):
                labels.append(variant[1])
        beside = tuple((heading, self._tidy(cell)) for heading, cell in cells[first:])
        for heading, cell in cells[first:]:
            named = self.holders_of(heading)
            of_cards = named or (has("cards?$", heading) and any(names_in(heading)))
            if self._tidy(cell) and not self.is_of_another_card(heading):
                yield replace(
                    start,
                    said=self._tidy(cell),
                    holders=named or holders,
                    label=": ".join(labels),
                    column="" if of_cards and not has("{fee}", heading) else heading,
                    corner=cells[0][0] if first else "",
                    beside=beside,
                    lines=tuple(filter(None, map(self._tidy, cell.splitlines()))),
                )


def _first_value(cells: list[str]) -> int:
    """The place of the first cell that gives a value. Those before it name the row."""
    if has("^{count} {free}", cells[0]):
        return 0
    if has(_OPENS_WITH_RATE, cells[0]) and not has("{percent}|{number} ?X", " ".join(cells[1:])):
        return 0
    for template in (_OPENS_WITH_VALUE, "{amount}"):
        if at := next((at for at, cell in enumerate(cells) if at and has(template, cell)), 0):
            return at
    return len(cells) - 1


def _superseded(headings: Sequence[str]) -> set[str]:
    """Those of columns of old terms, where the revised ones stand beside them."""
    old = {each for each in headings if has("{old_column}", each.split(": ")[-1][:40])}
    return old if old and any(has("{new_column}", each) for each in set(headings) - old) else set()
