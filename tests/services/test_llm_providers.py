import sys

import pytest

from services import bounds
from services.llm import Failure, Prompt, always, open_model, setup_problem
from services.settings import Settings
from tests.support.recorder import recorder

pytest.importorskip("langchain_openai")

PROMPT = Prompt("Reword this.", "You get a visit.", temperature=0.3, max_tokens=50)
either_provider = pytest.mark.parametrize("llm", ["ollama", "openai"])


@pytest.fixture
def model(fake_ollama):
    def opened(llm="openai", name="llama3.2", **more):
        places = {
            "ollama_host": fake_ollama.host,
            "openai_base_url": f"http://{fake_ollama.host}/v1",
        }
        given = {"llm": llm, "llm_deadline": 60, "openai_api_key": None} | places | more
        return open_model(Settings(**given), name)

    return opened


@either_provider
def test_a_reply_streams_in_pieces_and_a_failure_comes_last(model, fake_ollama, llm):
    assert list(model(llm).stream(PROMPT, always)) == ["You ", "get ", "a ", "visit."]
    fake_ollama.done_reason = "length"
    assert list(model(llm).stream(PROMPT, always))[-1] is Failure.CUT_SHORT


@either_provider
def test_the_deadline_closes_the_connection(model, fake_ollama, llm):
    fake_ollama.release.clear()
    assert model(llm, llm_deadline=0.3).ask(PROMPT, always) is Failure.SLOW
    assert not fake_ollama.requests or fake_ollama.hung_up.wait(60)


def test_the_providers_share_one_bound_which_closing_a_stream_frees(model):
    streams = [model("ollama").stream(PROMPT, always) for _ in range(bounds.MODEL_CALLS_IN_FLIGHT)]
    for stream in streams:
        next(stream)
    assert model().ask(PROMPT, always) is Failure.BUSY
    for stream in streams:
        stream.close()
    assert model().ask(PROMPT, always) == PROMPT.text


def test_the_key_and_the_bounds_reach_a_loopback_endpoint_past_any_proxy(
    model, fake_ollama, monkeypatch
):
    with recorder() as (proxy, seen):
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY", "OPENAI_PROXY"):
            monkeypatch.setenv(name, proxy)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        local = model(openai_api_key="made-up")
        assert local.available() and not model(name="other").available()
        assert local.ask(PROMPT, always) == PROMPT.text
    assert not seen
    assert fake_ollama.authorization == "Bearer made-up"
    assert fake_ollama.requests[0]["max_tokens"] == 50


def test_only_loopback_is_local(model):
    assert not model().remote
    assert model(name="large:cloud").remote
    assert model(openai_base_url="https://models.invalid/v1").remote


def test_a_refusing_endpoint_is_absent(model):
    with recorder(401) as (url, _):
        refusing = model(openai_base_url=url)
        assert not refusing.available()
        assert refusing.ask(PROMPT, always) is Failure.ABSENT


def test_a_bad_address_or_a_missing_extra_is_named(model, monkeypatch):
    assert "OPENAI_BASE_URL" in setup_problem(Settings(llm="openai", openai_base_url="nowhere"))
    monkeypatch.setitem(sys.modules, "langchain_openai", None)
    assert model() is None
    assert "[openai]" in setup_problem(Settings(llm="openai"))
