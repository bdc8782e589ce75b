"""Scores whether a text answers a question at all, with a model trained to tell (QNLI).

A reranker gives a high score to whatever is on the subject. This one is slower, so it judges only
the last few. Payan answers without it, but less often.
"""

import logging
from collections.abc import Sequence
from typing import Protocol

from services.runtime.lazy import once_per_process
from vectorstore.models.errors import ModelUnavailableError
from vectorstore.reranker import CrossEncoderReranker, Scores

logger = logging.getLogger(__name__)

OFF = "off"


class AnswerCheck(Protocol):
    def score(self, question: str, texts: Sequence[str]) -> Scores | None:
        """One logit a text, from about -7 to 6. None while there is no model."""


class ModelAnswerCheck:
    def __init__(self, name: str) -> None:
        self._model = None if name == OFF else CrossEncoderReranker(name)

    def fetch(self) -> None:
        """Its files are checked when it loads, since that would slow every start."""
        try:
            if self._model and not self._model.is_on_disk:
                self._model.fetch()
        except ModelUnavailableError as error:
            logger.warning("Guides will answer fewer questions, without their model. %s", error)

    def load_ahead(self) -> None:
        if self._model:
            self._model.load_ahead()

    def score(self, question: str, texts: Sequence[str]) -> Scores | None:
        try:
            return self._model.score(question, texts) if self._model else None
        except ModelUnavailableError:
            return None


@once_per_process
def shared_answer_check(name: str) -> ModelAnswerCheck:
    return ModelAnswerCheck(name)
