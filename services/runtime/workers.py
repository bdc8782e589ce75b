"""Starts one of Payan's modules as a process that is spoken to through pipes."""

import os
import subprocess
import sys
from pathlib import Path

_IMPORT_ROOT = Path(__file__).resolve().parents[2]


def start_worker(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Not multiprocessing, which would import the server's `__main__` again."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(_IMPORT_ROOT), *sys.path])},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A library's warnings can quote what it was given.
        stderr=subprocess.DEVNULL,
    )
