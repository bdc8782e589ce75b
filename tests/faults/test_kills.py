"""One data folder lives through two kills: in an index build, then in a payment and an import."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from types import SimpleNamespace

import httpx
import pytest

from agents.sentinel.ingest import tables
from agents.sentinel.ingest.upload import BATCH_ROWS
from tests.support.faults import (
    CARD,
    balance,
    confirm,
    degraded,
    ingest,
    launch,
    monitor,
    new_rows,
    prepare,
    say,
)
from tests.support.fixed import TODAY
from tests.support.monitoring import LISTED
from tests.support.processes import wait_until

pytestmark = pytest.mark.slow

REAL_CARD = {"card_tier": "Infinite", "issuer": "DBS", "card_name": "Treasures", "need": "lounge"}
ROWS = new_rows(8 * BATCH_ROWS)


def kill(server):
    server.process.kill()
    server.process.wait()


def stored_rows(home):
    with closing(sqlite3.connect(home / "payan.db")) as database:
        return database.execute(f"SELECT COUNT(*) FROM {tables.transactions.name}").fetchone()[0]


def kill_while_indexing(home):
    """Then damage what it had saved, as a loss of power might."""
    for path in (home / "indexes").glob("benefits-*"):
        path.unlink()
    with launch(PAYAN_HOME=home) as server:
        # The sample's index is saved just before the build of the larger one begins.
        wait_until(lambda: any(home.glob("indexes/benefits-sample.*.npz")), "the first index")
        kill(server)
    assert not any(home.glob("indexes/benefits-sourced.*.npz")), "it ended before the kill"
    [index] = home.glob("indexes/benefits-sample.*.npz")
    whole = index.read_bytes()
    index.write_bytes(whole[: len(whole) // 2])
    return index, len(whole)


def kill_while_paying_and_importing(server, home):
    """Returns all that the server had acknowledged."""
    told = SimpleNamespace(balance=balance(server), payments=[], receipts={})
    job = ingest(server, LISTED).json()["ingest_job_id"]
    [alert_id] = monitor(server, ingest_job_id=job).json()["alert_ids"]
    told.alert = server.post(f"/api/aml/alerts/{alert_id}/ack", json={"status": "closed"}).json()
    say(server, "Send money to Meena", "half-way").raise_for_status()
    told.payments = [prepare(server, 10) for _ in range(10)]

    def pay():
        """Repeats count for nothing, and keep a confirmation in flight until the kill."""
        with suppress(httpx.TransportError):
            while True:
                for payment in told.payments:
                    told.receipts[payment] = confirm(server, payment).raise_for_status().json()

    with ThreadPoolExecutor() as pool:
        importing = pool.submit(ingest, server, ROWS)
        try:
            wait_until(lambda: stored_rows(home) > len(LISTED), "the import's first rows")
            paying = pool.submit(pay)
            wait_until(lambda: told.receipts or paying.done(), "a receipt")
        finally:
            kill(server)
    paying.result()
    assert isinstance(importing.exception(), httpx.TransportError), "it ended before the kill"
    return told


@pytest.fixture(scope="module")
def survivor(warm_home, tmp_path_factory):
    home = warm_home(tmp_path_factory.mktemp("killed"))
    index, index_bytes = kill_while_indexing(home)
    with launch(PAYAN_HOME=home) as server:
        server.wait_until_warm()
        told = kill_while_paying_and_importing(server, home)
    with launch(PAYAN_HOME=home) as server:
        server.wait_until_warm()
        yield SimpleNamespace(server=server, told=told, index=index, index_bytes=index_bytes)


def test_unfinished_and_damaged_indexes_are_built_again(survivor, finder):
    assert degraded(survivor.server) == set()
    assert survivor.index.stat().st_size == survivor.index_bytes
    for card in (CARD, REAL_CARD):
        request = card | {"as_of": TODAY.isoformat()}
        ranked = survivor.server.post("/benefits", json=request).json()["ranked_benefits"]
        expected = finder.ask(request).answer.ranked_benefits
        assert ranked and [each["id"] for each in ranked] == [each.id for each in expected]


def test_every_receipt_stands_and_the_other_payments_can_be_made_once(survivor):
    server, told = survivor.server, survivor.told
    # The one in flight may have been committed without its reply being sent.
    assert (told.balance - balance(server)) / 10 - len(told.receipts) in (0, 1)
    receipts = {each: confirm(server, each).raise_for_status().json() for each in told.payments}
    assert told.receipts.items() <= receipts.items()
    assert balance(server) == told.balance - 10 * len(told.payments)


def test_a_killed_import_leaves_nothing_and_an_earlier_one_stays(survivor):
    report = ingest(survivor.server, [*LISTED, *ROWS[:100]]).json()
    assert (report["accepted"], report["duplicates"], report["rejected"]) == (100, 1, [])


def test_a_decision_on_an_alert_and_a_conversation_stay(survivor):
    server, alert = survivor.server, survivor.told.alert
    assert server.get(f"/api/aml/alerts/{alert['id']}").json() == alert
    payment = say(server, "731", "half-way").json()["structured_data"]
    assert (payment["payee"], payment["amount"]) == ("Meena", "731.00")
