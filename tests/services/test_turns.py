import threading

import pytest

from services import turns
from services.turns import in_turn, stepping_aside


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(turns, "_PATIENCE_SECONDS", 60)


def rival():
    """Set when another thread has had a turn."""
    done = threading.Event()

    def work():
        with in_turn():
            pass
        done.set()

    threading.Thread(target=work).start()
    return done


def test_others_wait_for_a_turn_except_while_it_steps_aside(patient):
    with in_turn():
        first = rival()
        assert not first.wait(0.1)
        with stepping_aside():
            assert first.wait(30)
        second = rival()
        assert not second.wait(0.1)
    assert second.wait(30)


def test_a_fault_ends_the_turn(patient):
    with pytest.raises(KeyError), in_turn(), stepping_aside():
        raise KeyError
    with stepping_aside():
        pass
    assert rival().wait(30)


def test_a_turn_that_never_ends_holds_nobody_up_for_long():
    with in_turn():
        assert rival().wait(30)
