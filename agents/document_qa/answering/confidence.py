"""Decides whether a line is the answer, only the closest, or not even that.

The weights and bars were chosen on benchmarks/guides_tuning and questions like them.
"""

import re
from collections.abc import Sequence

from agents.document_qa.answering.question import Question
from agents.document_qa.answering.ranking import Candidate
from agents.document_qa.answering.wanted import Wanted
from vectorstore.answer_check import AnswerCheck

_CHECKED = 3
_CHECKED_WITHIN = 3.0
_CHECKED_CHARS = 600
_LEAST_SCORE = 0.0
_LEAST_FOR_AN_ENTRY = -2.0
_SURE = 1.0
_SURE_UNCHECKED = 3.0
_CLOSE = -5.0
_REVISED = re.compile(r"(?i)\b(?:revised|reduced|increased|changed|will now|no longer)\b")
_FROM_A_DAY = re.compile(r"(?i)\b(?:with effect from|effective|w\.?e\.?f|starting|onwards)\b")


def sure_answer(
    ranked: Sequence[Candidate], question: Question, check: AnswerCheck
) -> Candidate | None:
    leading = ranked[0].score
    near = (each for each in ranked[:_CHECKED] if leading - each.score < _CHECKED_WITHIN)
    possible = [c for c in near if c.score >= _LEAST_SCORE and could_answer(c, question)]
    if not possible:
        return None
    texts = [each.for_the_models(question)[-_CHECKED_CHARS:] for each in possible]
    logits = check.score(question.in_banks_words, texts)
    if logits is None:
        best = possible[0]
        plain = not (best.fit.unmatched or best.fit.special)
        return best if plain and best.score == leading >= _SURE_UNCHECKED else None
    confidence = {
        at: _confidence(each, float(logit), question) - 2 * (leading - each.score)
        for at, (each, logit) in enumerate(zip(possible, logits, strict=True))
    }
    best_at = max(confidence, key=confidence.__getitem__)
    return possible[best_at] if confidence[best_at] >= _SURE else None


def _confidence(candidate: Candidate, logit: float, question: Question) -> float:
    logit = max(logit, _LEAST_FOR_AN_ENTRY) if candidate.fit.is_entry else logit
    confidence = candidate.merit + candidate.relevance / 4 + logit
    if unmatched := candidate.fit.unmatched:
        return confidence - 6 * len(unmatched)
    # The model learnt from questions of who and what, and underrates a yes or a no.
    if question.wanted is Wanted.YES_OR_NO:
        return confidence + 2.5
    # No rule can tell whether such a line answers, so the model counts for more.
    return confidence + min(logit, 0) / 2 * (not question.wanted.is_figure)


def revision_of(
    best: Candidate, ranked: Sequence[Candidate], question: Question
) -> Candidate | None:
    """A line that changes the figure from some day. Banks add these, and leave the old one in."""
    if not question.wanted.is_figure or _revises(best):
        return None
    rivals = (each for each in ranked if could_answer(each, question) and not each.fit.unmatched)
    return next(
        (each for each in rivals if each.fit.cards == best.fit.cards and _revises(each)), None
    )


def _revises(candidate: Candidate) -> bool:
    text = candidate.line.text
    return bool(_REVISED.search(text) and _FROM_A_DAY.search(text)) and not candidate.fit.distant


def is_close(best: Candidate) -> bool:
    return best.score >= _CLOSE


def could_answer(candidate: Candidate, question: Question) -> bool:
    """No score outweighs these."""
    fit, figure = candidate.fit, question.wanted.is_figure
    other_card = question.cards and fit.cards and not question.names_one_of(fit.cards)
    about_earning = "earn" in question.idea_ids and question.words == question.names
    # "What is the interest rate?" is not asking about loans.
    special_case = fit.special and (about_earning or (figure and not question.words))
    return not (
        fit.missing
        or fit.is_echo
        or not (question.ideas or question.words)
        or not (fit.of_kind or question.wanted in (Wanted.STEPS, Wanted.YES_OR_NO))
        or (other_card and not fit.is_default)
        or set(question.cards) & set(fit.excepted) - set(fit.cards)
        or special_case
        or question.is_doubly_negative
        or (question.is_about_its_figure and not fit.figures)
        or (question.is_bare and question.wanted is Wanted.YES_OR_NO and fit.conditional)
        or (question.asks_which_cards and candidate.line.rows)
    )
