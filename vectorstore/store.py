"""Keeps indexes on disk, each named by a hash of its texts and its model."""

import hashlib
import json
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from services.runtime.files import write_atomically
from vectorstore.embedder import Embedder, Progress, Vectors
from vectorstore.index import VectorIndex

logger = logging.getLogger(__name__)

_PROBE = "The same sentence gives the same vector for as long as the weights stay the same."
_KEPT_PER_NAME = 3


class IndexStore:
    """A cache: whatever is missing, stale or damaged is built again."""

    def __init__(self, folder: Path, embedder: Embedder) -> None:
        self._folder = folder
        self._embedder = embedder

    def open(
        self, name: str, texts: Sequence[str], progress: Progress | None = None
    ) -> VectorIndex:
        key = _digest(json.dumps([self._embedder.name, *texts]).encode())[:16]
        path = self._folder / f"{name}.{key}.faiss"
        probe = self._embedder.embed_query(_PROBE)
        if (index := _load(path, probe)) is not None:
            return index
        # Many cards give a benefit in the same words.
        distinct = {text: at for at, text in enumerate(dict.fromkeys(texts))}
        vectors = self._embedder.embed(list(distinct), progress)
        index = VectorIndex.of(vectors[[distinct[text] for text in texts]])
        try:
            _save(path, index, probe)
            self._prune(name, path)
        except OSError as error:
            logger.warning("The %s index stays in memory only: %s", name, error.strerror)
        return index

    def _prune(self, name: str, current: Path) -> None:
        others = set(self._folder.glob(f"{name}.*.faiss")) - {current}
        for path in sorted(others, key=lambda path: -path.stat().st_mtime)[_KEPT_PER_NAME - 1 :]:
            path.unlink(missing_ok=True)
            path.with_suffix(".json").unlink(missing_ok=True)


def _load(path: Path, probe: Vectors) -> VectorIndex | None:
    try:
        content = path.read_bytes()
        manifest = json.loads(path.with_suffix(".json").read_bytes())
        # FAISS trusts the bytes that it is given, so they are checked first.
        intact = manifest["sha256"] == _digest(content)
        same_model = np.allclose(manifest["probe"], probe, atol=1e-4)
        return VectorIndex.from_bytes(content) if intact and same_model else None
    except (OSError, ValueError, KeyError, TypeError, RuntimeError):
        return None


def _save(path: Path, index: VectorIndex, probe: Vectors) -> None:
    content = index.to_bytes()
    manifest = {"sha256": _digest(content), "probe": probe.tolist()}
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
    write_atomically(path.with_suffix(".json"), json.dumps(manifest).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
