import threading

import pytest

from services.runtime import cpu_queue
from services.runtime.cpu_queue import queued_for_cpu, releasing_cpu


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(cpu_queue, "_PATIENCE_SECONDS", 60)


def rival():
    """Set when another thread has had a turn."""
    done = threading.Event()

    def work():
        with queued_for_cpu():
            pass
        done.set()

    threading.Thread(target=work).start()
    return done


def test_others_wait_for_a_turn_except_while_it_steps_aside(patient):
    with queued_for_cpu():
        first = rival()
        assert not first.wait(0.1)
        with releasing_cpu():
            assert first.wait(30)
        second = rival()
        assert not second.wait(0.1)
    assert second.wait(30)


def test_a_fault_ends_the_turn(patient):
    with pytest.raises(KeyError), queued_for_cpu(), releasing_cpu():
        raise KeyError
    with releasing_cpu():
        pass
    assert rival().wait(30)


def test_a_turn_that_never_ends_holds_nobody_up_for_long():
    with queued_for_cpu():
        assert rival().wait(30)
