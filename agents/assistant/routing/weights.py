"""Keeps the trained classifier on disk, so that only the first start trains it."""

import hashlib
import io
import json
import logging
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import numpy as np

from agents.assistant.routing import classifier, features
from agents.assistant.routing.classifier import Classifier
from agents.assistant.routing.examples import Example
from services.files import write_atomically
from vectorstore.embedder import Embedder

logger = logging.getLogger(__name__)


def load_or_train(folder: Path, examples: Sequence[Example], embedder: Embedder) -> Classifier:
    path = folder / f"{_fingerprint(examples, embedder.name)}.npz"
    if saved := _load(path):
        return saved
    texts = [example.text for example in examples]
    trained = classifier.train(examples, features.meanings(texts, embedder))
    _save(path, trained)
    return trained


def _fingerprint(examples: Sequence[Example], model: str) -> str:
    """Covers the training code too, so that no version number needs remembering."""
    code = [Path(str(module.__file__)).read_text("utf-8") for module in (features, classifier)]
    return hashlib.sha256(json.dumps([model, examples, code]).encode()).hexdigest()[:16]


def _load(path: Path) -> Classifier | None:
    try:
        # The archive checks a CRC as each array is read.
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return Classifier(**arrays)
    except FileNotFoundError:
        return None
    except Exception:  # Each kind of damage raises its own type.
        logger.warning("The router's saved weights cannot be read. Training it again.")
        return None


def _save(path: Path, trained: Classifier) -> None:
    content = io.BytesIO()
    np.savez(content, **{field.name: getattr(trained, field.name) for field in fields(trained)})
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content.getvalue())
    except OSError as error:
        logger.warning("The router's weights were not saved: %s", error.strerror)
