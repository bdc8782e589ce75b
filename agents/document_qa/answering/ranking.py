"""Ranks a document's lines for a question: by search, then by rule, then by the models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from agents.document_qa.answering.columns import asked_part
from agents.document_qa.answering.fit import Fit, fit_of
from agents.document_qa.answering.line import Line, items_after
from agents.document_qa.answering.mentions import mentions, needs
from agents.document_qa.answering.question import Question
from agents.document_qa.document import Document
from agents.document_qa.terms import Terms
from vectorstore.passages import Match
from vectorstore.reranker import Reranker
from vectorstore.statements import without_marker

_JUDGED = 120
_RERANKED = 8
_LONGEST_LIST = 40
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

    def for_the_models(self, question: Question) -> str:
        """Under its heading, and in the words of `question.in_banks_words`."""
        text = f"{self.line.statement.heading}: {self.line.text}".lstrip(": ")
        for idea in question.ideas:
            text = idea.in_usual_words(text) if idea.is_exact else text
        return text


def ranked_lines(question: Question, guide: Document, reranker: Reranker) -> list[Candidate]:
    """Best first."""
    judged = sorted(_candidates(question, guide), key=lambda each: -each.merit)[:_RERANKED]
    scores = reranker.score(question.in_banks_words, [c.for_the_models(question) for c in judged])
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
    fit = fit_of(line, question, terms)
    return Candidate(match, line, fit, _merit(match, fit, question))


def self_contained(candidate: Candidate, line: Line, question: Question, terms: Terms) -> Line:
    """With the heading or the earlier sentence that says what it is about, if it does not."""
    if not candidate.fit.distant:
        return line
    statement = line.statement
    contexts = map(without_marker, [statement.nearest_heading, *reversed(terms.earlier(statement))])
    lines = [line, *map(line.after, contexts)]
    return max(lines, key=lambda each: len(needs(question) & mentions(each.text)))


def _candidates(question: Question, guide: Document) -> Iterator[Candidate]:
    queries = [question.text, question.in_banks_words]
    for match in guide.index.search(queries)[:_JUDGED]:
        yield judge(match, question, guide.terms)


def _merit(match: Match, fit: Fit, question: Question) -> float:
    if question.cards:
        own_card = question.names_one_of(fit.cards)
        card = 4.0 if own_card else -12.0 if fit.cards and not fit.is_default else 0.0
    else:
        card = 2.0 if fit.is_default else -5.0 * bool(fit.cards)
    return (
        3 * match.rank_score
        + 4 * match.similarity
        - 7 * len(fit.missing)
        - 4 * len(fit.unmatched)
        - fit.distant
        - 6 * fit.is_echo
        + 1.5 * (fit.helpful + fit.figures)
        - 3 * min(len(fit.special), 2)
        - 6 * (not fit.of_kind)
        - 1.5 * bool(fit.special_above)
        - 3 * fit.conditional
        + 3 * fit.is_entry
        + card
    )
