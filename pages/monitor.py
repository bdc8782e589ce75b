"""For analysts: import a file of transactions, and watch the agents go through it."""

import streamlit as st

from agents.hub import shared_hub
from pages.widgets.markup import html, plain
from services.errors import PayanError


def show() -> None:
    # These bring in the database and Arrow, which the first page must not wait for.
    from pages.widgets.sentinel.analysis import analysis, earlier_runs
    from pages.widgets.sentinel.upload import upload

    st.title("Monitor transactions")
    st.write("Import a file of payments. Related suspicious ones become one alert, with citations.")
    try:
        sentinel = shared_hub().sentinel
        with st.container():
            html("heading", heading="1. Import")
            job_id = upload(sentinel.transactions)
        with st.container():
            html("heading", heading="2. Analyse")
            html("sentinel_lists", lists=sentinel.screener.lists)
            analysis(sentinel, job_id)
        earlier_runs(sentinel)
    except PayanError as error:
        st.error(plain(error.text))
