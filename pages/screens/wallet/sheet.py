"""Which card for what: on the page, and as one HTML file that prints on one A4 page."""

import streamlit as st

from agents.hub import shared_hub
from agents.wallet.purchase.answer import Sheet
from pages.screens.wallet import store
from pages.widgets.language import language, t
from pages.widgets.markup import html, plain, render
from pages.widgets.steps import step_summary
from services.errors import PayanError
from services.language import Language


def show() -> None:
    html("heading", heading=t("Which card for what"))
    try:
        sheet = shared_hub().wallet.sheet(store.request())
    except PayanError as error:
        st.error(plain(error.text))
        return
    st.download_button(
        t("Save this sheet, to print or keep"),
        printable_sheet(sheet, language()),
        "payan-which-card.html",
        "text/html",
        on_click="ignore",
    )
    html("wallet_sheet", sheet=sheet)
    with st.expander(t("How this sheet was made")):
        step_summary(sheet.trace)


def printable_sheet(sheet: Sheet, written_in: Language) -> str:
    return render("wallet_sheet_file", sheet=sheet, language=written_in, points=9)
