import re

import pytest
from starlette.testclient import TestClient

from agents.access.roles import Holder, Role
from agents.hub import Hub
from api import aml, server, sign_in
from api.access import RULES
from services import bounds
from services.settings import Settings
from tests.support.monitoring import LISTED, QUIET, as_file, deposits, own_database

HOLDERS = {
    "customer": Holder("phone", Role.CUSTOMER, customer="vikram"),
    "analyst": Holder("north-desk", Role.ANALYST, "north"),
    "admin": Holder("operator", Role.ADMIN),
    "other analyst": Holder("south-desk", Role.ANALYST, "south"),
}
ANYONE = {None, "customer", "analyst", "admin"}

# Written apart from the product's own table. A route that nothing here matches fails the test.
WHO_MAY = {
    r"/api/cards(/x)?|/api/wallet/(best|year)": ANYONE,
    r"/api/guides/(ask|extract)": ANYONE,
    r"/benefits|/api/(health|visitors|sign-in|sign-in/visitor|sign-out)": ANYONE,
    r"/api/(me|openapi\.json)": {"customer", "analyst", "admin"},
    r"/api/(chat|chat/x|payments/x/(confirm|cancel)|accounts|statement)": {"customer", "admin"},
    r"/api/aml/.+": {"analyst", "admin"},
}


def all_routes(api):
    documented = [(m.upper(), path) for path, item in api.openapi()["paths"].items() for m in item]
    forms = [(method, route.path) for route in sign_in.router.routes for method in route.methods]
    return [*documented, *forms, ("GET", api.openapi_url)]


def example(path):
    return re.sub(r"\{.+?\}", "x", path)


ROUTES = all_routes(server.create_api(None))


class Clients:
    """One for each key, over one API."""

    def __init__(self, folder, finder, **settings):
        self.hub = Hub(Settings(auth="keys", **own_database(folder) | settings), finder)
        self.api = server.create_api(self.hub)
        self.keys = {}

    def holding(self, key):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return TestClient(self.api, headers=headers, follow_redirects=False)

    def __getitem__(self, who):
        if who and who not in self.keys:
            self.keys[who] = self.hub.gate.keyring.add(HOLDERS[who])[1]
        return self.holding(self.keys.get(who))


@pytest.fixture(scope="module")
def clients(tmp_path_factory, finder):
    return Clients(tmp_path_factory.mktemp("keys"), finder, visitors=True, public_rate="999/second")


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert {(m, example(path)) for m, path in RULES} == {(m, example(path)) for m, path in ROUTES}


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_every_route_against_every_role(clients, method, path):
    (allowed,) = [who for paths, who in WHO_MAY.items() if re.fullmatch(paths, example(path))]
    for who in ANYONE:
        reply = clients[who].request(method, example(path))
        if who in allowed:
            assert reply.status_code not in (401, 403, 405, 500), who
        else:
            refusal = (403, "FORBIDDEN") if who else (401, "KEY_REQUIRED")
            assert (reply.status_code, reply.json()["error_code"]) == refusal, who


def test_a_route_with_no_rule_is_for_admins_alone(tmp_path, finder):
    clients = Clients(tmp_path, finder)
    clients.api.get("/api/aml/new")(lambda: "new")
    statuses = {who: clients[who].get("/api/aml/new").status_code for who in ANYONE}
    assert statuses == {None: 401, "customer": 403, "analyst": 403, "admin": 200}


@pytest.mark.parametrize("header", ["Bearer payan_wrong", "Bearer", "Basic {key}", "{key}"])
def test_only_a_known_bearer_key_opens_a_route(clients, header):
    assert clients["admin"].get("/api/me").json()["name"] == "operator"
    given = {"Authorization": header.format(key=clients.keys["admin"])}
    reply = clients[None].get("/api/accounts", headers=given)
    assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")


def test_an_upload_without_a_key_is_refused_unread(clients, monkeypatch):
    monkeypatch.setattr("starlette.requests.Request.stream", pytest.fail)
    reply = clients[None].post(f"{aml.router.prefix}/transactions/ingest", files={"file": b"a"})
    assert reply.status_code == 401


def prepared(client, **fields):
    turn = {"message": "send 500 to meena@sandbox", "session_id": "s", **fields}
    return client.post("/api/chat", json=turn).json()["structured_data"]["payment_id"]


def balance(client, **params):
    return client.get("/api/accounts", params=params).json()["accounts"][0]


def test_a_customers_key_is_that_customer_whatever_user_id_says(clients):
    vikram, admin = clients["customer"], clients["admin"]
    as_asha = {"user_id": "asha"}
    hers, his = prepared(admin, **as_asha), prepared(vikram, **as_asha)
    assert balance(vikram, **as_asha) == balance(admin, user_id="vikram") != balance(admin)
    statement = vikram.get("/api/statement", params=as_asha).text
    assert statement == admin.get("/api/statement?user_id=vikram").text

    for action in ("confirm", "cancel"):
        reply = vikram.post(f"/api/payments/{hers}/{action}", json=as_asha | {"pin": "2468"})
        assert reply.json()["error_code"] == "UNKNOWN_PAYMENT"
    vikram.delete("/api/chat/s", params=as_asha)

    bank = clients.hub.assistant.bank
    assert bank.payment("asha", hers).status == "pending"
    assert bank.payment("vikram", his).status == "cancelled"


