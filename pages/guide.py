"""For cardholders: upload the bank's own guide, see what it covers and ask it questions."""

from collections.abc import Iterable

import streamlit as st

from agents.document_qa.document import Document
from agents.document_qa.report import NOT_SAID, NOT_UNDERSTOOD
from agents.hub import shared_hub
from pages.screens.guide.visit import GuideVisit, Opening, open_sample
from pages.widgets import links
from pages.widgets.background import rerun_when_done
from pages.widgets.language import language, shown, t
from pages.widgets.markup import html, plain, title
from pages.widgets.scenario_link import start_scenario
from pages.widgets.steps import agent_label
from services import bounds
from services.errors import PayanError
from services.language import _
from services.text.topics import all_topics
from vectorstore.documents import SUFFIXES
from vectorstore.models.errors import TorchMissingError
from vectorstore.models.torch_model import has_torch

_STATE = "guide"
_UPLOADS = "guide_uploads"
_STEP_LABELS = {"document": _("Opened your guide")}
_DROPPED = _("Your guide was closed to make room on the server. Please upload it again.")


def show() -> None:
    title(
        t("Ask your card's guide"),
        t("Answers in your bank's own words, with the page they are on."),
    )
    if not has_torch():
        st.warning(plain(TorchMissingError.text))
    start_scenario(links.GUIDE, _take_sample)
    # The container keeps what follows in its place, so that nothing stale shows during a read.
    with st.container():
        match st.session_state.get(_STATE):
            case Opening() as opening:
                _wait_for(opening)
            case GuideVisit() as visit:
                _show_guide(visit)
            case error:
                _offer_upload(error)
    html("disclaimers", disclaimers=shared_hub().guides.disclaimers)


def _offer_upload(error: PayanError | None) -> None:
    if error:
        st.error(plain(error.text))
    # A new key empties the uploader for the next file.
    key = f"guide_file_{st.session_state.setdefault(_UPLOADS, 0)}"
    size = bounds.GUIDE_BYTES // bounds.MB
    file = st.file_uploader(
        t("Your card's Guide to Benefits, or its terms"), SUFFIXES, key=key, max_upload_size=size
    )
    html("guide_empty", size=size, pages=bounds.GUIDE_PAGES)
    if file:
        st.session_state[_UPLOADS] += 1
        st.session_state[_STATE] = Opening(file)
        st.rerun()
    if st.button(t("Try a fictional guide")):
        _take_sample()
        st.rerun()


def _take_sample(questions: Iterable[str] = ()) -> None:
    if isinstance(earlier := st.session_state.get(_STATE), GuideVisit):
        _remove(earlier)
    with st.spinner(t("Reading your guide…")):
        st.session_state[_STATE] = open_sample(questions)


def _wait_for(opening: Opening) -> None:
    # Not a timed fragment: Streamlit collects garbage after every run, which starves the reading.
    bar = st.empty()
    while (result := opening.work.result(patience=0.3)) is None:
        bar.progress(opening.share, t("Reading your guide…"))
    st.session_state[_STATE] = result
    st.rerun()


def _show_guide(visit: GuideVisit) -> None:
    guide = shared_hub().guides.open_documents.get(visit.ticket)
    if guide is None:
        st.session_state[_STATE] = PayanError(_DROPPED)
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        html("guide_file", name=visit.name, guide=guide)
        st.button(t("Remove this guide"), on_click=_remove, args=(visit,))
    if has_torch():
        _question_form(visit, guide)
    with st.container():
        _show_answers(visit)
    labels = {topic.id: topic.labels[language()] for topic in all_topics().values()}
    html("guide_coverage", coverage=visit.coverage, labels=labels)


def _remove(visit: GuideVisit) -> None:
    visit.close()
    st.session_state.pop(_STATE, None)


def _question_form(visit: GuideVisit, guide: Document) -> None:
    with st.form("guide_question", clear_on_submit=True):
        question = st.text_input(
            t("Your question"),
            placeholder=t("How many free lounge visits do I get?"),
            max_chars=bounds.QUESTION_CHARS,
            autocomplete="off",
        )
        if st.form_submit_button(t("Ask"), type="primary"):
            with st.spinner(t("Searching your guide…")):
                error = visit.ask(guide, question)
            if error:
                st.error(plain(error.text))


def _show_answers(visit: GuideVisit) -> None:
    visit.take_rewording()
    if not visit.reports:
        return
    newest, *earlier = [report.answers[0] for report in visit.reports]
    declines = {"not_said": NOT_SAID, "not_understood": NOT_UNDERSTOOD}
    html("guide_answers", answers=[newest], newest=True, **declines)
    rerun_when_done(visit.late, t("A language model is rewording this. The facts will stay."))
    with st.expander(t("How this answer was made")):
        html("step_summary", steps=visit.reports[0].trace, label=_step_label)
    if earlier:
        with st.expander(t("Earlier questions")):
            html("guide_answers", answers=earlier, newest=False, **declines)


def _step_label(agent: str) -> str:
    return shown(_STEP_LABELS[agent]) if agent in _STEP_LABELS else agent_label(agent)
