"""Keeps the visit's wallet in step with the copy in the browser's storage."""

from dataclasses import asdict
from pathlib import Path

import streamlit as st

from agents.wallet.browser_copy import BrowserCopy, Report
from pages.widgets import wallet_store
from services import bounds

_COPY = "wallet_browser_copy"
_STORAGE = "wallet_storage"
_AWAITED = "wallet_storage_awaited"

_storage = st.components.v2.component(
    "payan_wallet_storage",
    js=Path(__file__).with_name("browser_storage.js").read_text(encoding="utf-8"),
)


def browser_copy() -> BrowserCopy:
    copy: BrowserCopy = st.session_state.setdefault(_COPY, BrowserCopy())
    return copy


def catch_up() -> bool:
    """Take in what the browser last reported. Whether the page should now run again."""
    reported = st.session_state.get(_STORAGE, {}).get("report")
    if not reported or (report := Report.model_validate(reported)) == browser_copy().report:
        return False
    before = wallet_store.own()
    wallet_store.set_own(browser_copy().receive(report, before))
    return st.session_state.pop(_AWAITED, False) or wallet_store.own() != before


def await_browser() -> bool:
    """Whether the browser has yet to say what it remembers. If so, the page runs when it has."""
    st.session_state[_AWAITED] = silent = browser_copy().report is None
    return silent


def connect(*, only_for_own_cards: bool = False) -> None:
    """Give the browser what it should save. It draws nothing."""
    copy = browser_copy()
    write = copy.next_write(wallet_store.own())
    orders = {
        "write": write and asdict(write),
        "received": copy.report and copy.report.model_dump(),
        "longest": bounds.WALLET_FILE_BYTES,
        "onlyForOwnCards": only_for_own_cards,
    }
    _storage(key=_STORAGE, data=orders, on_report_change=lambda: None)


@st.fragment
def follow_own_cards() -> None:
    """For the pages that use only the wallet's own cards. With none, the browser stays silent."""
    if catch_up():
        st.rerun()
    needed = browser_copy().report or wallet_store.own().own_cards or st.session_state.get(_AWAITED)
    connect(only_for_own_cards=not needed)
