"""Finds and starts real programs. Starting them is shared with the benchmarks."""

import os
import shutil

import pytest

from benchmarks.processes import PAYAN, free_port, payan_server, running, wait_until

__all__ = ["PAYAN", "free_port", "payan_server", "require_program", "running", "wait_until"]


def require_program(*names):
    """The first of these on PATH. With none, skip on a user's machine and fail in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
