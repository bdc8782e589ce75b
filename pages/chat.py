"""For anyone curious: a banking assistant over a sandbox bank with pretend money."""

import streamlit as st

from agents.hub import shared_hub
from pages.screens.chat import controls, history, list_buttons
from pages.screens.chat.visit import Message, current_visit
from pages.widgets import links
from pages.widgets.language import t
from pages.widgets.markup import plain, title
from pages.widgets.own_cards import own_cards
from pages.widgets.scenario_link import start_scenario
from pages.widgets.scrolling import scroll_to
from services import bounds
from services.errors import PayanError


def show() -> None:
    start_scenario(links.CHAT, lambda message: current_visit().queue(message))
    visit = current_visit()
    title(t("Assistant"))
    with st.bottom:
        controls.toolbar(visit)
        typed = st.chat_input(
            t("Type a message"), key="chat_message", max_chars=bounds.CHAT_MESSAGE_CHARS
        )
        # Conversations are saved on the server, where a visitor's own cards never go.
        if own_cards():
            st.caption(t("The assistant uses only Payan's facts, not those from your documents."))
    try:
        with st.spinner(t("Opening the sandbox bank…")):
            assistant = shared_hub().assistant
            exchanges = visit.exchanges()
    except PayanError as error:
        st.error(plain(error.text))
        return
    controls.notice(visit, remote_model=assistant.remote_model)

    message = visit.take_queued() or Message((typed or "").strip())
    history.show_history(visit, exchanges)
    if message.text:
        with st.spinner(t("Working on it…")):
            visit.send(message)
        st.rerun()
    if not exchanges:
        controls.starters(visit)
    if visit.failure:
        with st.container(key="chat_failure"):
            st.error(plain(visit.failure))
    list_buttons.steady(visit)
    if visit.needs_scroll:
        scroll_to(".st-key-chat_failure" if visit.failure else ".exchange.newest")
        visit.needs_scroll = False
