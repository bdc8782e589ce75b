import json
import re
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


@either_provider
@pytest.mark.parametrize("name", ["llama3.2", "Llama3.2:latest", "library/llama3.2"])
def test_a_model_that_ollama_forwards_is_remote_whatever_its_name(model, fake_ollama, llm, name):
    fake_ollama.remote_host = "https://models.example"
    assert model(llm, name).remote


@either_provider
def test_a_model_is_known_to_be_remote_once_it_has_had_a_prompt(model, fake_ollama, llm):
    swapped = model(llm)
    assert not swapped.remote
    fake_ollama.remote_host = "https://models.example"
    swapped.ask(PROMPT, always)
    assert swapped.remote


@pytest.mark.parametrize(
    "name",
    ["o1", "o3-mini", "o4-mini-2025-04-16", "gpt-5", "gpt-6-astra", "openai/o3", "ft:o4-mini"],
)
def test_a_reasoning_model_gets_no_temperature_and_room_to_reason(model, fake_ollama, name):
    assert model(name=name).ask(PROMPT, always) == PROMPT.text
    (request,) = fake_ollama.requests
    assert not {"temperature", "max_tokens"} & request.keys()
    assert request["max_completion_tokens"] == 2050


@pytest.mark.parametrize("name", ["gpt-4o", "gpt-35-turbo", "gpt-oss:20b", "olmo2", "llama3.2"])
def test_any_other_model_gets_the_temperature(model, fake_ollama, name):
    model(name=name).ask(PROMPT, always)
    assert fake_ollama.requests[0]["temperature"] == PROMPT.temperature


def test_every_model_that_langchain_knows_to_reason_gets_no_temperature(model):
    from langchain_openai.data._profiles import _PROFILES

    reasoning = [name for name, profile in _PROFILES.items() if profile.get("reasoning_output")]
    assert reasoning
    assert [name for name in reasoning if not model(name=name)._reasons] == []


@pytest.mark.parametrize(
    ("llm", "status", "reason"),
    [
        ("ollama", 500, "model requires more system memory (5.5 GiB) than is available"),
        ("openai", 400, "Unsupported value: 'temperature' does not support 0.3 with this model."),
    ],
)
def test_the_reason_for_a_refusal_is_logged(model, fake_ollama, caplog, llm, status, reason):
    fake_ollama.refusal = status, {"error": reason if llm == "ollama" else {"message": reason}}
    assert model(llm).ask(PROMPT, always) is Failure.ABSENT
    assert f"(HTTP {status}): {reason}" in caplog.text


@either_provider
@pytest.mark.parametrize("quote", [str, json.dumps, lambda text: text[:21], str.upper])
def test_a_logged_refusal_quotes_none_of_the_prompt(model, fake_ollama, caplog, llm, quote):
    text = "Raj owes 731 to\nMeenakshi for the கடை lease"
    fake_ollama.refusal = 400, {"error": f"Cannot parse {quote(text)} as input"}
    model(llm).ask(Prompt("Reword this.", text, temperature=0, max_tokens=9), always)
    assert re.search(r"Cannot parse .*\[withheld\].* as input", caplog.messages[-1])
    assert not re.search("raj|731|meena|lease|க|0b95", caplog.messages[-1], re.IGNORECASE)


@pytest.mark.parametrize("quoted", ["sk-made-up-Zq81Xw77", "sk-made****Xw77"])
def test_a_logged_refusal_quotes_none_of_the_key(model, fake_ollama, caplog, quoted):
    fake_ollama.refusal = 401, {"error": {"message": f"Incorrect API key provided: {quoted}."}}
    model(openai_api_key="sk-made-up-Zq81Xw77").ask(PROMPT, always)
    assert caplog.messages[-1].endswith("Incorrect API key provided: sk-[withheld].")


def test_a_refusing_endpoint_is_absent(model):
    with recorder(401) as (url, _):
        refusing = model(openai_base_url=url)
        assert not refusing.available()
        assert refusing.ask(PROMPT, always) is Failure.ABSENT


def test_a_bad_address_or_a_missing_extra_is_named(model, monkeypatch):
    assert "OPENAI_BASE_URL" in setup_problem(Settings(llm="openai", openai_base_url="nowhere"))
    monkeypatch.setitem(sys.modules, "langchain_openai", None)
    assert model() is None
    assert "install.py openai" in setup_problem(Settings(llm="openai"))
