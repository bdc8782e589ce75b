"""“Remember on this device”: the switch, and what it has achieved."""

import streamlit as st

from agents.wallet.browser_copy import BrowserCopy, Status
from agents.wallet.wallet_file import Reading
from pages.screens.wallet import confirm, messages
from pages.screens.wallet.widget_keys import key_for
from pages.widgets import wallet_store
from pages.widgets.browser_storage import browser_copy, catch_up, connect
from pages.widgets.language import shown, t
from pages.widgets.markup import html, plain
from services.errors import PayanError
from services.language import _

_REPLACE = "wallet_replace"

_SAID = {
    Status.OFF: _("Not remembered. This wallet is gone once you close or reload this tab."),
    Status.REMOVED_ELSEWHERE: _(
        "This wallet was removed from the browser, perhaps in another tab. "
        "It stays here only until you close or reload this tab."
    ),
    Status.REMOVING: _("Removing it from this browser…"),
    Status.SAVING: _("Saving…"),
    Status.REMEMBERED: _("Remembered in this browser only. Anyone who uses it can see your cards."),
    Status.BLOCKED: _(
        "Not remembered: this browser does not let Payan save anything. "
        "Export your wallet to keep it."
    ),
    Status.FULL: _(
        "Your latest changes are not remembered: this browser's storage is full. "
        "Export your wallet to keep them."
    ),
}


@st.fragment
def show() -> None:
    """A fragment, so that the browser's word that it has saved does not run the tabs again."""
    if catch_up():
        st.rerun()
    copy = browser_copy()
    with st.container(key="wallet_remembering", gap="xsmall"):
        connect()
        if wallet_store.is_example():
            return
        if copy.fault:
            _unreadable(copy, copy.fault)
        elif wallet_store.own().cards or copy.wanted:
            _switch(copy)
        if copy.no_room:
            st.warning(plain(messages.no_room(copy.no_room)))


def _switch(copy: BrowserCopy) -> None:
    key = key_for("remember", copy.wanted)
    st.toggle(t("Remember on this device"), copy.wanted, key=key, on_change=_flip, args=(key,))
    status = copy.status(wallet_store.own())
    html("wallet_status", status=status.name.lower(), said=_SAID[status])


def _flip(key: str) -> None:
    if st.session_state[key]:
        browser_copy().remember()
    else:
        browser_copy().forget()


def _unreadable(copy: BrowserCopy, fault: PayanError | Reading) -> None:
    if isinstance(fault, Reading):
        said = [t("Part of the wallet remembered in this browser could not be opened.")]
        said += messages.unread_parts(fault)
        said += [messages.no_room(fault.no_room)] if fault.no_room else []
    else:
        said = [t("The wallet remembered in this browser could not be opened."), shown(fault.text)]
    said.append(t("We have left it as it is, so changes here are not being remembered."))
    st.warning(plain(" ".join(said)))
    stored = (copy.report and copy.report.text) or ""
    with st.container(horizontal=True):
        st.download_button(
            t("Download that copy"),
            lambda: stored.encode(errors="replace"),
            "payan-wallet-unread.json",
            "application/json",
            on_click="ignore",
        )
        confirm.ask_button(t("Replace it"), key=_REPLACE)
    question = t("Remember the wallet shown here instead? What could not be opened will be lost.")
    confirm.confirmation(question, t("Yes, replace it"), copy.replace, key=_REPLACE)
