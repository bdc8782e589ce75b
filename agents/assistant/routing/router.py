"""Gives a chat message its label."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agents.assistant.routing import classifier, features, training
from agents.assistant.routing.classifier import Classifier
from agents.assistant.routing.examples import Example, training_examples
from agents.assistant.routing.features import meanings, plain_words
from agents.assistant.routing.labels import Label
from services.runtime.lazy import once
from services.settings import Settings
from vectorstore.disk_cache import Arrays, cached
from vectorstore.embedder import Embedder, shared_embedder

_LEAST_CONFIDENCE = 0.25
_LEAST_FOR_PAYMENT = 0.45


@dataclass(frozen=True)
class Route:
    label: Label
    confidence: float
    """The classifier's probability for its first choice, even if too low to be followed."""


class Router:
    def __init__(self, settings: Settings, embedder: Embedder | None = None) -> None:
        self._folder = settings.home / "router"
        self._embedder = embedder or shared_embedder(settings.embedding_model)

    def warm(self) -> None:
        self.route("hello")

    def route(self, text: str) -> Route:
        if not plain_words(text):
            return Route(Label.UNCLEAR_BANKING, 0.0)
        return decide(self._classifier.probabilities(text, meanings([text], self._embedder)[0]))

    @once
    def _classifier(self) -> Classifier:
        return load_or_train(self._folder, training_examples(), self._embedder)


def decide(probabilities: dict[Label, float]) -> Route:
    """The likeliest label, unless it is so doubtful that asking or declining is better."""
    label = max(probabilities, key=probabilities.__getitem__)
    confidence = probabilities[label]
    if confidence < _LEAST_CONFIDENCE:
        unrelated = probabilities[Label.OUT_OF_SCOPE] >= confidence / 5
        return Route(Label.OUT_OF_SCOPE if unrelated else Label.UNCLEAR_BANKING, confidence)
    # The ways to pay share their evidence, so it is their sum that must be convincing.
    paying = sum(share for other, share in probabilities.items() if other.starts_payment)
    if label.starts_payment and paying < _LEAST_FOR_PAYMENT:
        return Route(Label.UNCLEAR_BANKING, confidence)
    return Route(label, confidence)


def load_or_train(folder: Path, examples: Sequence[Example], embedder: Embedder) -> Classifier:
    """The classifier is kept on disk, so that only the first start trains it."""

    def train() -> Arrays:
        texts = [example.text for example in examples]
        return training.train(examples, meanings(texts, embedder))

    # The training code is an input too, so that no version number needs remembering.
    modules = (features, classifier, training)
    code = [Path(str(module.__file__)).read_text("utf-8") for module in modules]
    return Classifier(**cached(folder / "router", [embedder.name, examples, code], train))
