"""Keeps what is slow to make on disk, under a hash of whatever it was made from.

A file that is stale, damaged or cannot be written costs only the time to make it again.
"""

import hashlib
import io
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from services.runtime.files import write_atomically

logger = logging.getLogger(__name__)

Value = TypeVar("Value")
Arrays = Mapping[str, Any]

_KEPT_PER_NAME = 3


@dataclass(frozen=True)
class Format(Generic[Value]):
    suffix: str
    dump: Callable[[Value], bytes]
    load: Callable[[bytes], Value]


def cached(
    stem: Path,
    form: Format[Value],
    inputs: object,
    make: Callable[[], Value],
    probe: Sequence[float] = (),
) -> Value:
    """What `make` returned for the same `inputs`, which must be fit for JSON, in a file at `stem`.

    `probe` is an input too inexact to hash, such as a model's output. It must only be close.
    """
    key = _digest(json.dumps(inputs).encode())[:16]
    path = stem.with_name(f"{stem.name}.{key}.{form.suffix}")
    if (value := _load(path, form, probe)) is not None:
        return value
    value = make()
    try:
        _save(path, form.dump(value), probe)
        _prune(path, f"{stem.name}.*.{form.suffix}")
    except OSError as error:
        logger.warning("%s stays in memory only: %s", path.name, error.strerror)
    return value


def _load(path: Path, form: Format[Value], probe: Sequence[float]) -> Value | None:
    try:
        content = path.read_bytes()
        manifest = json.loads(_manifest(path).read_bytes())
        # FAISS trusts the bytes that it is given, so they are checked first.
        intact = manifest["sha256"] == _digest(content)
        alike = np.allclose(manifest["probe"], probe, atol=1e-4)
        return form.load(content) if intact and alike else None
    except (OSError, ValueError, KeyError, TypeError, RuntimeError):
        return None


def _save(path: Path, content: bytes, probe: Sequence[float]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
    manifest = {"sha256": _digest(content), "probe": probe}
    write_atomically(_manifest(path), json.dumps(manifest).encode())


def _prune(current: Path, versions: str) -> None:
    others = set(current.parent.glob(versions)) - {current}
    for path in sorted(others, key=lambda path: -path.stat().st_mtime)[_KEPT_PER_NAME - 1 :]:
        path.unlink(missing_ok=True)
        _manifest(path).unlink(missing_ok=True)


def _manifest(path: Path) -> Path:
    return path.with_suffix(".json")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _dump_arrays(arrays: Arrays) -> bytes:
    content = io.BytesIO()
    np.savez(content, **arrays)
    return content.getvalue()


ARRAYS: Format[Arrays] = Format("npz", _dump_arrays, lambda saved: dict(np.load(io.BytesIO(saved))))
