"""One question's outcome: an answer, the closest passage, or nothing."""

import textwrap
from typing import Any

from agents.document_qa.answering.confidence import could_answer, is_close, revision_of, sure_answer
from agents.document_qa.answering.line import LONGEST_LINE, Line
from agents.document_qa.answering.question import read_question
from agents.document_qa.answering.ranking import Candidate, ranked_lines, self_contained
from agents.document_qa.answering.related_rows import related_rows
from agents.document_qa.document import Document
from agents.document_qa.report import (
    NOT_SAID,
    NOT_SURE,
    NOT_UNDERSTOOD,
    WHICH_CARD,
    AnswerTable,
    GuideAnswer,
    Quote,
)
from agents.document_qa.translation import english_question
from services.language import Language
from services.safety.card_numbers import hide_card_numbers
from vectorstore.answer_check import AnswerCheck
from vectorstore.reranker import Reranker
from vectorstore.statements import without_marker

_PASSAGES = 3


def answer_from(
    guide: Document, asked: str, language: Language, reranker: Reranker, check: AnswerCheck
) -> GuideAnswer:
    terms = guide.terms
    english = english_question(asked, terms.names)
    question = english and read_question(english.text, terms.cards, terms.vocabulary)
    if not english or not question or question.is_empty:
        message = NOT_UNDERSTOOD.render(language)
        return GuideAnswer(question=asked, outcome="not_understood", answer=message)
    common: dict[str, Any] = {"question": asked}
    common["searched_for"] = None if english.text == asked else english.text
    ranked = ranked_lines(question, guide, reranker)
    best = sure_answer(ranked, question, check) if ranked and english.whole else None
    if revision := best and revision_of(best, ranked, question):
        best, ranked = None, [revision, *ranked]
    elif best is None and not (ranked and is_close(ranked[0])):
        return GuideAnswer(**common, outcome="not_found", answer=NOT_SAID.render(language))
    rows = related_rows(best or ranked[0], question, terms)
    common["passages"] = _quotes([rows.first, *ranked])
    if rows.depends_on_card and could_answer(rows.first, question):
        message = WHICH_CARD.render(language)
        return GuideAnswer(**common, outcome="not_sure", answer=message, which_card=[*rows.cards])
    if best is None or rows.depends_on_card:
        closest = rows.first.line
        message = _not_sure(closest, language)
        marked = _marked(closest)
        return GuideAnswer(**common, outcome="not_sure", answer=message, marked=marked)
    line = self_contained(rows.first, rows.line, question, terms)
    return GuideAnswer(
        **common,
        outcome="answer",
        answer=hide_card_numbers(line.text),
        lead_in=hide_card_numbers(line.lead_in) or None,
        table=_table(line),
        which_card=list(rows.cards),
        marked=_marked(line),
    )


def _not_sure(closest: Line, language: Language) -> str:
    whole = f"{NOT_SURE.render(language)} {closest.text}"
    return hide_card_numbers(textwrap.shorten(whole, LONGEST_LINE, placeholder="…"))


def _quotes(ranked: list[Candidate]) -> list[Quote]:
    best_in: dict[object, Candidate] = {}
    for candidate in ranked:
        best_in.setdefault(candidate.match.passage, candidate)
    return [Quote.of(c.match.passage, c.line.statement) for c in best_in.values()][:_PASSAGES]


def _table(line: Line) -> AnswerTable | None:
    if not line.rows:
        return None
    return AnswerTable(
        headings=list(line.rows[0].headings),
        rows=[[hide_card_numbers(cell) for cell in row.cells] for row in line.rows],
    )


def _marked(line: Line) -> list[str]:
    cells = [cell for row in line.rows for cell in row.cells if cell]
    texts = cells or [without_marker(line.statement.text), *line.items]
    return [hide_card_numbers(text) for text in dict.fromkeys(texts)]
