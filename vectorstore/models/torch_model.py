"""Runs a sentence-transformers model in a process of its own.

On macOS, torch and FAISS each bring an OpenMP runtime, and are reported to crash in one process.
Importing torch also takes seconds, in which the server would answer nobody promptly.
"""

import json
import logging
import subprocess
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from services.runtime.workers import start_worker
from vectorstore.models.errors import (
    EmbedderNeedsTorchError,
    ModelUnavailableError,
    TorchMissingError,
)
from vectorstore.models.files import ModelFiles
from vectorstore.models.recent_failure import RecentFailure

logger = logging.getLogger(__name__)

Kind = Literal["SentenceTransformer", "CrossEncoder"]

_OWNERS: dict[Kind, str] = {
    "SentenceTransformer": "sentence-transformers",
    "CrossEncoder": "cross-encoder",
}


def has_torch() -> bool:
    return all(map(find_spec, ("torch", "sentence_transformers")))


class TorchModel:
    """Starts its process on first use, and again if that has died."""

    def __init__(self, kind: Kind, name: str) -> None:
        self.files = ModelFiles(name, _OWNERS[kind])
        self._kind = kind
        self._worker: _Worker | None = None
        self._lock = threading.Lock()
        self._failure = RecentFailure()

    def fetch(self) -> None:
        self._require_torch()
        self.files.fetch()

    def run(self, inputs: Sequence[object]) -> NDArray[np.float32]:
        """A vector for each text, or a score for each pair of texts."""
        with self._lock:
            if self._worker and self._worker.alive:
                # It can die in the act, as when its weights are changed on disk.
                with suppress(ModelUnavailableError):
                    return np.array(self._worker.ask(inputs), np.float32)
            self._worker = self._start()
            return np.array(self._worker.ask(inputs), np.float32)

    def _start(self) -> "_Worker":
        self._require_torch()
        self._failure.raise_if_any()
        folder = self.files.folder()
        with suppress(ModelUnavailableError):
            return _Worker(self._kind, folder)
        with self._failure.noting():
            return _Worker(self._kind, self.files.folder(suspect=True))

    def _require_torch(self) -> None:
        if not has_torch():
            raise TorchMissingError if self._kind == "CrossEncoder" else EmbedderNeedsTorchError


class _Worker:
    def __init__(self, kind: Kind, folder: Path) -> None:
        self._process = start_worker("vectorstore.models.torch_worker", kind, str(folder))
        self._stop = weakref.finalize(self, _stop, self._process)
        self.ask([])

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, inputs: Sequence[object]) -> Any:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):  # A worker that has died is reported below.
            self._process.stdin.write(json.dumps(inputs).encode() + b"\n")
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        reply = json.loads(line) if line.endswith(b"\n") else {"error": "Its process ended."}
        if "error" in reply:
            logger.warning("The search model failed. %s", reply["error"])
            self._stop()
            raise ModelUnavailableError
        return reply["outputs"]


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
