"""For cardholders: upload the bank's own guide, ask it questions, and make a card of it."""

from collections.abc import Iterable, Mapping

import streamlit as st

from agents.document_qa.document import Document
from agents.hub import shared_hub
from pages.screens.guide import asking, my_card, uploading
from pages.screens.guide.opening import Locked, Opening, Refused, open_sample
from pages.screens.guide.uploading import STATE
from pages.screens.guide.visit import GuideVisit
from pages.widgets import links
from pages.widgets.language import t
from pages.widgets.markup import html, plain, title
from pages.widgets.scenario_link import start_scenario
from services.language import _
from vectorstore.models.errors import TorchMissingError
from vectorstore.models.torch_model import has_torch

_TABS = "guide_tabs"
_DROPPED = _("Your guide was closed to make room on the server. Please upload it again.")


def show() -> None:
    title(
        t("Ask your card's guide"),
        t("Answers in your bank's own words, with the page they are on."),
    )
    if not has_torch():
        st.warning(plain(TorchMissingError.text))
    start_scenario(links.GUIDE, _take_sample)
    # What follows is drawn first, so that nothing waits for a read or for a page's picture.
    body = st.container()
    html("disclaimers", disclaimers=shared_hub().guides.disclaimers)
    with body:
        match st.session_state.get(STATE):
            case Opening() as opening:
                uploading.wait_for(opening)
            case Locked() as locked:
                uploading.ask_password(locked)
            case GuideVisit() as visit:
                _show_guide(visit)
            case refused:
                uploading.offer_upload(refused)
                if st.button(t("Try a fictional guide")):
                    _take_sample()
                    st.rerun()


def _take_sample(questions: Iterable[str] = ()) -> None:
    if isinstance(earlier := st.session_state.get(STATE), GuideVisit):
        _remove(earlier)
    with st.spinner(t("Reading your guide…")):
        st.session_state[STATE] = open_sample(questions)


def _show_guide(visit: GuideVisit) -> None:
    guide = shared_hub().guides.open_documents.get(visit.ticket)
    if guide is None:
        st.session_state[STATE] = Refused(visit.name, _DROPPED)
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        html("guide_file", name=visit.name, guide=guide)
        st.button(t("Remove this guide"), on_click=_remove, args=(visit,))
    _tabs(visit, guide)


def _remove(visit: GuideVisit) -> None:
    visit.close()
    st.session_state.pop(STATE, None)


def _tabs(visit: GuideVisit, guide: Document) -> None:
    """Only the open one runs. Streamlit knows a tab by its label, which the language changes."""
    labels = [t("Ask the guide") if has_torch() else t("What it covers"), t("Make it my card")]
    st.session_state[_TABS] = labels[visit.open_tab]
    places = {label: place for place, label in enumerate(labels)}
    panels = st.tabs(labels, key=_TABS, on_change=_switch, args=(visit, places))
    with panels[visit.open_tab]:
        (asking.show, my_card.show)[visit.open_tab](visit, guide)


def _switch(visit: GuideVisit, places: Mapping[str, int]) -> None:
    visit.open_tab = places.get(st.session_state[_TABS], visit.open_tab)
