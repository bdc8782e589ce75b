"""Trains the classifier in a process of its own, which takes its 250 MB with it when it ends."""

import math
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from subprocess import CalledProcessError

import numpy as np

from agents.assistant.routing.classifier import Classifier, spelling_row
from agents.assistant.routing.examples import Example
from agents.assistant.routing.features import grams
from services.runtime.workers import start_worker
from vectorstore.disk_cache import Arrays, packed, unpacked
from vectorstore.embedder import Vectors

_INVERSE_PENALTY = 30.0


def train(examples: Sequence[Example], meanings: Vectors) -> Arrays:
    """The fields of a `Classifier`."""
    texts, labels = zip(*examples, strict=True)
    given = packed({"texts": texts, "labels": labels, "meanings": meanings})
    with start_worker(__name__) as process:
        trained, _errors = process.communicate(given)
    if process.returncode:
        raise CalledProcessError(process.returncode, __name__)
    return unpacked(trained)


def _train_here(texts: Sequence[str], labels: Sequence[str], meanings: Vectors) -> Classifier:
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    spelt = list(map(grams, texts))
    counts = Counter(gram for found in spelt for gram in found)
    vocabulary = sorted(counts)
    columns = {gram: column for column, gram in enumerate(vocabulary)}
    rarity = np.array(
        [1 + math.log(len(texts) / counts[gram]) for gram in vocabulary], dtype=np.float32
    )
    rows = [
        spelling_row(found, meaning, columns, rarity)
        for found, meaning in zip(spelt, meanings, strict=True)
    ]
    indices, values = zip(*rows, strict=True)
    starts = np.cumsum([0, *map(len, indices)])
    spellings = sparse.csr_matrix((np.concatenate(values), np.concatenate(indices), starts))

    model = LogisticRegression(C=_INVERSE_PENALTY, solver="newton-cg", tol=3e-4)
    # The products are small, so BLAS threads spend longer waiting than working.
    with threadpool_limits(1, user_api="blas"):
        model.fit(sparse.hstack([sparse.csr_matrix(meanings), spellings], format="csr"), labels)
    weights = np.ascontiguousarray(model.coef_.T, dtype=np.float32)
    return Classifier(
        labels=model.classes_,
        vocabulary=np.array(vocabulary),
        rarity=rarity,
        meaning_weights=weights[: meanings.shape[1]],
        spelling_weights=weights[meanings.shape[1] :],
        bias=model.intercept_.astype(np.float32),
    )


if __name__ == "__main__":
    classifier = _train_here(**unpacked(sys.stdin.buffer.read()))
    sys.stdout.buffer.write(packed(asdict(classifier)))
