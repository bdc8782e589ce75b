import gc
import os
import sys
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import settings as hypothesis

from agents.assistant.bank import pins, seed
from agents.benefits.finder import Finder
from services.settings import Settings
from tests.support.fake_ollama import FakeOllama
from tests.support.fixed import TODAY
from tests.support.processes import free_port
from vectorstore.answer_check import shared_answer_check
from vectorstore.embedder import shared_embedder
from vectorstore.models import ModelUnavailableError
from vectorstore.reranker import shared_reranker

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")

# As in the server.
gc.set_threshold(10_000)

SLOW_FIXTURES = {"browser", "postgresql"}


def pytest_itemcollected(item):
    """Marks the tests that use a shared program. One that starts its own has to mark itself."""
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    # Fixtures that run on each back end ask for `postgresql` only once they are running.
    if SLOW_FIXTURES.intersection(item.fixturenames) or "postgresql" in parameters:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps every test, and every process that it starts, off the user's data and servers."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PAYAN_")]:
            patch.delenv(name)
        patch.setenv("PAYAN_HOME", str(folder))
        patch.setenv("PAYAN_LLM", "off")
        patch.setenv("OLLAMA_HOST", f"127.0.0.1:{free_port()}")
        yield folder


@pytest.fixture(scope="session", autouse=True)
def models_on_disk(home):
    """So that no test's first request finds a download under way."""
    settings = Settings()
    models = shared_embedder(settings.embedding_model), shared_reranker(settings.reranker_model)
    # A second try is for a hub that was slow to answer. Only tests that need a model should fail.
    for model in models * 2:
        with suppress(ModelUnavailableError):
            model.fetch()
    shared_answer_check(settings.answer_model).fetch()


@pytest.fixture(scope="session", autouse=True)
def sample_pins_hashed_once():
    """Hashing is slow by design, and hundreds of tests seed a bank. Checking a PIN is untouched."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seed, "pins", SimpleNamespace(hash_pin=cache(pins.hash_pin)))
        yield


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a spawned process would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def make_finder(home):
    """Makes a finder with the real embedder, a fixed date and any settings."""
    return lambda **settings: Finder(Settings(**settings), today=lambda: TODAY)


@pytest.fixture(scope="session")
def finder(make_finder):
    return make_finder()


@pytest.fixture
def fake_ollama():
    with FakeOllama() as server:
        yield server
