"""Turns text into unit vectors: on ONNX Runtime for the default model, else on torch."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from services.runtime.cpu_queue import releasing_cpu
from services.runtime.lazy import once, once_per_process
from vectorstore.models.errors import HubUnreachableError
from vectorstore.models.files import ModelFiles
from vectorstore.models.snapshot import MINILM, MINILM_ONNX
from vectorstore.models.torch_model import TorchModel, has_torch

Vectors = NDArray[np.float32]
Progress = Callable[[int, int], None]
"""Told how many items are done, and how many there are."""
Batches = Iterator[tuple[list[int], Vectors]]
"""Vectors, each with the places of the texts that they are for."""

_TORCH_BATCH = 32


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str], progress: Progress | None = None) -> Vectors:
        """One unit vector a text, as the rows of a matrix."""

    def embed_query(self, text: str) -> Vectors: ...


class OnTorch:
    """Runs any sentence-transformers model."""

    def __init__(self, name: str) -> None:
        self._model = TorchModel("SentenceTransformer", name)

    @property
    def is_at_hand(self) -> bool:
        return has_torch() and self._model.files.on_disk() is not None

    def fetch(self) -> None:
        self._model.fetch()

    def encode(self, texts: Sequence[str]) -> Batches:
        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        for start in range(0, len(texts), _TORCH_BATCH):
            rows = order[start : start + _TORCH_BATCH]
            yield rows, self._model.run([texts[row] for row in rows])


class OnOnnx:
    """Runs the default model. Offline, torch's copy of it stands in, if there is one on disk."""

    def __init__(self) -> None:
        self._files = ModelFiles(MINILM_ONNX.repo)
        self._stand_in = OnTorch(MINILM)

    @property
    def is_at_hand(self) -> bool:
        return self._files.on_disk() is not None

    def fetch(self) -> None:
        try:
            self._files.fetch()
        except HubUnreachableError:
            if not self._stand_in.is_at_hand:
                raise

    @once
    def encode(self) -> Callable[[Sequence[str]], Batches]:
        try:
            folder = self._files.folder()
        except HubUnreachableError:
            if self._stand_in.is_at_hand:
                return self._stand_in.encode
            raise
        from vectorstore.models.onnx_encoder import OnnxEncoder

        return OnnxEncoder(folder).encode


class SentenceEmbedder:
    """Loads its model on first use."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._runtime = OnOnnx() if name == MINILM else OnTorch(name)
        self._remembered = lru_cache(maxsize=1024)(self._embed_one)

    def fetch(self) -> None:
        """Make sure that the model is on disk, so that later use needs no network."""
        self._runtime.fetch()

    def load_if_at_hand(self) -> None:
        """Loading hardly holds the GIL, so another thread can do it during imports."""
        if self._runtime.is_at_hand:
            self.embed_query("")

    def embed(self, texts: Sequence[str], progress: Progress | None = None) -> Vectors:
        if not texts:
            return self.embed_query("")[np.newaxis][:0]
        places: list[int] = []
        parts = []
        for rows, vectors in self._runtime.encode(list(map(encodable, texts))):
            places += rows
            parts.append(vectors)
            if progress:
                progress(len(places), len(texts))
        return np.concatenate(parts)[np.argsort(places)]

    def embed_query(self, text: str) -> Vectors:
        return self._remembered(text)

    def _embed_one(self, text: str) -> Vectors:
        with releasing_cpu():
            return self.embed([text]).ravel()


def encodable(text: str) -> str:
    """JSON can carry half of an emoji, on which a tokenizer fails."""
    return text.encode(errors="replace").decode()


@once_per_process
def shared_embedder(name: str) -> SentenceEmbedder:
    """The process's one copy of a model."""
    return SentenceEmbedder(name)
