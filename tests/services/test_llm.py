import inspect
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import httpx
import pytest

from services import bounds
from services.llm import Failure, Prompt, always, ollama, open_model
from services.llm.ollama import ollama_url
from services.settings import Settings
from tests.support.fake_ollama import FakeOllama
from tests.support.processes import free_port, require_program, wait_until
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


@pytest.mark.parametrize(("name", "think"), [("qwen3", False), ("gpt-oss:20b", "low")])
def test_thinking_is_turned_off_or_as_low_as_it_goes(fake_ollama, name, think):
    model_at(fake_ollama.host, name, llm="ollama").ask(PROMPT, always)
    assert fake_ollama.requests[0]["think"] == think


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


# These addresses are only parsed. They follow the cases of Ollama's envconfig/config_test.go.
@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("localhost", "http://localhost:11434"),
        ("LOCALHOST:80", "http://localhost"),
        (":1234", "http://127.0.0.1:1234"),
        (":66000", "http://127.0.0.1:11434"),
        (":-1", "http://127.0.0.1:11434"),
        ("localhost:port", "http://localhost:11434"),
        ("localhost:", "http://localhost:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("[::]", "http://[::1]:11434"),
        ("::", "http://[::1]:11434"),
        ("[::]:8000", "http://[::1]:8000"),
        ("::1", "http://[::1]:11434"),
        ("[::1", "http://[::1]:11434"),
        ("[::1]:8000", "http://[::1]:8000"),
        (' " 192.0.2.7 " ', "http://192.0.2.7:11434"),
        ("\t'192.0.2.7'\n", "http://192.0.2.7:11434"),
        ("http://", "http://127.0.0.1"),
        ("http://192.0.2.7", "http://192.0.2.7"),
        ("http://::1", "http://[::1]"),
        ("https://[::]", "https://[::1]"),
        ("https://:8443", "https://127.0.0.1:8443"),
        ("https://models.example:99999", "https://models.example"),
        ("https://models.example/ollama/", "https://models.example/ollama"),
        ("models.example/ollama", "http://models.example:11434/ollama"),
        ("https://me:secret@models.example", "https://me:secret@models.example"),
        ("ollama.com", "https://ollama.com"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(host, url):
    assert str(ollama_url(host)) == url


@pytest.mark.parametrize("host", ["192.0.2.7", "localhost.example", "https://models.example"])
def test_another_machine_is_remote_without_being_asked(host, monkeypatch):
    model = model_at(host)
    monkeypatch.setattr(model, "_listed", pytest.fail)
    assert model.remote


@pytest.mark.parametrize("trusted", [True, False])
def test_https_needs_an_authority_that_the_system_trusts(tmp_path, monkeypatch, trusted):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    named = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([require_program("openssl"), *request.split(), *named], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setattr(ollama, "_authorities", cache(inspect.unwrap(ollama._authorities)))
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with FakeOllama(tls=tls) as server:
        model = model_at(f"https://{server.host}", llm="ollama")
        assert model.available() is trusted
        assert model.ask(PROMPT, always) == (PROMPT.text if trusted else Failure.ABSENT)


@pytest.mark.parametrize("host", ["ftp://localhost", "a:b:c", "[nowhere]", "two words", ":0"])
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
        return {}

    monkeypatch.setattr("services.llm.served._PROBE_LIFE_SECONDS", 0)
    monkeypatch.setattr(model, "_listed", hang)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(model.available)
        assert asked.wait(PATIENCE_SECONDS) and model.available()
        released.set()
        assert not waiting.result()
