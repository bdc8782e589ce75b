"""Today's code opens the databases that each release made, and finds all their data."""

import json

import pytest

from tests.storage.release import RELEASES, ROWS, Product, restore
from tests.support.chat import PIN
from tests.support.monitoring import upload


def assert_holds(found, expected, where="shown"):
    """A later release may show more fields, but none fewer and none changed."""
    if isinstance(expected, dict):
        assert expected.keys() <= found.keys(), where
        for name, value in expected.items():
            assert_holds(found[name], value, f"{where}.{name}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), where
        for position, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{where}[{position}]")
    else:
        assert found == expected, where


def test_the_first_release_is_kept():
    assert (RELEASES / "0.1.0").is_dir()


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_its_data_is_all_there_and_work_goes_on(release, backend, database_url, tmp_path, finder):
    restore(release, tmp_path, database_url if backend == "postgresql" else None)
    record = json.loads((release / f"{backend}.json").read_text("utf-8"))
    kept, product = record["kept"], Product(tmp_path, finder, database_url)
    bank, sentinel = product.bank, product.sentinel

    assert_holds(product.shown(kept), record["shown"])

    before = bank.accounts("asha")[0].balance
    assert product.chat.say("continue").structured_data["payment_id"] == kept["waiting"]
    assert bank.confirm_payment("asha", kept["waiting"], PIN).balance_after == before - 500
    assert bank.add_reminder("asha", "another").id > 1

    count = sentinel.transactions.count()
    again = upload(sentinel, ROWS)
    assert sentinel.transactions.count() == len(sentinel.transactions.select(again.ingest_job_id))
    assert sentinel.transactions.count() == count
    sentinel.outbox.deliver_due()
    assert product.channel.received == [kept["alert"]]
    assert sentinel.alerts.acknowledge(kept["alert"], "closed", "desk-2").ack.acked_by == "desk-1"
