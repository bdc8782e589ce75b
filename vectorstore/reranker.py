"""Scores how well a text answers a question, with a cross-encoder that reads both at once."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from services.runtime.lazy import once_per_process
from services.runtime.threads import in_background
from vectorstore.embedder import encodable
from vectorstore.models.torch_model import TorchModel

Scores = NDArray[np.float32]


class Reranker(Protocol):
    def score(self, question: str, texts: Sequence[str]) -> Scores:
        """One logit a text: from about -11 for an unrelated one to 11 for a plain answer."""


class CrossEncoderReranker:
    """Loads its model on first use, since that takes seconds and hundreds of megabytes."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._model = TorchModel("CrossEncoder", name)

    @property
    def is_on_disk(self) -> bool:
        return self._model.files.on_disk() is not None

    def fetch(self) -> None:
        """Make sure that the model is on disk, so that later use needs no network."""
        self._model.fetch()

    def load_ahead(self) -> None:
        """Begin to load, for a question that is on its way. That will report any failure."""
        in_background(lambda: self._model.run([]))

    def score(self, question: str, texts: Sequence[str]) -> Scores:
        if not texts:
            return np.empty(0, np.float32)
        return self._model.run([(encodable(question), encodable(text)) for text in texts])


@once_per_process
def shared_reranker(name: str) -> CrossEncoderReranker:
    """The process's one copy of a model."""
    return CrossEncoderReranker(name)
