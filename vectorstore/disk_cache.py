"""Keeps arrays that are slow to make on disk, under a hash of whatever they were made from.

A file that is stale, damaged or cannot be written costs only the time to make it again.
"""

import hashlib
import io
import json
import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from services.runtime.files import write_atomically

logger = logging.getLogger(__name__)

Arrays = Mapping[str, Any]

_KEPT_PER_NAME = 3
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class CacheFile:
    """An `.npz` at `stem`, followed by its checksum. `inputs` must be fit for JSON."""

    def __init__(self, stem: Path, inputs: object) -> None:
        key = _checksum(json.dumps(inputs).encode()).hex()[:16]
        self._path = stem.with_name(f"{stem.name}.{key}.npz")
        self._versions = f"{stem.name}.*.npz"

    def load(self) -> Arrays | None:
        try:
            saved = self._path.read_bytes()
        except OSError:
            return None
        intact = saved[-_CHECKSUM_BYTES:] == _checksum(memoryview(saved)[:-_CHECKSUM_BYTES])
        return unpacked(saved) if intact else None

    def save(self, arrays: Arrays) -> None:
        content = packed(arrays)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, content + _checksum(content))
            self._prune()
        except OSError as error:
            logger.warning("%s stays in memory only: %s", self._path.name, error.strerror)

    def _prune(self) -> None:
        others = set(self._path.parent.glob(self._versions)) - {self._path}
        for path in sorted(others, key=lambda path: -path.stat().st_mtime)[_KEPT_PER_NAME - 1 :]:
            path.unlink(missing_ok=True)


def cached(stem: Path, inputs: object, make: Callable[[], Arrays]) -> Arrays:
    """What `make` returned for the same `inputs`."""
    file = CacheFile(stem, inputs)
    if (arrays := file.load()) is None:
        file.save(arrays := make())
    return arrays


def packed(arrays: Arrays) -> bytes:
    content = io.BytesIO()
    np.savez(content, **arrays)
    return content.getvalue()


def unpacked(content: bytes) -> Arrays:
    return dict(np.load(io.BytesIO(content)))


def _checksum(content: bytes | memoryview) -> bytes:
    return hashlib.sha256(content).digest()
