"""What a person is told about where their words go, when Ollama forwards an ordinary name."""

import pytest

from tests.support.fake_ollama import FakeOllama
from tests.support.faults import CARD
from tests.support.guides import MARKDOWN
from tests.support.processes import free_port

LOCAL, REMOTE = "Generated locally", "on another machine"


def ask_finder(client):
    return client.post("/benefits", json=CARD).json()["disclaimers"][-1]


def ask_guide(client):
    question = {"question": "How many lounge visits do I get?"}
    reply = client.post("/api/guides/ask", files={"file": ("a.md", MARKDOWN)}, data=question)
    return reply.json()["disclaimers"][-1]


@pytest.mark.parametrize("ask", [ask_finder, ask_guide])
def test_the_first_answer_from_an_ollama_that_came_up_later_says_so(make_client, ask):
    port = free_port()
    client = make_client(llm="ollama", ollama_host=f"127.0.0.1:{port}")
    assert LOCAL in ask(client)
    with FakeOllama(port) as ollama:
        ollama.remote_host = "https://models.example"
        assert REMOTE in ask(client)
    assert ollama.requests


def test_people_are_told_before_anything_is_sent(make_client, fake_ollama, monkeypatch):
    monkeypatch.setattr("services.llm.served._PROBE_LIFE_SECONDS", 0)
    client = make_client(llm="auto", ollama_host=fake_ollama.host)
    hub = client.app.state.hub

    def told():
        return {
            client.get("/api/health").json()["llm"]["remote"],
            hub.assistant.remote_model,
            *(REMOTE in str(area.disclaimers[-1]) for area in (hub.finder, hub.guides)),
        }

    assert told() == {False}
    fake_ollama.remote_host = "https://models.example"
    assert told() == {True}
    assert not fake_ollama.requests
