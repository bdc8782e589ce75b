import pytest
from starlette.websockets import WebSocketDisconnect

from services.bounds import JSON_BODY_BYTES

WELCOME = [
    {"host": "localhost:9000"},
    {"host": "LOCALHOST"},
    {"host": "127.0.0.1:9000", "origin": "http://127.0.0.1:9000"},
    {"host": "[::1]:9000", "origin": "http://[::1]:9000"},
]
FOREIGN = [
    ({"host": "other.test"}, 400, "HOST_NOT_ALLOWED"),
    ({"host": "other.test", "origin": "http://other.test"}, 400, "HOST_NOT_ALLOWED"),
    ({"host": "localhost.other.test"}, 400, "HOST_NOT_ALLOWED"),
    ({"host": "other.test@localhost"}, 400, "HOST_NOT_ALLOWED"),
    ({"host": "[::1"}, 400, "HOST_NOT_ALLOWED"),
    ({"host": ""}, 400, "HOST_NOT_ALLOWED"),
    ({"host": "localhost", "origin": "http://other.test"}, 403, "ORIGIN_NOT_ALLOWED"),
    ({"host": "localhost", "origin": "http://localhost.other.test"}, 403, "ORIGIN_NOT_ALLOWED"),
    ({"host": "localhost:9000", "origin": "http://localhost:9001"}, 403, "ORIGIN_NOT_ALLOWED"),
    ({"host": "localhost", "origin": "null"}, 403, "ORIGIN_NOT_ALLOWED"),
]


@pytest.mark.parametrize("headers", WELCOME)
def test_this_machine_is_answered(client, headers):
    assert client.get("/api/health", headers=headers).status_code == 200
    with client.websocket_connect("/stream", headers=dict(headers)) as socket:
        assert socket.receive_text() == "hello"


@pytest.mark.parametrize(("headers", "status", "code"), FOREIGN)
def test_another_host_or_origin_is_turned_away(client, headers, status, code):
    reply = client.post("/benefits", json={"card_tier": "Gold"}, headers=headers)
    assert (reply.status_code, reply.json()["error_code"]) == (status, code)
    with (
        pytest.raises(WebSocketDisconnect) as closed,
        client.websocket_connect("/stream", headers=dict(headers)),
    ):
        pass
    assert closed.value.code == 1008


def test_allowed_hosts_are_added_to_loopback(make_client):
    client = make_client(allowed_hosts="Laptop.test:9000, desk.test")

    def status(**headers):
        return client.get("/api/health", headers=headers).status_code

    assert status(host="laptop.test:9000", origin="http://laptop.test:9000") == 200
    assert status(host="desk.test") == status(host="localhost") == 200
    assert status(host="other.test") == 400


def test_allowing_any_host_still_checks_the_origin(make_client):
    client = make_client(allowed_hosts="*")
    assert client.get("/api/health", headers={"host": "other.test"}).status_code == 200
    assert client.get("/api/health", headers={"origin": "http://other.test"}).status_code == 403


@pytest.mark.parametrize("declared", ["truly", "not at all", "falsely"])
def test_a_body_is_limited_however_its_length_is_declared(client, declared):
    def post(size):
        body = b'{"card_number": "4111********1111"}'.ljust(size)
        headers = {"content-type": "application/json"}
        if declared == "falsely":
            headers["content-length"] = "10"
        content = iter([body]) if declared == "not at all" else body
        return client.post("/benefits", content=content, headers=headers)

    assert post(JSON_BODY_BYTES).status_code == 200
    reply = post(JSON_BODY_BYTES + 1)
    assert (reply.status_code, reply.json()["error_code"]) == (413, "TOO_LARGE")
