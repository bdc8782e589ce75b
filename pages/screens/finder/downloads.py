"""The answer as files to take away."""

from functools import partial
from math import ceil

import streamlit as st
from markupsafe import Markup

from agents.benefits.answer import Answer, RankedBenefit
from agents.benefits.exports import end_dates_calendar, ranking_csv
from pages.widgets.language import t
from pages.widgets.markup import html, render_in
from pages.widgets.search import Search

# These follow the type size and margins in summary.html, with room left for wider fonts.
_PAGE_LINES = 50
_LINE_WIDTH = 105
_INDIC_WIDTH = 1.3
_RULE_LINES = 0.7


def downloads(search: Search, card: str) -> None:
    """Each file is made only on a click."""
    button = partial(st.download_button, on_click="ignore", wrap=True)
    dated = any(benefit.valid_until for benefit in search.answer.ranked_benefits)
    html("answer_downloads", dated=dated)
    with st.container(horizontal=True):
        summary = partial(printable_summary, search.answer, card)
        button(t("Summary to print"), summary, "payan-summary.html", "text/html")
        button(
            t("Table (CSV)"),
            lambda: ranking_csv(search.uncapped().answer, card),
            "payan-benefits.csv",
            "text/csv",
        )
        if dated:
            button(
                t("End dates (calendar)"),
                lambda: end_dates_calendar(search.uncapped().answer, card) or b"",
                "payan-end-dates.ics",
                "text/calendar",
            )


def printable_summary(answer: Answer, card: str) -> str:
    """The best benefits that fit. Each is printed whole or not at all: no condition is cut."""

    def page(benefits: list[RankedBenefit]) -> str:
        return render_in(answer.language, "summary", answer=answer, card=card, benefits=benefits)

    fitting: list[RankedBenefit] = []
    for benefit in answer.ranked_benefits:
        longer = [*fitting, benefit]
        if _lines(page(longer)) + _RULE_LINES * len(longer) <= _PAGE_LINES:
            fitting = longer
    return page(fitting)


def _lines(page: str) -> int:
    paragraphs = (Markup(part).striptags() for part in page.partition("<body>")[2].split("</p>"))
    widths = (sum(1 if c.isascii() else _INDIC_WIDTH for c in text) for text in paragraphs)
    return sum(ceil(width / _LINE_WIDTH) for width in widths)
