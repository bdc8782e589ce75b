"""How much memory a server has needed."""

import re
from pathlib import Path

import psutil

from benchmarks.processes import Server


def resident_bytes(server: Server) -> int:
    return int(psutil.Process(server.process.pid).memory_info().rss)


def resident_memory(server: Server) -> str:
    """With its worker processes."""
    workers = psutil.Process(server.process.pid).children(recursive=True)
    size = resident_bytes(server) + sum(worker.memory_info().rss for worker in workers)
    return f"{size / 1e6:.0f} MB"


def peak_memory(server: Server) -> str:
    """Its highest resident size so far. Only Linux keeps that; elsewhere, its present size."""
    status = Path(f"/proc/{server.process.pid}/status")
    if status.exists() and (peak := re.search(r"VmHWM:\s*(\d+) kB", status.read_text())):
        size = int(peak[1]) * 1024
    else:
        size = resident_bytes(server)
    return f"{size / 1e6:.0f} MB"
