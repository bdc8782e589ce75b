"""Shows progress while the models and indexes load."""

import streamlit as st

from agents.hub import shared_hub
from pages.widgets.language import t
from pages.widgets.markup import plain


def readiness() -> None:
    # The container keeps what follows in its place when the bar goes, and so keeps its focus.
    with st.container(key="readiness"):
        if not shared_hub().ready.is_set():
            _progress()


@st.fragment(run_every=1)
def _progress() -> None:
    hub = shared_hub()
    if hub.failure:
        st.error(plain(hub.failure.text))
    elif hub.ready.is_set():
        st.rerun()
    else:
        done = 0.15 + 0.8 * hub.finder.library.progress
        st.progress(done, t("Getting ready. You can fill in the form meanwhile."))
