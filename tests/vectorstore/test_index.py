import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vectorstore.index import VectorIndex

VECTORS = np.random.default_rng(0).normal(size=(203, 16)).astype(np.float32)
VECTORS /= np.linalg.norm(VECTORS, axis=1, keepdims=True)
QUERY = VECTORS[0]
NEAREST_FIRST = np.argsort(-(VECTORS @ QUERY)).tolist()


@pytest.fixture(scope="module")
def index():
    return VectorIndex.of(VECTORS)


def mask_of(positions):
    return np.isin(np.arange(len(VECTORS)), list(positions))


def test_everything_is_returned_by_cosine_similarity(index):
    hits = index.search(QUERY)
    assert hits.positions.tolist() == NEAREST_FIRST
    assert hits.similarities == pytest.approx(VECTORS[NEAREST_FIRST] @ QUERY, abs=1e-5)


def test_the_filter_acts_inside_the_search(index):
    farthest = NEAREST_FIRST[-5:]
    assert index.search(QUERY, mask_of(farthest), limit=5).positions.tolist() == farthest


@given(st.sets(st.integers(0, len(VECTORS) - 1)), st.none() | st.integers(0, 300))
def test_any_filter_and_limit_agree_with_brute_force(index, allowed, limit):
    expected = [position for position in NEAREST_FIRST if position in allowed][:limit]
    assert index.search(QUERY, mask_of(allowed), limit).positions.tolist() == expected


@pytest.mark.parametrize("size", [len(VECTORS) - 9, len(VECTORS) + 9])
def test_a_filter_made_for_another_index_is_refused(index, size):
    with pytest.raises(ValueError, match="filter"):
        index.search(QUERY, np.ones(size, dtype=np.bool_))


def test_hits_can_be_narrowed(index):
    hits = index.search(QUERY, limit=3)
    narrowed = hits.where(np.array([True, False, True]))
    assert narrowed.positions.tolist() == NEAREST_FIRST[:3:2]
    assert narrowed.similarities.tolist() == hits.similarities[::2].tolist()
