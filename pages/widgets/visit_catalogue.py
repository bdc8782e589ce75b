"""A catalogue that one visitor is trying. It lives in their session and nowhere else."""

from collections.abc import Sequence

import streamlit as st

from agents.catalogue.catalogue import Catalogue
from agents.catalogue.record import Record
from agents.hub import shared_hub
from pages.widgets.language import t
from services.tables import RowFault
from vectorstore.embedder import Progress
from vectorstore.store import KnownVectors

_KEY = "visit_catalogue"
_VECTORS = "visit_vectors"


def visit_catalogue() -> Catalogue | None:
    catalogue: Catalogue | None = st.session_state.get(_KEY)
    return catalogue


def catalogue_in_use(*, demo: bool) -> Catalogue:
    return visit_catalogue() or shared_hub().finder.catalogues.catalogue(demo=demo)


def try_catalogue(
    records: Sequence[Record], faults: Sequence[RowFault], progress: Progress
) -> None:
    """Index the records now and in memory: the loader's store would write them to disk."""
    known = st.session_state.setdefault(_VECTORS, KnownVectors(shared_hub().finder.embedder))
    catalogue = Catalogue("custom", records, lambda texts: known.index(texts, progress), faults)
    len(catalogue.index)
    st.session_state[_KEY] = catalogue


def visit_catalogue_notice() -> None:
    if catalogue := visit_catalogue():
        with st.container(border=True):
            count = len(catalogue.records)
            st.write(t("Your catalogue is in use for this visit. Records: {count}.", count=count))
            st.button(t("Stop using it"), on_click=lambda: st.session_state.pop(_KEY, None))
