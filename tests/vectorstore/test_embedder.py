from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from agents.catalogue.catalogue_file import built_in_records
from services.settings import Settings
from vectorstore.embedder import OnTorch, shared_embedder
from vectorstore.store import IndexStore


@pytest.fixture(scope="module")
def embedder():
    return shared_embedder(Settings().embedding_model)


def test_texts_are_found_by_meaning(embedder, tmp_path):
    texts = ["Cashback on petrol", "Cover for missing luggage", "Cheap cinema tickets"]
    index = IndexStore(tmp_path, embedder).open("offers", texts)
    assert index.search(embedder.embed_query("my bag was lost")).positions[0] == 1


def test_batches_keep_their_order_and_report_progress(embedder):
    texts = [f"offer {n}" + " again" * (n * 7 % 5) for n in range(70)]
    reports = []
    vectors = embedder.embed(texts, lambda *report: reports.append(report))
    done, totals = zip(*reports, strict=True)
    assert set(totals) == {70}
    assert list(done) == sorted(set(done))
    assert 0 < done[0] < done[-1] == 70
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    for position in (0, 33, 69):
        assert vectors[position] == pytest.approx(embedder.embed_query(texts[position]), abs=1e-4)


def test_bulk_vectors_agree_with_single_ones(embedder):
    texts = [f"{n} free lounge visits" for n in range(120)]
    assert embedder.embed(texts)[7] @ embedder.embed_query(texts[7]) == pytest.approx(1, abs=1e-5)


def test_no_texts_make_an_empty_index(embedder, tmp_path):
    index = IndexStore(tmp_path, embedder).open("nothing", [])
    assert len(index.search(embedder.embed_query("lounge"))) == 0


def test_odd_queries_can_be_embedded_side_by_side(embedder):
    queries = ["", "\x00", "🙂", "half a pair \ud83d", "சென்னை", "word " * 2000]
    with ThreadPoolExecutor(3) as pool:
        vectors = list(pool.map(embedder.embed_query, queries))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_queries_asked_at_once_each_get_the_vector_that_they_would_alone(embedder):
    queries = [f"lounge number {n}" + " please" * (n % 7) for n in range(24)]
    with ThreadPoolExecutor(len(queries)) as pool:
        together = list(pool.map(embedder.embed_query, queries))
    for query, vector in zip(queries, together, strict=True):
        assert vector == pytest.approx(embedder.embed([query])[0], abs=1e-5)


def test_onnx_and_sentence_transformers_give_the_same_vectors(embedder):
    texts = [record.search_text for record in built_in_records("sourced")[::25]]
    texts += ["", "  My BAG\twas lost ", "Café ₹1,500 🙂", "சென்னை दुकान", "[SEP] [PAD] x"]
    texts += [" ".join(map(str, range(count))) for count in (126, 130, 253, 255, 900)]
    on_torch = np.zeros((len(texts), 384))
    for rows, vectors in OnTorch(embedder.name).encode(texts):
        on_torch[rows] = vectors
    assert embedder.embed(texts) == pytest.approx(on_torch, abs=1e-5)
