import threading

import pytest

from services.runtime.health_checks import Probes
from tests.support.processes import wait_until


@pytest.fixture
def never_fresh(monkeypatch):
    monkeypatch.setattr("services.runtime.health_checks._FRESH_SECONDS", 0)


def test_a_failure_is_named_logged_without_its_message_and_cleared(never_fresh, caplog):
    store = {}
    probes = Probes({"sound": lambda: None, "store": lambda: store["password"]})
    wait_until(lambda: probes.failing() == ["store"], "the failure")
    assert "KeyError" in caplog.text and "password" not in caplog.text
    store["password"] = "back"
    wait_until(lambda: probes.failing() == [], "the recovery")


def test_a_hung_check_is_asked_once_and_fails_when_overdue(never_fresh, monkeypatch):
    monkeypatch.setattr("services.runtime.health_checks._OVERDUE_SECONDS", 3600)
    monkeypatch.setattr("services.runtime.health_checks._WAIT_SECONDS", 0.01)
    asked, released = [], threading.Event()
    probes = Probes({"store": lambda: (asked.append(1), released.wait())})
    assert probes.failing() == []
    wait_until(lambda: asked, "the check")
    monkeypatch.setattr("services.runtime.health_checks._OVERDUE_SECONDS", 0)
    assert (probes.failing(), probes.failing(), asked) == (["store"], ["store"], [1])
    released.set()
    wait_until(lambda: probes.failing() == [], "the recovery")
