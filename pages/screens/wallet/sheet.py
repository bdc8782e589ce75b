"""Which card for what: on the page, and as one HTML file that prints on one A4 page."""

from math import ceil

import streamlit as st

from agents.wallet.purchase.answer import Sheet
from pages.widgets import wallet_store
from pages.widgets.language import language, t
from pages.widgets.markup import html, plain, render
from pages.widgets.steps import step_summary
from services.errors import PayanError
from services.language import Language

# In points and ems. These follow wallet_sheet_file.html, with room left for wider fonts.
_TYPE_SIZES = (11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6)
_PAGE_WIDTH, _PAGE_HEIGHT = 538, 740
_COLUMNS = (0.23, 0.31, 0.41)
_LINE, _ROW_GAP, _HEADINGS = 1.35, 0.55, 7
_SMALL_PRINT = 0.85
_LETTER, _INDIC_LETTER = 0.55, 0.66


def show() -> None:
    html("heading", heading=t("Which card for what"))
    try:
        sheet = wallet_store.planner().sheet(wallet_store.request())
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
    """Nothing is left out: a fuller sheet is printed in smaller type."""
    fitting = (size for size in _TYPE_SIZES if _height(sheet, size) <= _PAGE_HEIGHT)
    points = next(fitting, _TYPE_SIZES[-1])
    return render("wallet_sheet_file", sheet=sheet, language=written_in, points=points)


def _height(sheet: Sheet, size: float) -> float:
    width = _PAGE_WIDTH / size
    cells = ((row.purchase, f"{row.name}: {row.gives}", row.limits) for row in sheet.rows)
    rows = sum(
        max(_lines(text, share * width) for text, share in zip(row, _COLUMNS, strict=True))
        for row in cells
    )
    sources = (f"{each.name}: example.com. {each.source_note}" for each in sheet.sources)
    footer = sum(
        _lines(" ".join(paragraph), width / _SMALL_PRINT)
        for paragraph in (sheet.notices, sources, sheet.disclaimers)
    )
    return size * (_HEADINGS + _LINE * (rows + _SMALL_PRINT * footer) + _ROW_GAP * len(sheet.rows))


def _lines(text: str, ems: float) -> int:
    return ceil(sum(_LETTER if letter.isascii() else _INDIC_LETTER for letter in text) / ems)
