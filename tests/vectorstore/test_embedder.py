import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from services.settings import Settings
from tests.support.fixed import ROOT
from tests.support.recorder import recorder
from vectorstore.embedder import SentenceEmbedder, shared_embedder
from vectorstore.models import ModelUnavailableError
from vectorstore.store import IndexStore


@pytest.fixture(scope="module")
def embedder():
    embedder = shared_embedder(Settings().embedding_model)
    embedder.embed_query("Loading it here puts the model on disk.")
    return embedder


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
    assert embedder.embed(texts)[7] @ embedder.embed_query(texts[7]) == pytest.approx(1, abs=1e-3)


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


def test_a_damaged_model_is_reported_without_its_path(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelUnavailableError) as raised:
        SentenceEmbedder(str(tmp_path)).embed_query("lounge")
    assert tmp_path.name not in str(raised.value)


LOAD_EACH = """
import sys
from vectorstore.embedder import SentenceEmbedder
from vectorstore.models import ModelUnavailableError

for name in sys.argv[1:]:
    try:
        print(len(SentenceEmbedder(name).embed_query("lounge")))
    except ModelUnavailableError as error:
        print(error.code)
"""


def test_the_hub_is_asked_only_for_a_model_that_is_not_on_disk(embedder):
    with recorder() as (hub, seen):
        env = os.environ | {"HF_ENDPOINT": hub, "HF_HUB_OFFLINE": "0", "no_proxy": "127.0.0.1"}
        env.pop("HF_HUB_DISABLE_TELEMETRY", None)
        command = [sys.executable, "-c", LOAD_EACH, embedder.name, "payan/absent"]
        output = subprocess.check_output(command, cwd=ROOT, env=env, text=True)
    assert output.split() == ["384", "MODEL_UNAVAILABLE"]
    assert seen
    assert all("payan/absent" in request for request in seen), seen
