import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from services import bounds
from services.llm import Failure, Prompt, always, open_model
from services.settings import Settings
from tests.support.processes import free_port, wait_until
from tests.support.recorder import recorder

PATIENCE_SECONDS = 60
PROMPT = Prompt("Reword this.", "You get a lounge visit.", temperature=0.3, max_tokens=50)


def model_at(host, name="llama3.2", llm="auto", deadline=PATIENCE_SECONDS):
    return open_model(Settings(llm=llm, ollama_host=host, llm_deadline=deadline), name)


def test_there_is_no_model_when_off_or_unnamed(fake_ollama):
    assert model_at(fake_ollama.host, llm="off") is None
    assert model_at(fake_ollama.host, name=None) is None


def test_the_prompt_is_sent_with_its_bounds_and_the_reply_tidied(fake_ollama):
    fake_ollama.reply = lambda text: f"\n {text}\n\nEnjoy. "
    assert model_at(fake_ollama.host).ask(PROMPT, always) == f"{PROMPT.text} Enjoy."
    (request,) = fake_ollama.requests
    assert [m["content"] for m in request["messages"]] == [PROMPT.instructions, PROMPT.text]
    assert request["options"] == {"temperature": 0.3, "num_predict": 50, "num_ctx": 4096}


@pytest.mark.parametrize("llm", ["auto", "ollama"])
def test_no_server_means_absent(llm):
    assert model_at(f"127.0.0.1:{free_port()}", llm=llm).ask(PROMPT, always) is Failure.ABSENT


@pytest.mark.parametrize("llm", ["auto", "ollama"])
@pytest.mark.parametrize("status", [200, 404, 500])
def test_a_server_that_is_not_ollama_gives_no_text(llm, status):
    with recorder(status) as (url, seen):
        assert isinstance(model_at(url, llm=llm).ask(PROMPT, always), Failure)
    assert seen


@pytest.mark.parametrize(
    ("name", "found"),
    [("llama3.2", True), ("llama3.2:latest", True), ("Llama3.2", True), ("llama3.2:1b", False)],
)
def test_only_an_installed_model_is_asked(fake_ollama, name, found):
    reply = model_at(fake_ollama.host, name).ask(PROMPT, always)
    assert reply == (PROMPT.text if found else Failure.ABSENT)
    assert len(fake_ollama.requests) == found


@pytest.mark.parametrize(
    ("reply", "done_reason", "failure"),
    [
        ("", "stop", Failure.EMPTY),
        (" \n", "stop", Failure.EMPTY),
        ("You get a", "length", Failure.CUT_SHORT),
        pytest.param("a" * (bounds.MODEL_REPLY_CHARS + 1), "stop", Failure.CUT_SHORT, id="endless"),
    ],
)
def test_an_unusable_reply_is_a_failure(fake_ollama, reply, done_reason, failure):
    fake_ollama.reply, fake_ollama.done_reason = lambda _: reply, done_reason
    assert model_at(fake_ollama.host).ask(PROMPT, always) is failure


def test_a_reply_that_breaks_off_is_cut_short(fake_ollama):
    fake_ollama.done_reason = None
    assert model_at(fake_ollama.host).ask(PROMPT, always) is Failure.CUT_SHORT


def test_a_slow_model_is_given_up_on(fake_ollama):
    fake_ollama.release.clear()
    assert model_at(fake_ollama.host, deadline=0.2).ask(PROMPT, always) is Failure.SLOW


def test_a_call_is_dropped_once_nobody_awaits_it(fake_ollama):
    fake_ollama.release.clear()
    reply = model_at(fake_ollama.host).ask(PROMPT, lambda: not fake_ollama.requests)
    assert reply is Failure.ABANDONED
    assert fake_ollama.hung_up.wait(PATIENCE_SECONDS)


def test_a_call_that_nobody_awaits_is_never_made(fake_ollama):
    assert model_at(fake_ollama.host).ask(PROMPT, lambda: False) is Failure.ABANDONED
    assert not fake_ollama.requests


def test_calls_in_flight_are_bounded_and_their_places_freed(fake_ollama):
    model, most = model_at(fake_ollama.host), bounds.MODEL_CALLS_IN_FLIGHT
    fake_ollama.release.clear()
    with ThreadPoolExecutor(most) as pool:
        held = [pool.submit(model.ask, PROMPT, always) for _ in range(most)]
        wait_until(lambda: len(fake_ollama.requests) == most, "the calls to arrive")
        extra = model_at(fake_ollama.host, deadline=1).ask(PROMPT, always)
        fake_ollama.release.set()
    assert extra is Failure.BUSY
    assert [call.result() for call in held] == [PROMPT.text] * most
    assert model.ask(PROMPT, always) == PROMPT.text


def test_prompts_do_not_go_through_a_proxy(fake_ollama, monkeypatch):
    with recorder() as (proxy, seen):
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert model_at(fake_ollama.host).ask(PROMPT, always) == PROMPT.text
        assert not seen
        httpx.get(f"http://{fake_ollama.host}/api/tags")
        assert seen, "an ordinary client should have used the proxy"


@pytest.mark.parametrize("form", ["http://127.0.0.1:{}/", " :{} ", '"127.0.0.1:{}"', "0.0.0.0:{}"])
def test_the_server_is_reached_by_any_form_of_its_address(fake_ollama, form):
    port = fake_ollama.host.partition(":")[2]
    assert model_at(form.format(port)).ask(PROMPT, always) == PROMPT.text


# Opening a model connects to nothing, so these addresses are only parsed.
@pytest.mark.parametrize(
    ("host", "url", "remote"),
    [
        ("localhost", "http://localhost:11434", False),
        ("LOCALHOST:80", "http://localhost", False),
        ("0.0.0.0", "http://127.0.0.1:11434", False),
        ("::1", "http://[::1]:11434", False),
        ("[::1]:8000", "http://[::1]:8000", False),
        ("192.0.2.7", "http://192.0.2.7:11434", True),
        ("localhost.example", "http://localhost.example:11434", True),
        ("https://models.example/ollama/", "https://models.example/ollama", True),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(host, url, remote):
    model = model_at(host)
    assert (model.url, model.remote) == (url, remote)


@pytest.mark.parametrize("host", ["localhost:port", "http://", "[::1", "localhost:99999"])
def test_a_malformed_host_costs_only_the_model(host, caplog):
    assert model_at(host) is None
    assert "OLLAMA_HOST" in caplog.text


@pytest.mark.parametrize("name", ["gpt-oss:120b-cloud", "glm-4.6:cloud", "GLM-4.6:Cloud"])
def test_a_cloud_model_is_remote_even_through_a_local_server(fake_ollama, name):
    assert model_at(fake_ollama.host, name).remote


def test_only_one_caller_waits_for_a_server_that_hangs(fake_ollama, monkeypatch):
    model = model_at(fake_ollama.host)
    assert model.available()
    asked, released = threading.Event(), threading.Event()

    def hang():
        asked.set()
        released.wait(PATIENCE_SECONDS)
        return []

    monkeypatch.setattr("services.llm.served._PROBE_LIFE_SECONDS", 0)
    monkeypatch.setattr(model, "_listed", hang)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(model.available)
        assert asked.wait(PATIENCE_SECONDS) and model.available()
        released.set()
        assert not waiting.result()
