"""A table's other rows that answer as well as the best one: a fee for each card, or each slab."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

from agents.document_qa.answering.line import Line
from agents.document_qa.answering.question import Question
from agents.document_qa.answering.ranking import Candidate, judge
from agents.document_qa.terms import Terms
from vectorstore.statements import Role, Statement

_REACH = 60
_MOST_ROWS = 10
_LONGEST_SLAB = 100
_SUBJECT = attrgetter("missing", "unmatched", "distant")
_DETAILS = attrgetter("helpful", "figures", "special", "of_kind")


@dataclass(frozen=True)
class Rows:
    first: Candidate
    line: Line
    """With the other rows."""
    cards: tuple[str, ...] = ()
    """Those that have a row of their own, when the question names none."""
    depends_on_card: bool = False
    """Whether the rows are too many to show, and none holds for cards in general."""


def related_rows(best: Candidate, question: Question, terms: Terms) -> Rows:
    if not best.line.rows:
        return Rows(best, best.line)
    table = [
        judge(replace(best.match, statement=each, passage=terms.passages[each]), question, terms)
        for each in _same_table(best.line.statement, terms)
    ]
    # "All other cards" is not for one that has its own row, even if that has no figure.
    own = (each for each in table if _is_for_card(each, question) and _same_subject(each, best))
    best = best if _is_for_card(best, question) else next(own, best)
    peers = [each for each in table if _is_peer(each, best, question)]
    alike = [] if question.cards else [each for each in table if _same_subject(each, best)]
    cards = tuple(dict.fromkeys(card for each in alike for card in each.fit.cards))
    general = [peer for peer in peers if peer.fit.is_default or not peer.fit.cards]
    shown = general if cards and general else peers
    # In a table with a row for each card, a row that names none is about something else.
    if cards and 2 * len(general) < len(peers):
        general = [peer for peer in general if peer.fit.is_default]
        shown = general or [peer for peer in peers if peer.fit.cards]
    whole = replace(shown[0].line, rows=tuple(dict.fromkeys(peer.line.rows[0] for peer in shown)))
    if whole.is_whole:
        return Rows(shown[0], whole, cards)
    start = next((at for at, peer in enumerate(shown) if peer.line == best.line), 0)
    rows = tuple(dict.fromkeys(peer.line.rows[0] for peer in shown[start : start + _MOST_ROWS]))
    line = replace(shown[start].line, rows=rows)
    return Rows(shown[start], line, cards, depends_on_card=bool(cards) and not general)


def _same_table(statement: Statement, terms: Terms) -> Iterator[Statement]:
    """Also where it runs on to another page."""
    assert statement.row
    at = terms.places[statement]
    for each in terms.statements[max(at - _REACH, 0) : at + _REACH]:
        if each.row and each.role is Role.TERM:
            alike = (each.heading, each.row.headings) == (statement.heading, statement.row.headings)
            if each.block == statement.block or (alike and each.page != statement.page):
                yield each


def _is_for_card(candidate: Candidate, question: Question) -> bool:
    return question.names_one_of(candidate.fit.cards)


def _same_subject(first: Candidate, second: Candidate) -> bool:
    return _SUBJECT(first.fit) == _SUBJECT(second.fit)


def _is_peer(peer: Candidate, best: Candidate, question: Question) -> bool:
    # Part of a name, such as "Select", may fit several cards, and then each has its row shown.
    if question.cards and peer.fit.cards != best.fit.cards and not _is_for_card(peer, question):
        return False
    first, second = peer.line.rows[0], best.line.rows[0]
    same_columns = (first.headings, len(first.cells)) == (second.headings, len(second.cells))
    # One slab of a fee, shown alone, would pass for the whole of it.
    slabs = len(first.cells) > 2 and first.cells[0] == second.cells[0]
    slabs &= all(len(cell) <= _LONGEST_SLAB for cell in first.cells[1:])
    as_good = _same_subject(peer, best) and _DETAILS(peer.fit) == _DETAILS(best.fit)
    return same_columns and (slabs or as_good)
