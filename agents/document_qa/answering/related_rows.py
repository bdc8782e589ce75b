"""A table's other rows that answer as well as the best one: a fee for each card, or each slab."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from agents.document_qa.answering.line import Line
from agents.document_qa.answering.question import Question
from agents.document_qa.answering.ranking import Candidate, judge
from agents.document_qa.terms import Terms
from vectorstore.statements import Role, Row, Statement

_REACH = 60


@dataclass(frozen=True)
class Rows:
    line: Line
    """With as many of the rows as there is room for."""
    cards: tuple[str, ...] = ()
    """Those that have a row of their own, when the question names none."""
    depends_on_card: bool = False
    """Whether the rows are too many to show, and none holds for cards in general."""


def related_rows(best: Candidate, question: Question, terms: Terms) -> Rows:
    peers = [
        peer
        for statement in _same_table(best.line.statement, terms)
        for peer in [judge(replace(best.match, statement=statement), question, terms)]
        if _is_peer(peer, best, question)
    ]
    by_card = not question.cards and any(peer.fit.cards for peer in peers)
    defaults = [peer for peer in peers if peer.fit.is_default or not peer.fit.cards]
    whole = _joined(best, peers)
    if by_card and defaults and (len(defaults) > 1 or not whole.fits or len(peers) > 2):
        whole = _joined(best if best in defaults else defaults[0], defaults)
    cards = (card for peer in peers if by_card for card in peer.fit.cards)
    fallback = best if not by_card or not defaults or best in defaults else defaults[0]
    return Rows(
        line=whole if whole.fits else fallback.line,
        cards=tuple(dict.fromkeys(cards)),
        depends_on_card=by_card and not defaults and not whole.fits,
    )


def _same_table(statement: Statement, terms: Terms) -> Iterator[Statement]:
    """Also where it runs on to another page."""
    assert statement.row
    at = terms.places[statement]
    for each in terms.statements[max(at - _REACH, 0) : at + _REACH]:
        if each.row and each.role is Role.TERM:
            alike = (each.heading, each.row.headings) == (statement.heading, statement.row.headings)
            if each.block == statement.block or (alike and each.page != statement.page):
                yield each


def _is_peer(peer: Candidate, best: Candidate, question: Question) -> bool:
    if question.cards and peer.fit.cards != best.fit.cards:
        return False
    first, second = peer.line.rows[0], best.line.rows[0]
    same_columns = (first.headings, len(first.cells)) == (second.headings, len(second.cells))
    return same_columns and _standing(peer) == _standing(best)


def _standing(candidate: Candidate) -> tuple[object, ...]:
    fit = candidate.fit
    return fit.missing, fit.distant, fit.helpful, fit.special, fit.of_kind


def _joined(anchor: Candidate, peers: list[Candidate]) -> Line:
    rows: list[Row] = list(dict.fromkeys(peer.line.rows[0] for peer in peers))
    return replace(anchor.line, rows=tuple(rows) or anchor.line.rows)
