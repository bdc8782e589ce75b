"""For testers: what each agent was given, what it decided and how long it took."""

import streamlit as st

from pages.widgets import links
from pages.widgets.language import relabelled, set_language, shown, t
from pages.widgets.markup import title
from pages.widgets.scenario_list import SCENARIOS
from pages.widgets.search import Search, await_rewording, current_search, run_search
from pages.widgets.steps import graph_picture, step_detail

_PENDING = "pending_trace"
_SCENARIOS = SCENARIOS[links.FINDER]


def show() -> None:
    title(t("Trace"), t("The steps behind your latest search, or behind a scenario."))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slug = st.selectbox(
            t("Scenario"),
            list(_SCENARIOS),
            format_func=lambda s: shown(_SCENARIOS[s].title),
            key=relabelled("trace_scenario"),
        )
        st.button(t("Run"), type="primary", on_click=_queue, args=(slug,))

    if request := st.session_state.pop(_PENDING, None):
        live = st.empty()
        with live.container():
            run_search(request, on_step=step_detail)
        live.empty()
    if search := current_search():
        _show_trace(search)
    else:
        st.info(t("Nothing has run yet. Run a scenario, or search for a card first."))


def _queue(slug: str) -> None:
    set_language(_SCENARIOS[slug].language)
    st.session_state[_PENDING] = _SCENARIOS[slug].inputs


def _show_trace(search: Search) -> None:
    from agents.benefits.graph import benefits_graph  # LangGraph is slow to import.

    answer = search.answer
    edges = [(edge.source, edge.target) for edge in benefits_graph().get_graph().edges]
    graph_picture(edges, answer.trace)
    total = sum(step.duration_ms for step in answer.trace)
    st.caption(f"`{answer.error_code or answer.status}` · {total:.1f} ms")
    await_rewording(search)
    for step in answer.trace:
        step_detail(step)
    st.download_button(
        t("Download as JSON"),
        answer.model_dump_json(indent=2),
        "payan-trace.json",
        "application/json",
        on_click="ignore",
    )
