"""“Make it my card”: name the card, check each fact, settle what disagrees, and save."""

import streamlit as st

from agents.catalogue.own_cards.assembly import assemble, differences_of
from agents.document_qa.document import Document
from pages.screens.guide import choosing, naming, reviewing, saving
from pages.screens.guide.visit import GuideVisit
from pages.widgets.language import t
from pages.widgets.markup import html


def show(visit: GuideVisit, guide: Document) -> None:
    making = visit.making
    if not making.drafts:
        html("guide_no_facts")
        return
    with st.container():
        naming.show(making, guide)
    if making.naming or not (card := making.card):
        return
    if not making.under_review:
        html("guide_no_facts")
        return
    with st.container():
        reviewing.show(visit, guide, card)
    differences = differences_of(card, making.kept)
    with st.container():
        choosing.show(making, card, differences)
    with st.container(key="guide_saving"):
        html("guide_step", heading=t("Save your card"), line="")
        if making.editing:
            saving.wait(t("Finish editing the open fact first."))
        elif not making.kept:
            saving.wait(t("Keep at least one fact first."))
        elif any(difference not in making.chosen for difference in differences):
            saving.wait(t("Some facts disagree. Choose between them first."))
        else:
            saving.show(making, assemble(card, making.kept, making.chosen))
