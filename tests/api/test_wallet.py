import logging

import pytest

from tests.support.fixed import TODAY
from tests.support.wallet import EXAMPLE

PHONE = {"cards": EXAMPLE, "purchase": "a phone on Amazon", "amount": "40000", "as_of": str(TODAY)}
YEAR = {
    "cards": ["sbi-cashback", "icici-amazon-pay"],
    "monthly_spend": {"online": 60000},
    "as_of": str(TODAY),
}


def test_cards_are_ranked_for_a_purchase(client):
    answer = client.post("/api/wallet/best", json=PHONE).json()
    assert [(card["card_id"], card["reward"], card["net"]) for card in answer["ranked"]] == [
        ("sbi-cashback", "2000.00", "2000.00"),
        ("icici-amazon-pay", "1200.00", "1200.00"),
        ("hdfc-millennia", "1000.00", "1000.00"),
    ]
    assert "₹2,000 with Amazon Prime" in answer["ranked"][1]["conditions"][0]
    assert all(card["source_url"].startswith("https://") for card in answer["ranked"])
    assert answer["disclaimers"] and answer["trace"][-1]["agent"] == "compliance"


@pytest.mark.parametrize("amount", [40000, 40000.0, "₹40,000", "40k"])
def test_an_amount_is_a_number_or_words(client, amount):
    answer = client.post("/api/wallet/best", json=PHONE | {"amount": amount}).json()
    assert answer["amount"] == "40000.00"


def test_what_was_not_understood_is_among_the_notices(client):
    answer = client.post("/api/wallet/best", json=PHONE | {"purchase": "a zorblax"}).json()
    assert "could not tell what kind of purchase" in answer["notices"][0]


def test_a_year_has_each_card_alone_and_the_best_split(client):
    answer = client.post("/api/wallet/year", json=YEAR).json()
    sbi = answer["cards"][0]
    # 12 months at the ₹2,000 cap. The fee is ₹999 with 18% tax, and this spend waives it.
    assert [sbi[key] for key in ("rewards", "fee", "fee_waived", "net")] == [
        "24000.00",
        "1178.82",
        True,
        "24000.00",
    ]
    # The ₹20,000 a month past that cap earns 1% on the other card.
    assert answer["together"]["rewards"] == "26400.00"


@pytest.mark.parametrize(
    ("route", "fields", "status", "code"),
    [
        ("best", {"cards": []}, 422, "INVALID_REQUEST"),
        ("best", {"cards": "sbi-cashback"}, 422, "INVALID_REQUEST"),
        ("best", {"cards": [f"card-{n}" for n in range(21)]}, 422, "INVALID_REQUEST"),
        ("best", {"cards": ["no-such-card"]}, 404, "UNKNOWN_CARD"),
        ("best", {"purchase": " "}, 422, "INVALID_REQUEST"),
        ("best", {"amount": "-5"}, 422, "INVALID_REQUEST"),
        ("best", {"amount": True}, 422, "INVALID_REQUEST"),
        ("best", {"language": "fr"}, 422, "INVALID_REQUEST"),
        ("best", {"as_of": "soon"}, 422, "INVALID_REQUEST"),
        ("year", {"monthly_spend": {"zorblax": 5}}, 422, "INVALID_REQUEST"),
        ("year", {"monthly_spend": {"online": -5}}, 422, "INVALID_REQUEST"),
        ("year", {"monthly_spend": {"online": "NaN"}}, 422, "INVALID_REQUEST"),
        ("year", {"monthly_spend": [5]}, 422, "INVALID_REQUEST"),
    ],
)
def test_a_faulty_request_is_refused(client, route, fields, status, code):
    reply = client.post(f"/api/wallet/{route}", json=PHONE | YEAR | fields)
    assert (reply.status_code, reply.json()["error_code"]) == (status, code)


@pytest.mark.parametrize("field", ["purchase", "amount"])
def test_a_card_number_is_neither_used_nor_repeated(client, field):
    reply = client.post("/api/wallet/best", json=PHONE | {field: "4111 1111 1111 1111"})
    assert "discarded" in reply.json()["message"] and "4111" not in reply.text


def test_nothing_of_a_wallet_is_logged(client, caplog):
    with caplog.at_level(logging.DEBUG):
        assert client.post("/api/wallet/best", json=PHONE).is_success
        assert client.post("/api/wallet/year", json=YEAR).is_success
    assert not any(word in caplog.text for word in ("sbi-cashback", "Amazon", "60000"))
