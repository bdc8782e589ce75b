import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from vectorstore.store import IndexStore

TEXTS = ["lounge", "fuel", "சென்னை"]


class CountingEmbedder:
    """Gives each text a fixed random direction, and counts how often an index is built."""

    def __init__(self, name, weights):
        self.name, self.weights, self.builds = name, weights, 0

    def embed(self, texts, progress=None):
        self.builds += 1
        return np.stack([self.embed_query(text) for text in texts])

    def embed_query(self, text):
        vector = np.random.default_rng([self.weights, zlib.crc32(text.encode())]).normal(size=8)
        return (vector / np.linalg.norm(vector)).astype(np.float32)


def was_built(folder, texts=TEXTS, name="offers", model="model", weights=0):
    """Open the index as a new process would, check that it works, and say if it was built."""
    embedder = CountingEmbedder(model, weights)
    index = IndexStore(folder, embedder).open(name, texts)
    best = [index.search(embedder.embed_query(text)).positions[0] for text in texts]
    assert (len(index), best) == (len(texts), list(range(len(texts))))
    return embedder.builds > 0


@pytest.mark.parametrize("folder", ["indexes", "new/பயன் फ़ायदे [1]"])
def test_an_index_is_built_once(tmp_path, folder):
    assert was_built(tmp_path / folder)
    assert not was_built(tmp_path / folder)
    assert sorted(path.suffix for path in (tmp_path / folder).iterdir()) == [".faiss", ".json"]


@pytest.mark.parametrize(
    "change",
    [
        {"texts": [*TEXTS, "golf"]},
        {"texts": TEXTS[::-1]},
        {"texts": ["loung", "efuel", "சென்னை"]},
        {"model": "another"},
        pytest.param({"weights": 1}, id="new weights under the old name"),
    ],
)
def test_it_is_rebuilt_when_the_texts_or_the_model_change(tmp_path, change):
    was_built(tmp_path)
    assert was_built(tmp_path, **change)
    assert not was_built(tmp_path, **change)


DAMAGE = {
    "emptied": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "one bit flipped": lambda content: content[:20] + bytes([content[20] ^ 1]) + content[21:],
    "not text": lambda content: b"\xff" * len(content),
    "other JSON": lambda content: b"[1]",
    "other fields": lambda content: b'{"sha256": null, "probe": "x"}',
}


@pytest.mark.parametrize("suffix", ["faiss", "json"])
@pytest.mark.parametrize("damage", [*DAMAGE, "deleted"])
def test_a_damaged_file_is_replaced(tmp_path, suffix, damage):
    was_built(tmp_path)
    (path,) = tmp_path.glob(f"*.{suffix}")
    if damage == "deleted":
        path.unlink()
    else:
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert was_built(tmp_path)
    assert not was_built(tmp_path)


def test_a_folder_that_cannot_be_written_leaves_the_index_in_memory(tmp_path, caplog):
    # A file in the folder's place stops even root, whom permissions would not.
    (tmp_path / "taken").touch()
    assert was_built(tmp_path / "taken" / "indexes")
    assert "stays in memory" in caplog.text


def test_a_write_that_fails_midway_leaves_nothing_behind(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert was_built(tmp_path)
    assert not list(tmp_path.iterdir())


def test_simultaneous_builds_leave_one_sound_index(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        assert any(list(pool.map(was_built, [tmp_path] * 6)))
    assert not was_built(tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("clock_step", [-10, 10], ids=["older files", "files from the future"])
def test_old_versions_are_pruned_but_not_the_new_one_or_other_names(tmp_path, clock_step):
    was_built(tmp_path, name="guides")
    for version in range(6):
        for path in tmp_path.iterdir():
            os.utime(path, (0, path.stat().st_mtime + clock_step))
        was_built(tmp_path, [f"version {version}"])
    assert len(list(tmp_path.glob("offers.*"))) == 3 * 2
    assert not was_built(tmp_path, ["version 5"])
    assert not was_built(tmp_path, name="guides")
