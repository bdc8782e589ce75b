"""The visitor's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import streamlit as st

from services.language import Language, Text, show

_KEY = "language"
_WIDGET = "language_picker"
_DRAWN_IN = "language_of_lists"
LANGUAGE_PARAMETER = "lang"

_instead: ContextVar[Language | None] = ContextVar("language_instead", default=None)


def language() -> Language:
    """As chosen during this visit, or else as the address's `lang` says."""
    if instead := _instead.get():
        return instead
    if _KEY not in st.session_state:
        st.session_state[_KEY] = Language.or_english(st.query_params.get(LANGUAGE_PARAMETER))
    return Language(st.session_state[_KEY])


@contextmanager
def drawn_in(other: Language) -> Iterator[None]:
    """For a part of the page whose language is not the visitor's choice."""
    token = _instead.set(other)
    try:
        yield
    finally:
        _instead.reset(token)


def set_language(chosen: Language) -> None:
    """Takes effect in the picker from the next run."""
    st.session_state[_KEY] = chosen


def t(template: str, /, **values: object) -> str:
    """Translate into the visitor's language. Babel extracts calls by this name."""
    return Text(template, values).render(language())


def shown(value: object) -> str:
    """A text, date or list in the visitor's language."""
    return show(value, language())


def relabelled(key: str) -> str:
    """The key for a list whose options are translated, or a panel whose label is.

    Streamlit knows a choice or a panel by its label. Unless the value is set again in the new
    language, it is lost.
    """
    languages = st.session_state.setdefault(_DRAWN_IN, {})
    if languages.get(key, language()) != language() and key in st.session_state:
        st.session_state[key] = st.session_state[key]
    languages[key] = language()
    return key


def language_picker() -> None:
    st.session_state[_WIDGET] = language()
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.segmented_control(
            "Language / மொழி / भाषा",
            list(Language),
            format_func=lambda option: option.own_name,
            key=_WIDGET,
            required=True,
            on_change=_pick,
            label_visibility="collapsed",
            wrap=True,  # Or else the browser lays the page out again at every run, to measure it.
        )


def _pick() -> None:
    """The address keeps the choice through a reload."""
    set_language(st.session_state[_WIDGET])
    st.query_params[LANGUAGE_PARAMETER] = language().value
