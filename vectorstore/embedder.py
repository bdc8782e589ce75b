"""Turns text into unit vectors with a sentence-transformers model."""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import cache, lru_cache
from queue import SimpleQueue
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from services.runtime.cpu_queue import releasing_cpu
from services.runtime.lazy import once, once_per_process
from vectorstore.models import encodable, half_precision, load_model

Item = TypeVar("Item")
Result = TypeVar("Result")
Vectors = NDArray[np.float32]
Progress = Callable[[int, int], None]
"""Told how many items are done, and how many there are."""

# Measured: batches of 64 take 40% longer, in padding and in fresh memory.
_BATCH = 16
_BULK = 100


class Batcher(Generic[Item, Result]):
    """Items that arrive while one batch runs make up the next. A lone item waits for nobody."""

    def __init__(self, work: Callable[[list[Item]], Iterable[Result]], size: int) -> None:
        self._work = work
        self._size = size
        self._waiting: SimpleQueue[tuple[Item, Future[Result]]] = SimpleQueue()
        threading.Thread(target=self._serve, name="batcher", daemon=True).start()

    def submit(self, item: Item) -> Future[Result]:
        future: Future[Result] = Future()
        self._waiting.put((item, future))
        return future

    def _serve(self) -> None:
        while True:
            batch = [self._waiting.get()]
            while len(batch) < self._size and not self._waiting.empty():
                batch.append(self._waiting.get())
            self._run(batch)

    def _run(self, batch: list[tuple[Item, Future[Result]]]) -> None:
        try:
            done = list(zip(batch, self._work([item for item, _future in batch]), strict=True))
        except BaseException as error:  # A panic in the tokenizer is no Exception.
            for _item, future in batch:
                future.set_exception(error)
        else:
            for (_item, future), result in done:
                future.set_result(result)


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str], progress: Progress | None = None) -> Vectors:
        """One unit vector a text, as the rows of a matrix."""

    def embed_query(self, text: str) -> Vectors: ...


class SentenceEmbedder:
    """Loads its model on first use, since importing the library alone takes seconds."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = threading.Lock()
        # A pass costs much the same for one short query as for several.
        self._queries = Batcher(self._encode_queries, _BATCH)
        self._remembered = lru_cache(maxsize=1024)(self._encode_one)

    def embed(self, texts: Sequence[str], progress: Progress | None = None) -> Vectors:
        if not texts:
            return self.embed_query("")[np.newaxis][:0]
        # Texts of like length share a batch, which saves padding.
        order = np.argsort([len(text) for text in texts], kind="stable")
        batches = []
        for start in range(0, len(texts), _BATCH):
            batch = [texts[i] for i in order[start : start + _BATCH]]
            batches.append(self._encode(self._model, batch, in_bulk=len(texts) >= _BULK))
            if progress:
                progress(min(start + _BATCH, len(texts)), len(texts))
        return np.concatenate(batches)[np.argsort(order)]

    def embed_query(self, text: str) -> Vectors:
        return self._remembered(text)

    def _encode_one(self, text: str) -> Vectors:
        with releasing_cpu():
            vector: Vectors = self._queries.submit(text).result()
        return vector

    def _encode_queries(self, texts: list[str]) -> Vectors:
        model = self._model  # First, as it brings OpenMP with it.
        # A second thread adds processor time, on a core that other requests need.
        with _openmp().limit(limits=1):
            return self._encode(model, texts)

    @once
    def _model(self) -> Any:
        return load_model("SentenceTransformer", self.name)

    def _encode(self, model: Any, texts: list[str], *, in_bulk: bool = False) -> Vectors:
        texts = list(map(encodable, texts))
        # The tokenizer is not thread-safe. Locking a batch at a time lets queries slip between.
        with self._lock, half_precision(enabled=in_bulk):
            vectors = model.encode(
                texts, batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(vectors, dtype=np.float32)


@cache
def _openmp() -> Any:
    """OpenMP's limit holds for the calling thread alone, whereas torch's own would slow builds."""
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    return ThreadpoolController().select(user_api="openmp")


@once_per_process
def shared_embedder(name: str) -> SentenceEmbedder:
    """The process's one copy of a model."""
    return SentenceEmbedder(name)
