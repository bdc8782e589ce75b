"""Two real servers with data folders of their own, started together on an empty database."""

import re
import shutil
import socket
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from decimal import Decimal
from itertools import count
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from agents.access.keyring import Keyring
from agents.access.roles import Holder, Role
from agents.assistant.bank import Bank
from agents.hub import Hub
from benchmarks.processes import starting_payan
from services import bounds
from services.database import Database
from services.settings import Settings
from tests.storage.deployment_page import block_with
from tests.storage.proxy import NAME, nginx
from tests.support.databases import Redis
from tests.support.monitoring import LISTED, QUIET, as_file
from tests.support.outside_servers import json_service
from tests.support.processes import wait_until

CHAT_RATE, PUBLIC_RATE = 8, 6
CARD = {"card_number": "4111-****-****-1111"}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")
_numbers = count(1)


def from_a_new_address():
    """The servers believe this header from loopback, and count each address by itself."""
    return {"X-Forwarded-For": f"2001:db8:{next(_numbers):x}::1"}


def health(server):
    return server.get("/api/health", headers=from_a_new_address()).json()


@pytest.fixture(scope="module")
def site(tmp_path_factory, home, finder, postgresql):
    Hub(Settings(), finder).warm()
    url = postgresql.new_database()
    with ExitStack() as stack:
        redis, webhook = stack.enter_context(Redis()), stack.enter_context(json_service())
        homes = [tmp_path_factory.mktemp("server") for _ in range(2)]
        for folder in homes:
            for cache in ("indexes", "router"):  # Saves each the time of building them.
                shutil.copytree(home / cache, folder / cache)
        shared = {
            "PAYAN_DATABASE_URL": url.replace("postgresql:", "postgres:"),
            "PAYAN_REDIS_URL": redis.url,
            "PAYAN_AUTH": "keys",
            "PAYAN_ALLOWED_HOSTS": NAME,
            "PAYAN_CHAT_RATE": f"{CHAT_RATE}/hour",
            "PAYAN_PUBLIC_RATE": f"{PUBLIC_RATE}/hour",
            "PAYAN_ALERT_WEBHOOK": webhook.url,
        }
        servers = [stack.enter_context(starting_payan(PAYAN_HOME=h, **shared)) for h in homes]
        for server in servers:
            server.wait_for("/api/me", lambda reply: reply.status_code == 401)
        # A key is looked up in the database, so both servers reach for it at the same moment.
        unknown = {"Authorization": "Bearer unknown"}
        first_replies = at_once(lambda server: server.get("/api/me", headers=unknown), servers)
        wait_until(lambda: all(health(each)["status"] == "ok" for each in servers), "the servers")
        database = Database(Settings(database_url=url))
        yield SimpleNamespace(
            servers=servers,
            homes=homes,
            first_replies=first_replies,
            webhook=webhook,
            keyring=Keyring(database, lambda: Bank(database)),
        )


@pytest.fixture(scope="module")
def proxy(site, tmp_path_factory):
    with nginx(tmp_path_factory.mktemp("nginx"), *site.servers) as proxy:
        yield proxy


@pytest.fixture
def customer(site):
    """With an account of their own, and so a rate limit of their own."""
    return key_for(site, Holder("c", Role.CUSTOMER))


@pytest.fixture
def analyst(site):
    return key_for(site, Holder("desk-1", Role.ANALYST, f"org-{next(_numbers)}"))


def key_for(site, holder):
    return {"Authorization": f"Bearer {site.keyring.add(holder)[1]}"}


def at_once(ask, servers):
    with ThreadPoolExecutor(len(servers)) as pool:
        return list(pool.map(ask, servers))


def say(server, key, message):
    return server.post("/api/chat", json={"message": message, "session_id": "one"}, headers=key)


def test_first_starts_at_once_migrate_and_seed_once(site):
    assert [reply.status_code for reply in site.first_replies] == [401, 401]
    asha = key_for(site, Holder("a", Role.CUSTOMER, customer="asha"))
    for server, home in zip(site.servers, site.homes, strict=True):
        assert say(server, asha, "hello").is_success
        (account,) = server.get("/api/accounts", headers=asha).json()["accounts"]
        assert account["balance"] == "250000.00"
        assert '"level": "error"' not in server.log.read_text()
        assert not list(home.rglob("*.db"))


def test_a_conversation_moves_between_them(site, customer):
    first, second = site.servers
    say(first, customer, "Send money to Meena")
    card = say(second, customer, "500").json()["structured_data"]
    assert (card["amount"], card["payee"]) == ("500.00", "Meena")
    assert say(first, customer, "continue").json()["structured_data"] == card
    assert second.client.delete(f"{second.url}/api/chat/one", headers=customer).is_success
    assert say(first, customer, "continue").json()["structured_data"] is None


