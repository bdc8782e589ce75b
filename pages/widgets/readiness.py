"""Shows progress while the models and indexes load."""

import streamlit as st

from agents.hub import Hub, shared_hub
from pages.widgets.language import t
from pages.widgets.markup import plain


def readiness() -> None:
    # The container keeps what follows in its place when the bar goes, and so keeps its focus.
    with st.container(key="readiness"):
        if not _settled(shared_hub()):
            _progress()


def _settled(hub: Hub) -> bool:
    """An area other than the finder reports its own failure, on its own page."""
    return hub.warming.finished and "benefits" not in hub.warming.failures


@st.fragment(run_every=1)
def _progress() -> None:
    hub = shared_hub()
    if failure := hub.warming.failures.get("benefits"):
        st.error(plain(failure.text))
    elif _settled(hub):
        st.rerun()
    else:
        done = 0.15 + 0.8 * hub.finder.library.progress
        st.progress(done, t("Getting ready. The first answer may take a little longer."))
