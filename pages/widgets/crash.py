"""What a visitor sees when a page, a callback or a fragment fails in a way that nobody foresaw."""

import streamlit as st

from pages.widgets.markup import plain
from services.errors import PayanError


def show_crash(_error: Exception) -> bool:
    """Takes the place of Streamlit's own notice, which speaks of logs and of its cloud."""
    st.error(plain(PayanError.text))
    st.html('<span class="crashed" hidden></span>')  # The browser tests look for it.
    return True
