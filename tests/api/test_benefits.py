import asyncio
import json

import pytest

from tests.support.answers import DEMO_CLASSIC
from tests.support.processes import wait_until

JSON = {"content-type": "application/json"}


def test_an_answer_has_every_promised_field(client):
    request = {"card_number": DEMO_CLASSIC, "user_context": "student", "location": "Chennai"}
    reply = client.post("/benefits", json=request)
    body = reply.json()
    assert (reply.status_code, body["status"], body["card_tier"]) == (200, "success", "Classic")
    assert {"disclaimers", "language", "left_out", "notices"} <= body.keys()
    assert {"bin_validated", "rag_grounded", "compliance_approved"} <= body["metadata"].keys()
    assert {"id", "explanation", "source_chunks"} <= body["recommended_benefit"].keys()
    assert body["recommended_benefit"]["source_chunks"][0].keys() == {"chunk_id", "similarity"}
    assert body["left_out"][0].keys() == {"id", "title", "reason"}
    assert {"agent", "duration_ms"} <= body["trace"][0].keys()
    first = body["ranked_benefits"][0]
    assert {"id", "title", "tiers", "issuer", "card_type", "card_name", "market"} <= first.keys()
    assert {"cities", "valid_until", "source_url", "sample"} <= first.keys()
    assert first["scores"].keys() == {"lifestyle", "location", "temporal", "monetary", "total"}


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        ({}, 400, "INVALID_CARD_FORMAT"),
        ({"card_number": "4539 1488 0343 6467"}, 400, "INVALID_CARD_FORMAT"),
        ({"card_number": 4539148803436467}, 400, "INVALID_CARD_FORMAT"),
        ({"card_number": "4539-****-****-6467"}, 422, "UNSUPPORTED_BIN"),
        ({"card_tier": "4539-****-****-6467"}, 422, "INVALID_REQUEST"),
        ({"card_tier": "Gold", "need": "\ud800"}, 422, "INVALID_REQUEST"),
        ({"card_number": DEMO_CLASSIC, "need": "golf"}, 404, "NO_BENEFITS_FOUND"),
        ({"card_id": "4539-6467"}, 404, "UNKNOWN_CARD"),
        ({"card_name": "hdfc swiggy"}, 404, "UNKNOWN_CARD"),
        ({"card_name": "icici coral"}, 422, "AMBIGUOUS_CARD"),
    ],
)
def test_a_refusal_has_its_status_and_its_trace(client, request_, status, code):
    reply = client.post("/benefits", content=json.dumps(request_), headers=JSON)
    body = reply.json()
    assert (reply.status_code, body["status"], body["error_code"]) == (status, "error", code)
    assert body["message"] and body["trace"][-1]["agent"] == "compliance"
    assert "4539" not in reply.text and "6467" not in reply.text


@pytest.mark.parametrize(
    ("content", "headers"),
    [
        (b"", JSON),
        (b'{"card_number": "4539148803436467"', JSON),
        (b'["4539148803436467"]', JSON),
        (b'"4539148803436467"', JSON),
        (b"\xff4539148803436467", JSON),
        (b"card_number=4539148803436467", {"content-type": "application/x-www-form-urlencoded"}),
    ],
)
def test_a_body_that_is_no_json_object_is_refused_without_an_echo(client, content, headers):
    reply = client.post("/benefits", content=content, headers=headers)
    assert reply.status_code in (400, 422)
    assert reply.json().keys() == {"status", "error_code", "message"}
    assert "4539" not in reply.text


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [("/benefits", 405, "METHOD_NOT_ALLOWED"), ("/api/docs", 404, "NOT_FOUND")],
)
def test_a_wrong_path_or_method_gets_the_same_error_shape(client, path, status, code):
    reply = client.get(path)
    assert (reply.status_code, reply.json()["error_code"]) == (status, code)


def test_an_unforeseen_fault_is_neither_shown_nor_quoted_in_the_log(
    client, finder, monkeypatch, caplog
):
    monkeypatch.setattr(finder, "ask", lambda fields, **_: int(fields["card_number"]))
    reply = client.post("/benefits", json={"card_number": "4539-****-****-6467"})
    assert (reply.status_code, reply.json()["error_code"]) == (500, "INTERNAL_ERROR")
    assert "ValueError" in caplog.text and "ValueError" not in reply.text
    assert "6467" not in caplog.text + reply.text


def test_the_call_waits_for_the_rewording(make_client, fake_ollama):
    client = make_client(llm="auto", ollama_host=fake_ollama.host)
    body = client.post("/benefits", json={"card_number": DEMO_CLASSIC}).json()
    assert body["recommended_benefit"]["wording"] == "model"


def test_a_client_that_leaves_takes_its_model_call_with_it(make_client, fake_ollama):
    # With a deadline this long, only the disconnection can end the call.
    app = make_client(llm="auto", ollama_host=fake_ollama.host, llm_deadline=3600).app
    fake_ollama.release.clear()
    headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": "/benefits", "query_string": b""}
    body = [json.dumps({"card_number": DEMO_CLASSIC}).encode()]

    async def receive():
        if body:
            return {"type": "http.request", "body": body.pop()}
        await asyncio.to_thread(wait_until, lambda: fake_ollama.requests, "the model call")
        return {"type": "http.disconnect"}

    async def leave():
        call = asyncio.create_task(app(scope | {"headers": headers}, receive, asyncio.Queue().put))
        await asyncio.to_thread(fake_ollama.hung_up.wait, 120)
        fake_ollama.release.set()
        await call

    asyncio.run(leave())
    assert fake_ollama.hung_up.is_set()


@pytest.mark.parametrize("card", [{"card_id": "sbi-cashback"}, {"card_name": "एसबीआई कैशबैक"}])
def test_a_known_card_needs_no_number_or_tier(client, card):
    body = client.post("/benefits", json=card | {"monthly_spend": {"online": 10000}}).json()
    assert (body["card"]["id"], body["card_tier"]) == ("sbi-cashback", None)
    top = body["recommended_benefit"]
    assert "5%" in top["description"] and float(top["yearly_value"]) == 6000
