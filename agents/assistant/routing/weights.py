"""Keeps the trained classifier on disk, so that only the first start trains it."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from agents.assistant.routing import classifier, features
from agents.assistant.routing.classifier import Classifier
from agents.assistant.routing.examples import Example
from vectorstore.array_cache import Arrays, cached_arrays
from vectorstore.embedder import Embedder


def load_or_train(folder: Path, examples: Sequence[Example], embedder: Embedder) -> Classifier:
    def train() -> Arrays:
        texts = [example.text for example in examples]
        return asdict(classifier.train(examples, features.meanings(texts, embedder)))

    # The training code is an input too, so that no version number needs remembering.
    code = [Path(str(module.__file__)).read_text("utf-8") for module in (features, classifier)]
    return Classifier(**cached_arrays(folder, "router", [embedder.name, examples, code], train))