def test_each_visitor_gets_a_customer_of_their_own(clients):
    first, second = (
        clients.holding(clients[None].post("/api/visitors").json()["key"]) for _ in "12"
    )
    paid = first.post(f"/api/payments/{prepared(first)}/confirm", json={"pin": "2468"})

    assert paid.json()["balance_after"] == "249500.00"
    assert balance(second)["balance"] == balance(clients["admin"])["balance"] == "250000.00"
    assert first.get("/api/aml/alerts").status_code == 403


def test_visitors_are_refused_unless_the_operator_invites_them(tmp_path, finder):
    key = Clients(tmp_path, finder, visitors=True)[None].post("/api/visitors").json()["key"]
    closed = Clients(tmp_path, finder)
    assert closed[None].post("/api/visitors").json()["error_code"] == "NO_VISITORS"
    assert closed.holding(key).get("/api/me").status_code == 401


def analysed(client):
    rows = {"file": ("rows.csv", as_file(QUIET + LISTED + deposits(1, 5)))}
    receipt = client.post("/api/aml/transactions/ingest", files=rows).json()
    job = {"ingest_job_id": receipt["ingest_job_id"], "stream": False}
    return receipt, client.post("/api/aml/monitor", json=job).json()


def test_an_analyst_sees_only_their_organisation_and_is_named_in_the_audit_log(clients):
    north, south = clients["analyst"], clients["other analyst"]
    receipt, run = analysed(north)
    job, alert = receipt["ingest_job_id"], f"/api/aml/alerts/{run['alert_ids'][0]}"
    ids = north.get(alert).json()["transaction_ids"]

    assert south.get("/api/aml/alerts").json()["alerts"] == []
    assert south.get("/api/aml/runs").json()["runs"] == []
    assert not any(south.get("/api/aml/summary").json()["by_status"].values())
    assert len(south.get("/api/aml/alerts.csv").text.splitlines()) == 1
    for path in (alert, f"{alert}/audit", f"/api/aml/transactions/ingest/{job}/rejected.csv"):
        assert (north.get(path).status_code, south.get(path).status_code) == (200, 404)
    assert south.post(f"{alert}/ack", json={"status": "closed"}).status_code == 404
    for selection in ({"ingest_job_id": job}, {"transaction_ids": ids}):
        for stream in (True, False):
            reply = south.post("/api/aml/monitor", json=selection | {"stream": stream})
            assert reply.is_client_error

    own_receipt, own_run = analysed(south)
    assert own_receipt["accepted"] == receipt["accepted"]
    assert len(own_run["alert_ids"]) == len(run["alert_ids"])
    assert not set(own_run["alert_ids"]) & set(run["alert_ids"])

    north.post(f"{alert}/ack", json={"status": "acknowledged", "who": "someone else"})
    assert north.get(f"{alert}/audit").json()["entries"][-1]["who"] == "north-desk"


@pytest.mark.parametrize(("auth", "third"), [("keys", 429), ("off", 200)])
def test_the_public_rate_holds_only_with_keys_and_needs_no_database(finder, auth, third):
    hub = Hub(Settings(auth=auth, public_rate="2/hour", database_url="nonsense"), finder)
    hub.ready.set()
    client = TestClient(server.create_api(hub))
    replies = [
        client.post("/benefits", json={"card_number": "4111-****-****-1111"}) for _ in range(3)
    ]
    assert [reply.status_code for reply in replies] == [200, 200, third]
    assert [client.get("/api/health").status_code for _ in range(3)] == [200, 200, third]


@pytest.mark.parametrize(
    ("back", "location"),
    [
        ("/alerts?alert=a1&refused=INVALID_KEY", "/alerts?alert=a1"),
        ("//other.test/", "/"),
        ("https://other.test", "/"),
        ("/\\other.test", "/"),
        ("/chat?a=%0d%0a", "/chat?a=%0D%0A"),
    ],
)
def test_signing_in_returns_to_one_of_our_pages(clients, back, location):
    browser, _admin = clients[None], clients["admin"]
    form = {"key": clients.keys["admin"], "back": back}
    reply = browser.post("/api/sign-in", data=form, headers={"origin": "https://testserver"})

    assert reply.headers["location"] == location
    cookie = reply.headers["set-cookie"]
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))
    assert form["key"] not in cookie
    assert browser.get("/api/me", headers={"cookie": cookie}).status_code == 401


def test_a_page_takes_no_more_than_a_guide_from_someone_with_no_key(make_client):
    client = make_client(auth="keys")
    too_large = b"0" * (bounds.GUIDE_BYTES + bounds.MB)
    assert client.put("/_stcore/upload_file/session/file", content=too_large).status_code == 401
    assert client.put("/_stcore/upload_file/session/file", content=b"0").status_code == 404
