"""Work that goes on after a page has been drawn, for as long as someone is looking."""

import time
from collections.abc import Callable
from concurrent.futures import wait
from typing import Generic, TypeVar

import streamlit as st

from services.llm import Awaited
from services.runtime.threads import in_background

Value = TypeVar("Value")

_UNWATCHED_SECONDS = 10
"""A watching page asks every second, but far less often while a model has all the cores."""


class Background(Generic[Value]):
    def __init__(self, work: Callable[[Awaited], Value]) -> None:
        self._watched_until = time.monotonic() + _UNWATCHED_SECONDS
        self._future = in_background(lambda: work(self._is_watched))

    def result(self, patience: float = 0) -> Value | None:
        """The value if the work has finished. Asking also shows that someone still waits."""
        self._watched_until = time.monotonic() + _UNWATCHED_SECONDS
        return self._future.result() if wait([self._future], patience).done else None

    def drop(self) -> None:
        self._watched_until = 0

    def _is_watched(self) -> bool:
        return time.monotonic() < self._watched_until


def rerun_when_done(work: Background[Value] | None, message: str) -> None:
    """Keeps its place when there is no work. An expander below it would close if it moved."""
    if work:
        _watch(work, message)
    else:
        st.empty()


@st.fragment(run_every=1)
def _watch(work: Background[Value], message: str) -> None:
    if work.result() is not None:
        st.rerun()
    st.caption(message)
