"""What the page shows until a guide is open: the uploader, a password field, or the progress."""

from dataclasses import replace

import streamlit as st

from agents.document_qa.document import Upload
from pages.screens.guide.opening import Locked, Opening, Refused
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from pages.widgets.uploads import take_bytes
from services import bounds
from vectorstore.document_errors import WrongPasswordError
from vectorstore.documents import SUFFIXES

STATE = "guide"
_ATTEMPTS = "guide_attempts"


def offer_upload(refused: Refused | None) -> None:
    key = _field_key("file")
    with st.container(key="guide_upload"):
        # The uploader's state is gone once the visitor has been to another page.
        if refused and (not refused.seen or key in st.session_state):
            st.error(f"**{plain(refused.name)}**: {plain(refused.reason)}")
            refused.seen = True
        else:
            st.session_state.pop(STATE, None)
            st.empty()
        size = bounds.GUIDE_BYTES // bounds.MB
        label = t("Your card's Guide to Benefits, or its terms")
        file = st.file_uploader(label, SUFFIXES, key=key, max_upload_size=size)
    html("guide_empty", size=size, pages=bounds.GUIDE_PAGES)
    if file:
        _start(Upload(file.name, take_bytes(file)))
        st.rerun()


def ask_password(locked: Locked) -> None:
    key = _field_key("password")
    with st.form(f"{key}_form"):
        html("guide_locked", name=locked.name)
        if locked.wrong_password:
            st.error(plain(WrongPasswordError.text))
        # Browsers ignore "off" on a password, and would fill in one that they saved for this site.
        st.text_input(
            t("The PDF's password"),
            key=key,
            type="password",
            max_chars=bounds.NAME_CHARS,
            autocomplete="one-time-code",
        )
        with st.container(horizontal=True):
            st.form_submit_button(t("Open it"), type="primary", on_click=_unlock, args=(key,))
            st.form_submit_button(t("Choose another file"), on_click=_give_up, args=(key,))


def wait_for(opening: Opening) -> None:
    # Not a timed fragment: Streamlit collects garbage after every run, which starves the reading.
    bar = st.progress(0.0, t("Reading your guide…"))
    while (result := opening.work.result(patience=0.3)) is None:
        bar.progress(opening.share, t("Reading your guide…"))
    st.session_state[STATE] = result
    st.rerun()


def _field_key(name: str) -> str:
    """A new one after each attempt, which empties the field in the browser too."""
    return f"guide_{name}_{st.session_state.setdefault(_ATTEMPTS, 0)}"


def _start(upload: Upload) -> None:
    st.session_state[_ATTEMPTS] += 1
    st.session_state[STATE] = Opening(upload)


def _unlock(key: str) -> None:
    password = st.session_state.pop(key, "")
    if password and isinstance(locked := st.session_state.get(STATE), Locked):
        _start(replace(locked.upload, password=password))


def _give_up(key: str) -> None:
    st.session_state.pop(key, None)
    st.session_state[_ATTEMPTS] += 1
    st.session_state.pop(STATE, None)
