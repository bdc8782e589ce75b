"""Keeps the vectors of the corpus and its queries on disk, so that only one run needs the model.

`IndexStore` would not do: it loads the model each time, to check that the weights are the same.
Here the queries are saved with the entries, so the two always come from the same weights.
"""

import hashlib
import io
import json
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from services.files import write_atomically
from vectorstore.embedder import Embedder, Vectors

logger = logging.getLogger(__name__)


def load_or_embed(folder: Path, texts: Sequence[str], embedder: Embedder) -> Vectors:
    key = hashlib.sha256(json.dumps([embedder.name, *texts]).encode()).hexdigest()[:16]
    path = folder / f"regulation.{key}.npz"
    vectors = _load(path)
    if vectors is None or vectors.shape[:-1] != (len(texts),):
        vectors = embedder.embed(texts)
        _save(path, vectors)
    return vectors


def _load(path: Path) -> Vectors | None:
    try:
        # The archive checks a CRC as the array is read.
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return np.asarray(arrays["vectors"], dtype=np.float32)
    except FileNotFoundError:
        return None
    except Exception:  # Each kind of damage raises its own type.
        logger.warning("The saved regulation vectors cannot be read. Making them again.")
        return None


def _save(path: Path, vectors: Vectors) -> None:
    content = io.BytesIO()
    np.savez(content, vectors=vectors)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content.getvalue())
    except OSError as error:
        logger.warning("The regulation vectors stay in memory only: %s", error.strerror)
