"""Exact cosine search over FAISS, with filters applied inside the search."""

from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vectorstore.embedder import Vectors

Mask = NDArray[np.bool_]
Positions = NDArray[np.int64]


def _faiss() -> ModuleType:
    """Imported late, as the first paint and most commands have no use for it."""
    import faiss

    module: ModuleType = faiss
    return module


@dataclass(frozen=True)
class Hits:
    """Positions in the indexed list and their cosine similarities, best first."""

    positions: Positions
    similarities: Vectors

    @classmethod
    def unranked(cls, among: Mask) -> "Hits":
        positions = np.flatnonzero(among)
        return cls(positions, np.zeros(len(positions), np.float32))

    def __len__(self) -> int:
        return len(self.positions)

    def where(self, keep: Mask) -> "Hits":
        return Hits(self.positions[keep], self.similarities[keep])


class VectorIndex:
    def __init__(self, index: Any) -> None:
        self._index = index

    @classmethod
    def of(cls, vectors: Vectors) -> "VectorIndex":
        index = _faiss().IndexFlatIP(vectors.shape[1])
        index.add(vectors)
        return cls(index)

    def __len__(self) -> int:
        return int(self._index.ntotal)

    def vectors(self) -> Vectors:
        vectors: Vectors = self._index.reconstruct_n()
        return vectors

    def search(self, query: Vectors, among: Mask | None = None, limit: int | None = None) -> Hits:
        """The nearest entries for which `among` is true: all of them, unless limited."""
        among = np.ones(len(self), dtype=np.bool_) if among is None else among
        if len(among) != len(self):
            raise ValueError("The filter needs one value for each entry of the index.")
        count = min(int(np.count_nonzero(among)), len(self) if limit is None else limit)
        if count == 0:
            return Hits(np.empty(0, np.int64), np.empty(0, np.float32))
        faiss = _faiss()
        # The setting is per thread. One query is over before a thread pool would have woken.
        faiss.omp_set_num_threads(1)
        # FAISS borrows the bitmap and the selector, so both need a name until the search ends.
        bitmap = np.packbits(among, bitorder="little")
        selector = faiss.IDSelectorBitmap(len(bitmap), faiss.swig_ptr(bitmap))
        similarities, positions = self._index.search(
            query[np.newaxis], count, params=faiss.SearchParameters(sel=selector)
        )
        return Hits(positions[0], similarities[0])
