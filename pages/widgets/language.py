"""The visitor's language."""

import streamlit as st

from services.language import Language, Text, show

_KEY = "language"
_WIDGET = "language_picker"


def language() -> Language:
    """As chosen during this visit, or else as the address's `lang` says."""
    if _KEY not in st.session_state:
        st.session_state[_KEY] = Language.or_english(st.query_params.get("lang"))
    return Language(st.session_state[_KEY])


def set_language(chosen: Language) -> None:
    """Takes effect in the picker from the next run."""
    st.session_state[_KEY] = chosen


def t(template: str, /, **values: object) -> str:
    """Translate into the visitor's language. Babel extracts calls by this name."""
    return Text(template, values).render(language())


def shown(value: object) -> str:
    """A text, date or list in the visitor's language."""
    return show(value, language())


def language_picker() -> None:
    st.session_state[_WIDGET] = language()
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.segmented_control(
            "Language / மொழி / भाषा",
            list(Language),
            format_func=lambda option: option.own_name,
            key=_WIDGET,
            required=True,
            on_change=lambda: set_language(st.session_state[_WIDGET]),
            label_visibility="collapsed",
        )
