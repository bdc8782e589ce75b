"""Lists the screens by audience, and runs the one that the address names."""

from functools import cache
from pathlib import Path

import streamlit as st

from pages import (
    advisor,
    alerts,
    catalogue,
    chat,
    compare,
    finder,
    guide,
    monitor,
    scenarios,
    trace,
)
from pages.widgets import links
from pages.widgets.language import language_picker, t
from pages.widgets.readiness import readiness


def show_current_page() -> None:
    # A Material icon here would be fetched from a CDN.
    st.set_page_config(page_title="Payan", page_icon="💳")
    sections = {
        t("Your card"): [
            st.Page(finder.show, title=t("Find benefits"), url_path=links.FINDER, default=True),
            st.Page(guide.show, title=t("Ask your card's guide"), url_path=links.GUIDE),
            st.Page(compare.show, title=t("Compare cards"), url_path=links.COMPARE),
        ],
        t("Sandbox bank"): [
            st.Page(chat.show, title=t("Assistant"), url_path=links.CHAT),
            st.Page(advisor.show, title=t("Product advisor"), url_path=links.ADVISOR),
        ],
        t("Analysts"): [
            st.Page(monitor.show, title=t("Monitor transactions"), url_path=links.MONITOR),
            st.Page(alerts.show, title=t("Alerts"), url_path=links.ALERTS),
        ],
        t("Demo and test"): [
            st.Page(scenarios.show, title=t("Scenarios"), url_path="scenarios"),
            st.Page(trace.show, title=t("Trace"), url_path=links.TRACE),
            st.Page(catalogue.show, title=t("Load a catalogue"), url_path=links.CATALOGUE),
        ],
    }
    page = st.navigation(sections, position="top")
    links.register(page for pages in sections.values() for page in pages)
    st.html(_styles())
    language_picker()
    readiness()
    page.run()


@cache
def _styles() -> str:
    sheets = sorted(Path(__file__).with_name("styles").glob("*.css"))
    sheets.sort(key=lambda sheet: sheet.stem != "base")
    return f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in sheets)}</style>"
