"""Turns off the library defaults that would send data off this machine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import langsmith

_granted: ContextVar[bool] = ContextVar("tracing_granted", default=False)


def stay_local() -> None:
    """Call before any graph runs. Streamlit's own are in its config.toml."""
    # LANGSMITH_TRACING=false is not enough: LANGCHAIN_TRACING_V2=true would still upload state.
    langsmith.configure(enabled=False)


def silence_model_libraries() -> None:
    """Call before they are imported, which is when each reads its setting."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # ONNX Runtime would otherwise save an id for this machine, and report to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@contextmanager
def tracing(enabled: bool) -> Iterator[None]:
    """Whether the graph run inside goes to LangSmith. Graphs that its nodes run never do."""
    token = _granted.set(enabled)
    try:
        with langsmith.tracing_context(enabled=enabled):
            yield
    finally:
        _granted.reset(token)


@contextmanager
def own_run() -> Iterator[None]:
    """Cut a run off from the graph that started it, and trace it only if `tracing` asked."""
    from langchain_core.runnables.config import var_child_runnable_config

    stay_local()
    # A node hands its tracer and its checkpointer to whatever it runs, through this variable.
    nested = var_child_runnable_config.get() is not None
    token = var_child_runnable_config.set(None)
    try:
        with langsmith.tracing_context(enabled=_granted.get() and not nested, parent=False):
            yield
    finally:
        var_child_runnable_config.reset(token)
