"""Payan's one server: the pages and the HTTP API on one port. Run `streamlit run app.py`."""

import streamlit as st

from agents.hub import shared_hub
from api import server
from pages.navigation import show_crash, show_current_page


def main() -> None:
    show_current_page()


hub = shared_hub()
hub.gate.listen_on(st.get_option("server.address"))
app = st.App(
    main,
    routes=server.routes(hub),
    middleware=server.middleware(hub),
    lifespan=server.lifespan(hub),
    on_script_error=show_crash,
)
