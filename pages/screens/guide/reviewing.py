"""The drafts, each with its quote and page, for the person to keep, edit or drop."""

import streamlit as st

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.wording import category_label
from agents.catalogue.cards.wording.grammar import heading
from agents.catalogue.own_cards.assembly import already_has
from agents.catalogue.own_cards.draft import CardFact
from agents.catalogue.own_cards.limits import completed, limits
from agents.catalogue.own_cards.preview import limit_text, preview
from agents.catalogue.record import Wording
from agents.document_qa.document import Document
from pages.screens.guide import editor
from pages.screens.guide.making import CardMaking, Review, key_holding
from pages.screens.guide.picture import show_page
from pages.screens.guide.quoting import cells_and_lines, parts_of
from pages.screens.guide.visit import GuideVisit
from pages.widgets.language import language, shown, t
from pages.widgets.markup import html
from services.language import _

_VERDICTS = {"keep": _("Keep"), "drop": _("Drop")}


def show(visit: GuideVisit, guide: Document, card: Card) -> None:
    making = visit.making
    line = t("Payan can misread. Compare each with its quote. Only what you keep is saved.")
    html("guide_step", heading=t("Check the facts"), line=line)
    _tally(making)
    for review in making.under_review:
        with st.container(border=True, key=f"guide_draft_{review.id}", gap="small"):
            _show_draft(making, review, card)
            if making.editing is review:
                editor.show(making, review, card)
            else:
                _controls(visit, guide, review)


def _tally(making: CardMaking) -> None:
    verdicts = [review.verdict for review in making.under_review]
    with st.container(horizontal=True, vertical_alignment="center"):
        counts = {str(each).lower(): verdicts.count(each) for each in ("keep", "drop", None)}
        html("guide_tally", counts=counts)
        label = t("Keep the rest") if any(verdicts) else t("Keep all")
        st.button(label, on_click=_keep_rest, args=(making,), disabled=all(verdicts))


def _keep_rest(making: CardMaking) -> None:
    for review in making.under_review:
        review.verdict = review.verdict or "keep"


def _show_draft(making: CardMaking, review: Review, card: Card) -> None:
    """As it would be saved, with the limits on it that have been kept."""

    def worded(fact: CardFact) -> Wording:
        return preview(card, fact, making.possible_facts, language())

    draft, others = completed(review.draft, making.kept), making.under_review
    limit = draft.limit and limit_text(card, draft.limit)
    html(
        "guide_draft",
        review=review,
        draft=draft,
        quote=parts_of(draft.quote, headings=draft.headings),
        wording=draft.fact and worded(draft.fact),
        limit=limit and heading(limit, language()),
        categories=[category_label(each) for each in draft.limit.categories] if draft.limit else [],
        added_to=[
            worded(r.draft.fact).title for r in others if r.draft.fact and limits(draft, r.draft)
        ],
        awaits_limit=any(limits(each.draft, draft) for each in others if not each.verdict),
        agrees=already_has(card, draft),
    )


def _controls(visit: GuideVisit, guide: Document, review: Review) -> None:
    key, draft = key_holding(f"verdict_{review.id}", review.verdict), review.draft
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            t("Keep or drop this fact"),
            list(_VERDICTS),
            format_func=lambda verdict: shown(_VERDICTS[verdict]),
            key=key,
            required=True,
            on_change=lambda: setattr(review, "verdict", st.session_state[key]),
            label_visibility="collapsed",
            wrap=True,
        )
        opening = (visit.making, "editing", review)
        st.button(t("Edit"), key=f"guide_edit_{review.id}", on_click=setattr, args=opening)
        see = t("See the page")
        if guide.pdf and st.button(see, key=f"guide_see_{review.id}", type="tertiary"):
            dialog = st.dialog(t("Page {page}", page=draft.page), width="medium")(show_page)
            dialog(visit, guide.pdf, draft.page, cells_and_lines(draft.quote))