def test_a_payment_confirmed_on_both_at_once_happens_once(site, customer):
    card = say(site.servers[0], customer, "Send 500 to Meena").json()["structured_data"]
    path, body = f"/api/payments/{card['payment_id']}/confirm", {"user_id": "x", "pin": "2468"}
    receipts = at_once(lambda s: s.post(path, json=body, headers=customer), site.servers * 4)
    assert {(each.status_code, each.text) for each in receipts} == {(200, receipts[0].text)}
    for server in site.servers:
        (account,) = server.get("/api/accounts", headers=customer).json()["accounts"]
        assert Decimal(account["balance"]) == 249_500


def test_one_rate_limit_holds(site, customer):
    turns = at_once(lambda server: say(server, customer, "hello"), site.servers * CHAT_RATE)
    assert sorted(turn.status_code for turn in turns) == [200] * CHAT_RATE + [429] * CHAT_RATE
    visitor = from_a_new_address()
    asked = at_once(
        lambda server: server.post("/benefits", json=CARD, headers=visitor),
        site.servers * PUBLIC_RATE,
    )
    assert sorted(each.status_code for each in asked) == [200] * PUBLIC_RATE + [429] * PUBLIC_RATE


def test_an_alert_is_raised_once_sent_once_and_shared_with_its_audit_log(site, analyst):
    first, second = site.servers
    files = {"file": ("rows.csv", as_file([*LISTED, "X1,never,1,USD,A,B,"]))}
    ingest = "/api/aml/transactions/ingest"
    uploads = at_once(lambda s: s.post(ingest, files=files, headers=analyst).json(), site.servers)
    assert sorted(upload["accepted"] for upload in uploads) == [0, 1]
    job = uploads[0]["ingest_job_id"]
    assert "never" in second.get(f"{ingest}/{job}/rejected.csv", headers=analyst).text

    run = {"ingest_job_id": job, "stream": False}
    at_once(lambda s: s.post("/api/aml/monitor", json=run, headers=analyst), site.servers)
    assert len(first.get("/api/aml/runs", headers=analyst).json()["runs"]) == 2
    (alert,) = first.get("/api/aml/alerts", headers=analyst).json()["alerts"]
    path = f"/api/aml/alerts/{alert['id']}"

    def audit():
        entries = first.get(f"{path}/audit", headers=analyst).json()["entries"]
        return [(entry["event"], entry["who"]) for entry in entries]

    wait_until(lambda: ("delivered", "sentinel") in audit(), "the webhook")
    second.post(f"{path}/ack", json={"status": "closed"}, headers=analyst)
    assert audit()[2:] == [("delivered", "sentinel"), ("closed", "desk-1")]
    assert sum(alert["id"] in str(request) for request in site.webhook.requests) == 1


def test_the_proxy_carries_a_pages_websocket(proxy):
    with (
        socket.create_connection(("127.0.0.1", proxy.port)) as link,
        connect(
            f"wss://{proxy.host}/_stcore/stream",
            sock=link,
            ssl=proxy.tls,
            server_hostname="127.0.0.1",
            origin=f"https://{proxy.host}",
            subprotocols=["streamlit"],
            proxy=None,
            open_timeout=600,
        ) as websocket,
    ):
        assert websocket.ping().wait(600)


def test_the_proxy_carries_a_large_upload_and_a_stream(proxy, analyst):
    allowed = re.search(r"client_max_body_size (\d+)m", block_with("upstream payan"))
    assert int(allowed[1]) * bounds.MB >= bounds.TRANSACTIONS_UPLOAD_BYTES + bounds.JSON_BODY_BYTES
    padded = [f"P{n},2025-03-01,1,USD,A{n},B{n},{'x' * 250}" for n in range(4_000)]
    file = as_file(QUIET + padded)
    assert len(file) > bounds.MB, "within nginx's default"
    with proxy.client() as client:
        upload = client.post("/api/aml/transactions/ingest", files={"file": file}, headers=analyst)
        assert upload.json()["accepted"] == 4_001
        run = client.post("/api/aml/monitor", json={"transaction_ids": ["Q1"]}, headers=analyst)
    assert run.headers["content-type"].startswith("text/event-stream")
    assert re.findall("^event: (.*)", run.text, re.MULTILINE)[-1] == "final"


@linux_only
def test_the_proxy_keeps_each_client_on_one_server(proxy):
    addresses = [f"127.0.1.{n}" for n in range(1, 31)]
    for address in addresses:
        with proxy.client(address) as client:
            assert all(client.get("/_stcore/health").is_success for _ in range(3))
    servers = defaultdict(set)
    for address, server in proxy.routes():
        servers[address].add(server)
    assert all(len(servers[address]) == 1 for address in addresses)
    assert len(set().union(*servers.values())) == 2


@linux_only
def test_the_proxy_passes_on_the_real_address_and_the_scheme(proxy, analyst):
    with proxy.client("127.0.2.1") as one, proxy.client("127.0.2.2") as other:
        asked = [
            one.post("/benefits", json=CARD, headers=from_a_new_address()).status_code
            for _ in range(PUBLIC_RATE + 1)
        ]
        assert asked == [200] * PUBLIC_RATE + [429]
        signed_in = other.post("/api/sign-in", data={"key": analyst["Authorization"].split()[1]})
    assert "; Secure" in signed_in.headers["set-cookie"]
