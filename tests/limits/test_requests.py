"""Each bound on a request, at it and one past it. The size of a body is in tests/api."""

import json

import pytest
from starlette.testclient import TestClient

from agents.hub import Hub
from api import server
from services import bounds
from services.settings import Settings

INGEST, ASK = "/api/aml/transactions/ingest", "/api/guides/ask"
FORM = {"content-type": "multipart/form-data; boundary=edge"}
JSON = {"content-type": "application/json"}
PAYMENT = (
    b"booking_datetime,amount,currency,originator_account,beneficiary_account\n2026-01-02,5,USD,A,B"
)


@pytest.fixture(scope="module")
def client(finder, tmp_path_factory):
    hub = Hub(Settings(home=tmp_path_factory.mktemp("limits")), finder)
    yield TestClient(server.create_api(hub), base_url="http://localhost")
    hub.stop()


def form(file, *fields):
    parts = [b'name="file"; filename="a.csv"\r\n\r\n' + file]
    parts += [f'name="{name}"\r\n\r\n{value}'.encode() for name, value in fields]
    opening = b"--edge\r\nContent-Disposition: form-data; "
    return b"".join(opening + part + b"\r\n" for part in parts) + b"--edge--\r\n"


def assert_refused(reply, naming):
    assert (reply.status_code, reply.json()["error_code"]) == (413, "TOO_LARGE")
    assert naming in reply.json()["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_nesting(client, encoding):
    def post(levels):
        body = f'{{"card_tier": "Signature", "x": {"[" * (levels - 1)}{"]" * (levels - 1)}}}'
        return client.post("/benefits", content=body.encode(encoding), headers=JSON)

    assert post(bounds.NESTING).status_code == 200
    assert_refused(post(bounds.NESTING + 1), f"{bounds.NESTING} levels")


def test_every_route_refuses_a_deep_or_large_body(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    posted = [path for path, verbs in paths.items() if "requestBody" in verbs.get("post", {})]
    assert {"/benefits", "/api/chat", INGEST} <= set(posted)
    for path in posted:
        if path not in server.UPLOAD_BYTES:
            assert_refused(client.post(path, content=b"[" * 30_000, headers=JSON), "levels")
        # Only a multipart form gets a file's allowance.
        large = {"question": "a" * bounds.JSON_BODY_BYTES}
        assert_refused(client.post(path, data=large), "64 KB")


def test_parts_of_a_form(client):
    def post(parts):
        return client.post(INGEST, content=form(PAYMENT, *[("x", 1)] * (parts - 1)), headers=FORM)

    assert post(bounds.FORM_PARTS).status_code == 200
    assert_refused(post(bounds.FORM_PARTS + 1), f"{bounds.FORM_PARTS} fields")


def test_size_of_a_forms_fields(client):
    def post(size):
        spare = size - len(form(b"", ("mapping", "")))
        body = form(PAYMENT, ("mapping", "{}".ljust(spare)))
        return client.post(INGEST, content=body, headers=FORM)

    assert post(bounds.FORM_BYTES).status_code == 200
    assert_refused(post(bounds.FORM_BYTES + 1), "256 KB")


def test_a_nested_mapping_is_an_invalid_field(client):
    reply = client.post(INGEST, content=form(PAYMENT, ("mapping", "[" * 100_000)), headers=FORM)
    assert reply.status_code == 422 and "mapping" in reply.json()["message"]


def test_size_of_an_uploaded_file(client):
    def post(size):
        body = form(b" " * size, ("question", "Why?"))
        return client.post(ASK, content=iter([body]), headers=FORM)

    assert post(bounds.GUIDE_BYTES).json()["error_code"] == "DOCUMENT_EMPTY"
    assert_refused(post(bounds.GUIDE_BYTES + 1), "15 MB")


def test_an_upload_declared_too_large_is_refused_unread(client):
    def post(size):
        headers = FORM | {"content-length": str(size + bounds.FORM_BYTES)}
        return client.post(INGEST, content=form(PAYMENT), headers=headers)

    assert post(bounds.TRANSACTIONS_UPLOAD_BYTES).status_code == 200
    assert_refused(post(bounds.TRANSACTIONS_UPLOAD_BYTES + 1), "200 MB")


@pytest.mark.parametrize(
    "body", [b"", b"--edge\r\nbroken", b"--other\r\n\r\n", form(PAYMENT)[:-30]]
)
def test_a_broken_form_is_a_clear_error(client, body):
    reply = client.post(INGEST, content=body, headers=FORM)
    assert reply.status_code in (400, 422) and reply.json()["status"] == "error"


CHAT = {"message": "hello", "session_id": "limits"}
FIELDS = [
    ("/benefits", {"card_tier": "Signature"}, "location", bounds.NAME_CHARS, 200),
    ("/benefits", {"card_tier": "Signature"}, "need", bounds.NEED_CHARS, 404),
    ("/api/chat", CHAT, "message", bounds.CHAT_MESSAGE_CHARS, 200),
    ("/api/chat", CHAT, "session_id", bounds.NAME_CHARS, 200),
    ("/api/aml/alerts/none/ack", {"status": "closed"}, "note", bounds.NOTE_CHARS, 404),
]


@pytest.mark.parametrize(("path", "body", "field", "limit", "status"), FIELDS)
def test_length_of_a_field(client, path, body, field, limit, status):
    assert client.post(path, json=body | {field: "a" * limit}).status_code == status
    reply = client.post(path, json=body | {field: "a" * (limit + 1)})
    assert reply.status_code == 422 and str(limit) in reply.json()["message"]


@pytest.mark.parametrize("odd", ['"\\ud800"', '"a\\u0000"', "9" * 5000, "1e999", "NaN"], ids=len)
def test_no_odd_json_value_is_a_server_error(client, odd):
    requests = [
        *((path, body, field) for path, body, field, *_ in FIELDS),
        ("/benefits", {}, "card_number"),
        ("/api/chat", CHAT, "user_id"),
        ("/api/aml/monitor", {"stream": False}, "ingest_job_id"),
        ("/api/payments/none/confirm", {"user_id": "asha"}, "pin"),
    ]
    for path, body, field in requests:
        content = json.dumps(body | {field: "ODD"}).replace('"ODD"', odd)
        assert client.post(path, content=content, headers=JSON).status_code < 500, (path, field)
