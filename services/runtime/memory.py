"""Gives memory that a large job has finished with back to the system."""

import ctypes
import platform


def release_freed_memory() -> None:
    """glibc keeps what is freed between blocks still in use: tens of megabytes after a start."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
