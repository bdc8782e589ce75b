"""Logistic regression over embeddings and n-grams, held as plain arrays."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agents.assistant.routing.examples import Example
from agents.assistant.routing.features import grams
from agents.assistant.routing.labels import Label
from agents.assistant.routing.regression import fit
from services.runtime.lazy import once
from vectorstore.embedder import Vectors

_UNKNOWN_GRAM_SHARE = 0.3
_SPELLING_WEIGHT = 1.3
_SPELLING_WEIGHT_ALONE = 3.0
"""For a message with no embedding, which would otherwise never reach a confident score."""


@dataclass(frozen=True)
class Classifier:
    labels: NDArray[np.str_]
    vocabulary: NDArray[np.str_]
    rarity: Vectors
    """The inverse document frequency of each n-gram in the vocabulary."""
    meaning_weights: Vectors
    spelling_weights: Vectors
    bias: Vectors

    def probabilities(self, text: str, meaning: Vectors) -> dict[Label, float]:
        columns, values = _spelling(grams(text), meaning, self._columns, self.rarity)
        scores = meaning @ self.meaning_weights + values @ self.spelling_weights[columns]
        scores += self.bias
        odds = np.exp(scores - scores.max())
        return dict(zip(map(Label, self.labels), (odds / odds.sum()).tolist(), strict=True))

    @once
    def _columns(self) -> dict[str, int]:
        return {gram: column for column, gram in enumerate(self.vocabulary.tolist())}


def train(examples: Sequence[Example], meanings: Vectors) -> Classifier:
    spelt = [grams(example.text) for example in examples]
    counts = Counter(gram for found in spelt for gram in found)
    vocabulary = sorted(counts)
    columns = {gram: column for column, gram in enumerate(vocabulary)}
    rarity = np.array(
        [1 + math.log(len(examples) / counts[gram]) for gram in vocabulary], dtype=np.float32
    )
    rows = [
        _spelling(found, meaning, columns, rarity)
        for found, meaning in zip(spelt, meanings, strict=True)
    ]
    indices, values = zip(*rows, strict=True)
    fitted = fit(
        {
            "labels": np.array([example.label.value for example in examples]),
            "meanings": meanings,
            "values": np.concatenate(values),
            "indices": np.concatenate(indices),
            "starts": np.cumsum([0, *map(len, indices)]),
        }
    )
    weights = fitted["weights"]
    return Classifier(
        labels=fitted["labels"],
        vocabulary=np.array(vocabulary),
        rarity=rarity,
        meaning_weights=weights[: meanings.shape[1]],
        spelling_weights=weights[meanings.shape[1] :],
        bias=fitted["bias"],
    )


def _spelling(
    found: set[str], meaning: Vectors, columns: Mapping[str, int], rarity: Vectors
) -> tuple[NDArray[np.intp], Vectors]:
    """A sparse TF-IDF row. Unknown n-grams count in its length, and so dilute the known ones."""
    known = np.array(sorted(columns[gram] for gram in found if gram in columns), dtype=np.intp)
    values = rarity[known]
    unknown = _UNKNOWN_GRAM_SHARE * (len(found) - len(known))
    length = math.sqrt(values @ values + unknown * rarity.max() ** 2)
    weight = _SPELLING_WEIGHT if meaning.any() else _SPELLING_WEIGHT_ALONE
    return known, values * np.float32(weight / length)
