"""A real Ollama with a model small enough to import and run in seconds."""

from contextlib import contextmanager

from benchmarks.ollama import TINY, ollama_server
from tests.support.processes import require_program


@contextmanager
def real_ollama():
    """Yields the settings that point Payan at it."""
    require_program("ollama")
    with ollama_server(TINY) as server:
        yield {"llm": "auto", "model": TINY.name, "ollama_host": server.url, "llm_deadline": 300}
