import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from vectorstore import store
from vectorstore.store import IndexStore, KnownVectors

TEXTS = ["lounge", "fuel", "சென்னை"]


class CountingEmbedder:
    """Gives each text a fixed random direction, and notes the texts that it is given."""

    def __init__(self, name, weights):
        self.name, self.weights, self.embedded = name, weights, []

    def embed(self, texts, progress=None):
        self.embedded += texts
        return np.stack([self.embed_query(text) for text in texts])

    def embed_query(self, text):
        vector = np.random.default_rng([self.weights, zlib.crc32(text.encode())]).normal(size=8)
        return (vector / np.linalg.norm(vector)).astype(np.float32)


def embedded(folder, texts=TEXTS, name="offers", model="model", weights=0):
    """Open the index as a new process would, check that it works, and say what was embedded."""
    embedder = CountingEmbedder(model, weights)
    index = IndexStore(folder, embedder).open(name, texts)
    best = [index.search(embedder.embed_query(text)).positions[0] for text in texts]
    assert (len(index), best) == (len(texts), list(range(len(texts))))
    return embedder.embedded


@pytest.mark.parametrize("folder", ["indexes", "new/பயன் फ़ायदे [1]"])
def test_an_index_is_built_once(tmp_path, folder):
    assert embedded(tmp_path / folder)
    assert not embedded(tmp_path / folder)
    assert [path.suffix for path in (tmp_path / folder).iterdir()] == [".npz"]


@pytest.mark.parametrize(
    ("change", "anew"),
    [
        ({"texts": [*TEXTS, "golf"]}, ["golf"]),
        ({"texts": ["lounge", "diesel", "சென்னை"]}, ["diesel"]),
        ({"texts": TEXTS[::-1]}, []),
        ({"texts": TEXTS[1:]}, []),
        ({"texts": ["loung", "efuel", "சென்னை"]}, ["loung", "efuel"]),
        ({"model": "another"}, TEXTS),
        pytest.param({"weights": 1}, TEXTS, id="new weights under the old name"),
    ],
)
def test_only_what_has_changed_is_embedded_again(tmp_path, change, anew):
    embedded(tmp_path)
    assert embedded(tmp_path, **change) == anew
    assert embedded(tmp_path, **change) == []


def test_a_text_that_recurs_is_embedded_once_and_found_in_each_place():
    embedder = CountingEmbedder("model", 0)
    index = KnownVectors(embedder).index(["fuel", "golf", "fuel"])
    assert embedder.embedded == ["fuel", "golf"]
    assert sorted(index.search(embedder.embed_query("fuel"), limit=2).positions) == [0, 2]


def test_texts_that_have_gone_are_kept_up_to_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_SPARE", 2)
    embedded(tmp_path, TEXTS)
    embedded(tmp_path, ["golf"])
    assert embedded(tmp_path, TEXTS) == ["lounge"]


def test_no_text_is_written_to_disk(tmp_path):
    embedded(tmp_path)
    (path,) = tmp_path.iterdir()
    assert not any(text.encode() in path.read_bytes() for text in TEXTS)


DAMAGE = {
    "emptied": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "one bit flipped": lambda content: content[:20] + bytes([content[20] ^ 1]) + content[21:],
    "not text": lambda content: b"\xff" * len(content),
}


@pytest.mark.parametrize("damage", [*DAMAGE, "deleted"])
def test_a_damaged_file_is_replaced(tmp_path, damage):
    embedded(tmp_path)
    (path,) = tmp_path.iterdir()
    if damage == "deleted":
        path.unlink()
    else:
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert embedded(tmp_path)
    assert not embedded(tmp_path)


def test_a_folder_that_cannot_be_written_leaves_the_index_in_memory(tmp_path, caplog):
    # A file in the folder's place stops even root, whom permissions would not.
    (tmp_path / "taken").touch()
    assert embedded(tmp_path / "taken" / "indexes")
    assert "stays in memory" in caplog.text


def test_a_write_that_fails_midway_leaves_nothing_behind(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert embedded(tmp_path)
    assert not list(tmp_path.iterdir())


def test_simultaneous_builds_leave_one_sound_index(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        assert any(list(pool.map(embedded, [tmp_path] * 6)))
    assert not embedded(tmp_path)
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("clock_step", [-10, 10], ids=["older files", "files from the future"])
def test_other_models_vectors_are_pruned_but_not_the_new_one_or_other_names(tmp_path, clock_step):
    embedded(tmp_path, name="guides")
    for version in range(6):
        for path in tmp_path.iterdir():
            os.utime(path, (0, path.stat().st_mtime + clock_step))
        embedded(tmp_path, model=f"version {version}")
    assert len(list(tmp_path.glob("offers.*"))) == 3
    assert not embedded(tmp_path, model="version 5")
    assert not embedded(tmp_path, name="guides")
