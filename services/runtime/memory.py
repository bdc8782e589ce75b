"""When memory is collected, and when it is given back to the system."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For work whose objects last as long as the process, such as imports and catalogues.

    Searching them for garbage, as they load and again at exit, is a quarter of a command's time.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def release_freed_memory() -> None:
    """glibc keeps what is freed between blocks still in use: tens of megabytes after a start."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
