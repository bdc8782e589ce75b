"""Runs sentence-transformers models in a process apart from the server.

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
from dataclasses import dataclass, field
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


@dataclass
class _Host:
    """Where the models of one kind run. Each import of torch costs seconds, and 300 MB."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    worker: "_Worker | None" = None


_hosts: dict[Kind, _Host] = {kind: _Host() for kind in _OWNERS}


class TorchModel:
    """Starts its process on first use, and again if that has died."""

    def __init__(self, kind: Kind, name: str) -> None:
        self.files = ModelFiles(name, _OWNERS[kind])
        self._kind = kind
        self._host = _hosts[kind]
        self._folder: Path | None = None
        self._failure = RecentFailure()

    def fetch(self) -> None:
        self._require_torch()
        self.files.fetch()

    def run(self, inputs: Sequence[object]) -> NDArray[np.float32]:
        """A vector for each text, or a score for each pair of texts."""
        if self._folder:
            # The process can die in the act, as when the weights are changed on disk.
            with suppress(ModelUnavailableError):
                return self._ask(self._folder, inputs, start=False)
        self._require_torch()
        self._failure.raise_if_any()
        folder = self.files.folder()
        with suppress(ModelUnavailableError):
            return self._ask(folder, inputs)
        with self._failure.noting():
            return self._ask(self.files.folder(suspect=True), inputs)

    def _ask(
        self, folder: Path, inputs: Sequence[object], *, start: bool = True
    ) -> NDArray[np.float32]:
        host = self._host
        with host.lock:
            if not (host.worker and host.worker.alive):
                if not start:
                    raise ModelUnavailableError
                host.worker = _Worker(self._kind)
            outputs = host.worker.ask(folder, inputs)
        self._folder = folder
        return np.array(outputs, np.float32)

    def _require_torch(self) -> None:
        if not has_torch():
            raise TorchMissingError if self._kind == "CrossEncoder" else EmbedderNeedsTorchError


class _Worker:
    def __init__(self, kind: Kind) -> None:
        self._process = start_worker("vectorstore.models.torch_worker", kind)
        self._stop = weakref.finalize(self, _stop, self._process)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, folder: Path, inputs: Sequence[object]) -> Any:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):  # A worker that has died is reported below.
            self._process.stdin.write(json.dumps([str(folder), inputs]).encode() + b"\n")
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        reply = json.loads(line) if line.endswith(b"\n") else {"error": "Its process ended."}
        if "error" in reply:
            logger.warning("The search model failed. %s", reply["error"])
            if not line.endswith(b"\n"):
                self._stop()
            raise ModelUnavailableError
        return reply["outputs"]


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
