from agents.hub import Hub
from services.settings import Settings
from tests.support.processes import wait_until


def test_warming_is_tried_again_until_it_works(tmp_path, monkeypatch):
    monkeypatch.setattr("agents.warming._RETRY_SECONDS", 0.05)
    file = tmp_path / "offers.csv"
    hub = Hub(Settings(catalogue=file))
    hub.start()
    try:
        wait_until(lambda: hub.failure, "the failure")
        assert hub.failure.code == "RETRIEVAL_ERROR" and not hub.ready.is_set()
        file.write_text("title,description,tiers\nLounge,Free visits.,all\n")
        wait_until(hub.ready.is_set, "the retry")
        assert hub.failure is None
    finally:
        hub.stop()


def test_an_unforeseen_fault_in_warming_is_noted_without_its_message(monkeypatch):
    hub = Hub(Settings())
    monkeypatch.setattr(hub.finder, "warm", lambda: {}["private"])
    hub.warm()
    assert hub.failure.code == "INTERNAL_ERROR" and "private" not in str(hub.failure)
