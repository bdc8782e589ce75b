"""Keys for widgets that show a value of the wallet, which can change under the page."""

from uuid import uuid4

import streamlit as st

from pages.widgets.language import language

_KEYS = "wallet_widget_keys"


def key_for(name: str, value: object) -> str:
    """The widget's key, which is a new one whenever the widget holds anything but `value`.

    Give the widget `value` as its default. Setting the old widget's state instead would let a
    browser that missed the update send the old value back, as if it had just been chosen.
    """
    keys: dict[tuple[str, str], str] = st.session_state.setdefault(_KEYS, {})
    # The browser knows a choice by its label, so each language has widgets of its own.
    widget = name, language()
    key = keys.get(widget)
    if key is None or key not in st.session_state or st.session_state[key] != value:
        key = keys[widget] = f"wallet_{name}_{uuid4().hex}"
    return key
