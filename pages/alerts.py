"""For analysts: the queue of alerts, or the one alert that the address names."""

import streamlit as st

from agents.hub import shared_hub
from pages.widgets import links
from pages.widgets.markup import plain, scroll_to
from services.errors import PayanError

_OPEN = "open_alert"


def show() -> None:
    # These bring in the database and Arrow, which the first page must not wait for.
    from pages.widgets.sentinel.alert import show_alert
    from pages.widgets.sentinel.queue import show_queue

    alert_id = st.query_params.get("alert")
    if alert_id:
        st.page_link(links.page_at(links.ALERTS), label="← All alerts")
    try:
        sentinel = shared_hub().sentinel
        if alert_id:
            show_alert(sentinel, alert_id)
        else:
            show_queue(sentinel)
    except PayanError as error:
        st.error(plain(error.text))
    # The queue and an alert are one page, so the browser would keep its place in the queue.
    if alert_id and alert_id != st.session_state.get(_OPEN):
        scroll_to("[data-testid=stMainBlockContainer]")
    st.session_state[_OPEN] = alert_id
