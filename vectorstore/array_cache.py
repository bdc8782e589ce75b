"""Keeps arrays that are slow to make on disk, under a hash of whatever they were made from.

A file that is damaged or cannot be written costs only the time to make the arrays again.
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


def cached_arrays(folder: Path, name: str, inputs: object, make: Callable[[], Arrays]) -> Arrays:
    """What `make` returned for the same `inputs`, which must be fit for JSON."""
    digest = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:16]
    path = folder / f"{name}.{digest}.npz"
    arrays = _load(path)
    if arrays is None:
        arrays = make()
        _save(path, arrays)
    return arrays


def _load(path: Path) -> Arrays | None:
    try:
        # The archive checks a CRC as each array is read.
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            return dict(archive) or None
    except FileNotFoundError:
        return None
    except Exception:  # Each kind of damage raises its own type.
        logger.warning("The cached %s cannot be read. Making it again.", path.name)
        return None


def _save(path: Path, arrays: Arrays) -> None:
    content = io.BytesIO()
    np.savez(content, **arrays)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content.getvalue())
    except OSError as error:
        logger.warning("%s stays in memory only: %s", path.name, error.strerror)
