"""Ranks a document's lines for a question: by search, then by rule, then by the models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from agents.document_qa.answering.columns import asked_part
from agents.document_qa.answering.fit import Fit, fit_of, needs_met
from agents.document_qa.answering.line import Line, items_after
from agents.document_qa.answering.question import Question
from agents.document_qa.document import Document
from agents.document_qa.terms import Terms
from vectorstore.passages import Match
from vectorstore.reranker import Reranker
from vectorstore.statements import HEADING_SEPARATOR, Statement, without_marker

_JUDGED = 120
_RERANKED = 8
_LONGEST_LIST = 40
_EARLIER = 4
_UNRELATED = -8.0
"""Lower scores tell no more: the reranker gives them to long lists that hold the answer, too."""


@dataclass(frozen=True)
class Candidate:
    match: Match
    line: Line
    fit: Fit
    merit: float
    """By search and rule, on the scale of `relevance`."""
    relevance: float = 0.0
    """The reranker's score: from about -11 for an unrelated line to 11 for a plain answer."""

    @property
    def score(self) -> float:
        return self.merit + max(self.relevance, _UNRELATED) / 2

    @property
    def in_context(self) -> str:
        return f"{self.line.statement.heading}: {self.line.text}".lstrip(": ")


def ranked_lines(question: Question, guide: Document, reranker: Reranker) -> list[Candidate]:
    """Best first."""
    judged = sorted(_candidates(question, guide), key=lambda each: -each.merit)[:_RERANKED]
    scores = reranker.score(question.in_banks_words, [each.in_context for each in judged])
    scored = (replace(c, relevance=float(s)) for c, s in zip(judged, scores, strict=True))
    return sorted(scored, key=lambda each: -each.score)


def judge(match: Match, question: Question, terms: Terms) -> Candidate:
    statement, at = match.statement, terms.places[match.statement]
    if statement.row:
        row = asked_part(statement.row, question, terms.cards)
        line = Line(statement, statement.lead_in, rows=(row,))
    else:
        items = items_after(statement, terms.statements[at + 1 : at + _LONGEST_LIST])
        line = Line(statement, statement.lead_in, items)
    fit = fit_of(line, question, " ".join(_earlier(statement, terms)), terms.title, terms.cards)
    return Candidate(match, line, fit, _merit(match, fit, question))


def self_contained(candidate: Candidate, line: Line, question: Question, terms: Terms) -> Line:
    """With the heading or the earlier sentence that says what it is about, if it does not."""
    if not candidate.fit.distant:
        return line
    statement = line.statement
    heading = without_marker(statement.heading.rpartition(HEADING_SEPARATOR)[2])
    contexts = map(without_marker, [heading, *reversed(_earlier(statement, terms))])
    lines = [line, *map(line.after, contexts)]
    return max(lines, key=lambda each: len(needs_met(each.text, question)))


def _earlier(statement: Statement, terms: Terms) -> list[str]:
    """The sentences before it in its paragraph."""
    at = terms.places[statement]
    before = terms.statements[max(at - _EARLIER, 0) : at]
    return [each.text for each in before if each.block == statement.block and not each.row]


def _candidates(question: Question, guide: Document) -> Iterator[Candidate]:
    queries = [question.text, question.in_banks_words]
    for match in guide.index.search(queries)[:_JUDGED]:
        yield judge(match, question, guide.terms)


def _merit(match: Match, fit: Fit, question: Question) -> float:
    if question.cards:
        own_card = bool(set(question.cards) & set(fit.cards))
        card = 4.0 if own_card else -12.0 if fit.cards and not fit.is_default else 0.0
    else:
        card = 1.0 if fit.is_default else -4.0 * bool(fit.cards)
    return (
        3 * match.rank_score
        + 4 * match.similarity
        - 7 * len(fit.missing)
        - 4 * len(fit.unmatched)
        - 1 * fit.distant
        + 1.5 * fit.helpful
        - 3 * min(len(fit.special), 2)
        - 6 * (not fit.of_kind)
        - 1.5 * bool(fit.special_above)
        - 2 * fit.conditional
        + 3 * fit.is_entry
        + card
    )
