"""Lists the screens by audience, and runs the one that the address names."""

from pathlib import Path

import streamlit as st

from pages import finder, scenarios, trace
from pages.widgets import links
from pages.widgets.language import language_picker, t
from pages.widgets.readiness import readiness

_HERE = Path(__file__).parent


def show_current_page() -> None:
    # A Material icon here would be fetched from a CDN.
    st.set_page_config(page_title="Payan", page_icon="💳")
    sections = {
        t("Your card"): [
            st.Page(finder.show, title=t("Find benefits"), url_path=links.FINDER, default=True),
        ],
        t("Demo and test"): [
            st.Page(scenarios.show, title=t("Scenarios"), url_path="scenarios"),
            st.Page(trace.show, title=t("Trace"), url_path=links.TRACE),
        ],
    }
    page = st.navigation(sections, position="top")
    links.register(page for pages in sections.values() for page in pages)
    st.html(_HERE / "style.css")
    language_picker()
    readiness()
    page.run()
