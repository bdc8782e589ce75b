"""Scores how well a text answers a question, with a cross-encoder that reads both at once."""

import threading
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from services.runtime.lazy import once, once_per_process
from vectorstore.models import encodable, load_model

Scores = NDArray[np.float32]

# The library sorts by length, so small batches waste little on padding.
_BATCH = 8


class Reranker(Protocol):
    def score(self, question: str, texts: Sequence[str]) -> Scores:
        """One logit a text: from about -11 for an unrelated one to 11 for a plain answer."""

    def fetch(self) -> None:
        """Make sure that the model is on disk, so that later use needs no network."""


class CrossEncoderReranker:
    """Loads its model on first use, since importing the library alone takes seconds."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = threading.Lock()

    @once
    def _model(self) -> Any:
        return load_model("CrossEncoder", self.name)

    def fetch(self) -> None:
        _ = self._model

    def score(self, question: str, texts: Sequence[str]) -> Scores:
        if not texts:
            return np.empty(0, np.float32)
        pairs = [(encodable(question), encodable(text)) for text in texts]
        # The tokenizer is not thread-safe.
        with self._lock:
            logits = self._model.predict(
                pairs, batch_size=_BATCH, activation_fn=lambda raw: raw, show_progress_bar=False
            )
        return np.asarray(logits, dtype=np.float32)


@once_per_process
def shared_reranker(name: str) -> Reranker:
    """The process's one copy of a model."""
    return CrossEncoderReranker(name)
