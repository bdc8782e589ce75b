"""Keeps a long job in one thread from holding up the short requests in the others."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL_SECONDS = sys.getswitchinterval()
_SHORT_SECONDS = 0.0005

_lock = threading.Lock()
_running = 0


@contextmanager
def giving_way() -> Iterator[None]:
    """Have threads take shorter turns at the interpreter for as long as the job lasts.

    An answer lets go of the GIL at every operation of the model, hundreds of times, and each time
    waits out a busy thread's whole turn. Short turns cost throughput, so they are not the rule.
    """
    _count(+1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _running
    with _lock:
        _running += change
        sys.setswitchinterval(_SHORT_SECONDS if _running else _USUAL_SECONDS)
