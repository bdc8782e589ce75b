"""Fits the router's weights in a process of its own, as scikit-learn would keep 180 MB."""

import sys
from subprocess import CalledProcessError

import numpy as np

from services.runtime.workers import start_worker
from vectorstore.disk_cache import Arrays, packed, unpacked

_INVERSE_PENALTY = 30.0


def fit(examples: Arrays) -> Arrays:
    """From `labels`, `meanings` and a CSR matrix's parts, to `labels`, `weights` and `bias`."""
    with start_worker(__name__) as process:
        fitted, _errors = process.communicate(packed(examples))
    if process.returncode:
        raise CalledProcessError(process.returncode, __name__)
    return unpacked(fitted)


def _fit_here(examples: Arrays) -> Arrays:
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    spellings = sparse.csr_matrix((examples["values"], examples["indices"], examples["starts"]))
    features = sparse.hstack([sparse.csr_matrix(examples["meanings"]), spellings], format="csr")
    model = LogisticRegression(C=_INVERSE_PENALTY, solver="newton-cg", tol=3e-4)
    # The products are small, so BLAS threads spend longer waiting than working.
    with threadpool_limits(1, user_api="blas"):
        model.fit(features, examples["labels"])
    return {
        "labels": model.classes_,
        "weights": np.ascontiguousarray(model.coef_.T, dtype=np.float32),
        "bias": model.intercept_.astype(np.float32),
    }


if __name__ == "__main__":
    sys.stdout.buffer.write(packed(_fit_here(unpacked(sys.stdin.buffer.read()))))
