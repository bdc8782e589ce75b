"""For analysts: import a file of transactions, and watch the agents go through it."""

import streamlit as st

from agents.hub import shared_hub
from pages.widgets import links
from pages.widgets.caller import current_caller
from pages.widgets.markup import html, title
from pages.widgets.scenario_link import start_scenario


def show() -> None:
    # These bring in the database and Arrow, which the first page must not wait for.
    from pages.screens.sentinel.analysis import analysis, earlier_runs
    from pages.screens.sentinel.upload import take_sample, upload

    title(
        "Monitor transactions",
        "Import a file of payments. Related suspicious ones become one alert, with citations.",
    )
    sentinel, caller = shared_hub().sentinel, current_caller()
    start_scenario(links.MONITOR, lambda: take_sample(sentinel.transactions, caller))
    with st.container():
        html("heading", heading="1. Import")
        job_id = upload(sentinel.transactions, caller)
    with st.container():
        html("heading", heading="2. Analyse")
        html("sentinel_lists", lists=sentinel.screener.lists)
        analysis(sentinel, caller, job_id)
    earlier_runs(sentinel, caller)
