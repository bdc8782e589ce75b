"""Downloading and mending a model's files, against a hub on loopback."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import pytest

from tests.support.fake_hub import FakeHub, etag
from tests.support.processes import free_port, wait_until
from tests.support.recorder import recorder
from vectorstore.models import errors, files, hugging_face
from vectorstore.models.files import ModelFiles, current_download
from vectorstore.models.snapshot import Content, Snapshot

PINNED, UNPINNED = "payan/pinned", "payan/other"
FILES = {"config.json": b"{}", "vocab.txt": b"bag\nlost\n", "model.safetensors": b"w" * 12_000_000}


@pytest.fixture
def point_at(monkeypatch):
    def point(url):
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", url)

    return point


@pytest.fixture
def hub(tmp_path, monkeypatch, point_at):
    contents = {name: Content(len(content), etag(content)) for name, content in FILES.items()}
    monkeypatch.setitem(files.PINNED, PINNED, Snapshot(PINNED, "b" * 40, contents))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
    with FakeHub({PINNED: dict(FILES), UNPINNED: dict(FILES)}) as hub:
        point_at(hub.url)
        yield hub


@pytest.fixture
def unplug(point_at):
    return lambda: point_at(f"http://127.0.0.1:{free_port()}")


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", [PINNED, UNPINNED])
def test_the_hub_is_asked_only_for_a_model_that_is_not_on_disk(hub, name):
    assert held(ModelFiles(name).folder()) == FILES
    hub.asked.clear()
    ModelFiles(name).fetch()
    assert held(ModelFiles(name).folder()) == FILES
    assert hub.asked == []


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5])


def cut_short_and_unlinked(path):
    cut_short(path)
    path.unlink()


DAMAGE = {
    "never arrived": lambda path: (path.resolve().unlink(), path.unlink()),
    "a broken link": lambda path: path.resolve().unlink(),
    "cut short": cut_short,
    "cut short and unlinked": cut_short_and_unlinked,
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "a short copy in its link's place": lambda path: (path.unlink(), path.write_bytes(b"w")),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", ["vocab.txt", "model.safetensors"])
@pytest.mark.parametrize("name", [PINNED, UNPINNED])
def test_a_damaged_file_is_fetched_again_and_no_other(hub, name, file, damage):
    DAMAGE[damage](ModelFiles(name).folder() / file)
    hub.downloaded.clear()
    assert held(ModelFiles(name).folder(suspect=name == UNPINNED)) == FILES
    assert set(hub.downloaded) <= {file}


def test_damage_is_named_when_the_hub_is_out_of_reach(hub, unplug):
    cut_short(ModelFiles(PINNED).folder() / "model.safetensors")
    unplug()
    with pytest.raises(errors.DamagedModelError):
        ModelFiles(PINNED).folder()


def test_a_download_that_is_not_the_pinned_file_is_refused(hub):
    hub.models[PINNED]["vocab.txt"] = b"something else"
    with pytest.raises(errors.DamagedModelError):
        ModelFiles(PINNED).folder()


@pytest.mark.parametrize("name", [PINNED, UNPINNED])
def test_a_silent_hub_is_given_up_on_once_and_fetching_tries_again(hub, monkeypatch, name):
    hub.answering.clear()
    model = ModelFiles(name)
    with monkeypatch.context() as patch:
        patch.setattr(hugging_face, "_ANSWER_SECONDS", 0.1)
        for _request in range(3):
            with pytest.raises(errors.HubUnreachableError):
                model.folder()
    wait_until(lambda: hub.asked, "the request")
    assert len(hub.asked) == 1
    hub.answering.set()
    model.fetch()
    assert held(model.folder()) == FILES


@pytest.mark.parametrize("status", [200, 403, 503], ids=["a sign-in page", "a proxy", "an outage"])
def test_an_answer_from_something_else_counts_as_no_connection(hub, point_at, status):
    with recorder(status) as (url, _seen), pytest.raises(errors.HubUnreachableError):
        point_at(url)
        ModelFiles(PINNED).fetch()


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("payan/absent", errors.UnknownModelError),
        ("absent", errors.UnknownModelError),
        ("/no/such/folder", errors.ModelUnavailableError),
    ],
)
def test_a_wrong_name_does_not_blame_the_connection(hub, name, error):
    with pytest.raises(errors.ModelUnavailableError) as raised:
        ModelFiles(name, "payan").fetch()
    assert raised.type is error


def test_a_cache_that_cannot_be_written_does_not_blame_the_connection(hub, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(errors.ModelNotSavedError):
        ModelFiles(PINNED).fetch()


@pytest.mark.parametrize("repo", ["payan/short", "short"])
def test_a_name_needs_no_owner(hub, repo):
    hub.models[repo] = FILES
    assert held(ModelFiles("short", "payan").folder()) == FILES


def test_weights_are_fetched_in_one_format_and_the_config_last(hub):
    unused = ["pytorch_model.bin", "tf_model.h5", "onnx/model.onnx", "openvino/config.json"]
    hub.models[UNPINNED] |= {name: name.encode() for name in [*unused, "2_Dense/pytorch_model.bin"]}
    ModelFiles(UNPINNED).fetch()
    expected = ["vocab.txt", "model.safetensors", "2_Dense/pytorch_model.bin", "config.json"]
    assert hub.downloaded == expected


def test_a_download_shows_its_progress_and_holds_up_no_request(hub, monkeypatch, caplog):
    monkeypatch.setattr(files, "_PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(files.logger, "handlers", [caplog.handler])
    hub.second_halves.clear()
    model = ModelFiles(PINNED)
    fetching = threading.Thread(target=model.fetch)
    fetching.start()
    wait_until(lambda: (download := current_download()) and download.percent >= 40, "progress")
    assert current_download().percent <= 50
    monkeypatch.setattr(files, "_STALLED_SECONDS", 3600)
    assert not current_download().stalled
    monkeypatch.setattr(files, "_STALLED_SECONDS", 0.05)
    wait_until(lambda: current_download().stalled, "the stall to show")
    with pytest.raises(errors.StillDownloadingError):
        model.folder()
    hub.second_halves.set()
    fetching.join()
    assert current_download() is None
    assert held(model.folder()) == FILES
    assert f"Downloading {PINNED}: 100%" in caplog.messages


def test_several_starts_at_once_leave_a_sound_copy(hub):
    with ThreadPoolExecutor(4) as pool:
        folders = list(pool.map(lambda _: held(ModelFiles(PINNED).folder()), range(4)))
    assert folders == [FILES] * 4


def test_offline_mode_is_named(hub, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(errors.OfflineError):
        ModelFiles(PINNED).fetch()


def test_the_part_that_a_killed_download_left_is_removed(hub, tmp_path):
    part = tmp_path / "cache/models--payan--pinned/blobs/weights.1234.incomplete"
    part.parent.mkdir(parents=True)
    part.touch()
    os.utime(part, (0, 0))
    ModelFiles(PINNED).fetch()
    assert not part.exists()
