"""Logistic regression over embeddings and n-grams, held as plain arrays."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from agents.assistant.routing.features import grams
from agents.assistant.routing.labels import Label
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
        columns, values = spelling_row(grams(text), meaning, self._columns, self.rarity)
        scores = meaning @ self.meaning_weights + values @ self.spelling_weights[columns]
        scores += self.bias
        odds = np.exp(scores - scores.max())
        return dict(zip(map(Label, self.labels), (odds / odds.sum()).tolist(), strict=True))

    @once
    def _columns(self) -> dict[str, int]:
        return {gram: column for column, gram in enumerate(self.vocabulary.tolist())}


def spelling_row(
    found: set[str], meaning: Vectors, columns: Mapping[str, int], rarity: Vectors
) -> tuple[NDArray[np.intp], Vectors]:
    """A sparse TF-IDF row. Unknown n-grams count in its length, and so dilute the known ones."""
    known = np.array(sorted(columns[gram] for gram in found if gram in columns), dtype=np.intp)
    values = rarity[known]
    unknown = _UNKNOWN_GRAM_SHARE * (len(found) - len(known))
    length = math.sqrt(values @ values + unknown * rarity.max() ** 2)
    weight = _SPELLING_WEIGHT if meaning.any() else _SPELLING_WEIGHT_ALONE
    return known, values * np.float32(weight / length)
