"""Makes the index of some texts, embedding only those that it has not seen before."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vectorstore.disk_cache import Arrays, CacheFile
from vectorstore.embedder import Embedder, Progress, encodable
from vectorstore.index import VectorIndex

_PROBE = "The same sentence gives the same vector for as long as the weights stay the same."
_SPARE = 20_000
"""Vectors kept for texts that have gone, since a file may be cut short or swapped for a while."""


class KnownVectors:
    """Vectors by a hash of their text, in memory."""

    def __init__(self, embedder: Embedder, saved: Arrays | None = None) -> None:
        self._embedder = embedder
        keys = [key.tobytes() for key in saved["keys"]] if saved else []
        self._vectors = dict(zip(keys, saved["vectors"] if saved else (), strict=True))
        self.has_grown = False

    def index(self, texts: Sequence[str], progress: Progress | None = None) -> VectorIndex:
        if not texts:
            return VectorIndex.of(self._embedder.embed([]))
        keys = [hashlib.sha256(encodable(text).encode()).digest() for text in texts]
        known = self._vectors
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
            known.update(zip(new, self._embedder.embed(list(new.values()), progress), strict=True))
            self.has_grown = True
        in_use = {key: known.pop(key) for key in dict.fromkeys(keys)}
        self._vectors = dict(list(known.items())[-_SPARE:]) | in_use
        return VectorIndex.of(np.stack([in_use[key] for key in keys]))

    def arrays(self) -> Arrays:
        keys = np.frombuffer(b"".join(self._vectors), np.uint8).reshape(len(self._vectors), -1)
        return {"keys": keys, "vectors": np.stack(list(self._vectors.values()))}


class IndexStore:
    """Keeps the vectors in a folder, for later starts."""

    def __init__(self, folder: Path, embedder: Embedder) -> None:
        self._folder = folder
        self._embedder = embedder

    def open(
        self, name: str, texts: Sequence[str], progress: Progress | None = None
    ) -> VectorIndex:
        file = CacheFile(self._folder / name, self._embedder.name)
        probe, saved = self._embedder.embed_query(_PROBE), file.load()
        if saved and not (
            saved["probe"].shape == probe.shape and np.allclose(saved["probe"], probe, atol=1e-4)
        ):
            saved = None
        known = KnownVectors(self._embedder, saved)
        index = known.index(texts, progress)
        if known.has_grown:
            file.save({"probe": probe, **known.arrays()})
        return index
