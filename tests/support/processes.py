"""Finds and starts real programs. Starting them is shared with the benchmarks."""

import os
import shutil

import pytest

from benchmarks.processes import PAYAN, free_port, payan_server, running, starting_payan, wait_until

__all__ = [
    "PAYAN",
    "WITHOUT_TORCH",
    "free_port",
    "payan_server",
    "require_program",
    "running",
    "starting_payan",
    "wait_until",
]

_HIDE_TORCH = "import sys; sys.modules.update(torch=None, sentence_transformers=None)"
WITHOUT_TORCH = [*PAYAN[:-1], f"{_HIDE_TORCH}; {PAYAN[-1]}"]
"""The command, as on a computer for which torch has no wheel."""


def require_program(*names):
    """The first of these on PATH. With none, skip on a user's machine and fail in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
