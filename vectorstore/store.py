"""Opens the index of some texts, which is built only when they or the model have changed."""

from collections.abc import Sequence
from pathlib import Path

from vectorstore.disk_cache import Format, cached
from vectorstore.embedder import Embedder, Progress
from vectorstore.index import VectorIndex

_FAISS = Format("faiss", VectorIndex.to_bytes, VectorIndex.from_bytes)
_PROBE = "The same sentence gives the same vector for as long as the weights stay the same."


class IndexStore:
    def __init__(self, folder: Path, embedder: Embedder) -> None:
        self._folder = folder
        self._embedder = embedder

    def open(
        self, name: str, texts: Sequence[str], progress: Progress | None = None
    ) -> VectorIndex:
        def build() -> VectorIndex:
            # Many cards give a benefit in the same words.
            distinct = {text: at for at, text in enumerate(dict.fromkeys(texts))}
            vectors = self._embedder.embed(list(distinct), progress)
            return VectorIndex.of(vectors[[distinct[text] for text in texts]])

        probe = self._embedder.embed_query(_PROBE).tolist()
        return cached(self._folder / name, _FAISS, [self._embedder.name, *texts], build, probe)
