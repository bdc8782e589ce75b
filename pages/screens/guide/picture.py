"""A page of the visitor's PDF, with the words that matter marked on it."""

from base64 import b64encode
from collections.abc import Sequence

import streamlit as st

from pages.screens.guide.visit import GuideVisit
from pages.widgets.caller import current_caller
from pages.widgets.language import t
from pages.widgets.markup import html, plain
from services.errors import PayanError
from vectorstore.page_picture import page_picture


def show_page(visit: GuideVisit, pdf: bytes, page: int, marked: Sequence[str]) -> None:
    """It travels inside the visitor's page: `st.image` would give it an address open to anyone."""
    wanted = page, tuple(marked)
    with st.empty():
        if (png := visit.pictures.get(wanted)) is None:
            st.caption(t("Drawing page {page}…", page=page))
            try:
                current_caller().count_public()
                png = b64encode(page_picture(pdf, page, marked)).decode()
            except PayanError as error:
                st.caption(plain(t("The page could not be drawn. {reason}", reason=error.text)))
                return
            visit.pictures = {wanted: png}
        html("guide_picture", page=page, png=png)
