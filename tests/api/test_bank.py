from decimal import Decimal

import pytest


@pytest.fixture
def client(make_client, tmp_path):
    return make_client(home=tmp_path)


@pytest.fixture
def payment(client):
    bank = client.app.state.hub.assistant.bank
    prepared = bank.prepare_payment("asha", "meena@sandbox", Decimal(500), "upi")
    return f"/api/payments/{prepared.id}"


def confirm(client, payment, pin="2468", user_id="asha"):
    return client.post(f"{payment}/confirm", json={"user_id": user_id, "pin": pin})


def test_a_payment_is_confirmed_once_and_seen_in_the_statement(client, payment):
    first, again = confirm(client, payment), confirm(client, payment)
    assert (first.status_code, first.json()) == (200, again.json())
    assert (first.json()["status"], first.json()["amount"]) == ("completed", "500.00")
    assert payment.endswith(first.json()["payment_id"])
    assert client.get("/api/accounts?user_id=asha").json() == {
        "accounts": [{"id": "asha-savings", "name": "Savings", "balance": "249500.00"}]
    }
    statement = client.get("/api/statement?user_id=asha")
    assert statement.headers["content-type"].startswith("text/csv")
    assert statement.text.splitlines()[-1].endswith('"Meena (UPI)","transfers",-500.00,249500.00')


def test_another_customers_payment_is_not_found(client, payment):
    assert confirm(client, payment, "1357", "vikram").status_code == 404
    assert client.post(f"{payment}/cancel", json={"user_id": "vikram"}).status_code == 404
    assert client.post(f"{payment}/cancel", json={"user_id": "asha"}).status_code == 200
    assert confirm(client, payment).json()["error_code"] == "PAYMENT_CANCELLED"


def test_a_refused_pin_is_never_echoed(client, payment, caplog):
    caplog.set_level("DEBUG")
    pins = [975310, "975310x", "975310", "975310", "975310"]
    replies = [confirm(client, payment, pin) for pin in pins]
    assert [reply.status_code for reply in replies] == [422, 422, 403, 403, 423]
    assert replies[-1].headers["retry-after"] == "1800"
    assert "975310" not in "".join(reply.text for reply in replies) + caplog.text


def test_bad_queries_are_named(client):
    for path, code in {
        "accounts?user_id=nobody": "UNKNOWN_CUSTOMER",
        "accounts?user_id=a%00": "INVALID_REQUEST",
        "statement?start=soon": "INVALID_REQUEST",
        "statement?start=2026-02-01&end=2026-01-01": "INVALID_PERIOD",
    }.items():
        assert client.get(f"/api/{path}").json()["error_code"] == code
