"""Lets screens link to each other without importing each other."""

from collections.abc import Iterable

import streamlit as st

FINDER = ""
GUIDE = "guide"
COMPARE = "compare"
WALLET = "wallet"
CATALOGUE = "catalogue"
CHAT = "chat"
ADVISOR = "advisor"
MONITOR = "monitor"
ALERTS = "alerts"
TRACE = "trace"
SIGN_IN = "sign-in"


def register(pages: Iterable[st.Page]) -> None:
    st.session_state["pages"] = {page.url_path: page for page in pages}


def page_at(url_path: str) -> st.Page:
    page: st.Page = st.session_state["pages"][url_path]
    return page
