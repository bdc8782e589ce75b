"""Shows progress while the models and indexes load, or why they cannot."""

import streamlit as st

from agents.hub import Hub, shared_hub
from pages.widgets.language import shown, t
from pages.widgets.markup import plain
from services.language import _
from vectorstore.models import ModelUnavailableError
from vectorstore.models.files import current_download

_MEANWHILE = _("Meanwhile, you can look up a card, compare cards and use the wallet.")


def show_readiness() -> None:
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
    failure = hub.warming.failures.get("benefits")
    if download := current_download():
        message = t(
            "Downloading a search model, which happens once: {percent}% of {size} MB.",
            percent=download.percent,
            size=download.megabytes,
        )
        st.progress(download.percent, message)
        if download.stalled:
            st.warning(t("The download is not moving. Check the internet connection."))
        st.caption(shown(_MEANWHILE))
    elif failure:
        st.error(plain(failure.text))
        if isinstance(failure, ModelUnavailableError):
            st.caption(shown(_MEANWHILE))
    elif _settled(hub):
        st.rerun()
    else:
        done = 0.15 + 0.8 * hub.finder.catalogues.progress
        st.progress(done, t("Getting ready. The first answer may take a little longer."))
