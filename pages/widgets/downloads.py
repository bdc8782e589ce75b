"""The answer as files to take away."""

import streamlit as st

from agents.benefits.answer import Answer
from agents.benefits.exports import end_dates_calendar, ranking_csv
from pages.widgets.language import t
from pages.widgets.markup import html
from pages.widgets.summary import printable_summary


def downloads(answer: Answer, card: str) -> None:
    summary, calendar = printable_summary(answer, card), end_dates_calendar(answer)
    files: list[tuple[str, str | bytes | None, str, str]] = [
        (t("Summary to print"), summary, "payan-summary.html", "text/html"),
        (t("Table (CSV)"), ranking_csv(answer), "payan-benefits.csv", "text/csv"),
        (t("End dates (calendar)"), calendar, "payan-end-dates.ics", "text/calendar"),
    ]
    html("heading", heading=t("Take it away"))
    with st.container(horizontal=True):
        for label, content, name, kind in files:
            if content:
                st.download_button(label, content, name, kind, on_click="ignore")
    if calendar is None:
        st.caption(t("None of these benefits states an end date, so there is no calendar file."))
