"""Decides whether the best line is the answer, only the closest, or not even that."""

from collections.abc import Sequence

from agents.document_qa.answering.question import Question
from agents.document_qa.answering.ranking import Candidate


def is_sure(ranked: Sequence[Candidate], question: Question) -> bool:
    best = ranked[0]
    return not best.fit.missing and best.fit.of_kind and not best.fit.special and best.score > 0


def is_close(best: Candidate, question: Question) -> bool:
    return best.score > -6
