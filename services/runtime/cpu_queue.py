"""Has short computations take turns, which is faster than letting them share the interpreter.

Threads that pass the GIL back and forth take longer than the same threads in a queue: fifty
clients at once get a third fewer answers without it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_PATIENCE_SECONDS = 1
"""A turn guards nothing, so one that lasts too long is not waited for."""

_turn = threading.Lock()
_thread = threading.local()


@contextmanager
def queued_for_cpu() -> Iterator[None]:
    _take()
    try:
        yield
    finally:
        _give_up()


@contextmanager
def releasing_cpu() -> Iterator[None]:
    """Let others have the turn during a wait. Outside a turn, this does nothing."""
    had_it = _give_up()
    try:
        yield
    finally:
        if had_it:
            _take()


def _take() -> None:
    _thread.has_turn = _turn.acquire(timeout=_PATIENCE_SECONDS)


def _give_up() -> bool:
    had_it: bool = vars(_thread).pop("has_turn", False)
    if had_it:
        _turn.release()
    return had_it
