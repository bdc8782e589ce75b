"""What the form asks when the card is not settled: which one is meant, or its bank and tier."""

from collections.abc import Sequence

import streamlit as st

from agents.benefits.errors import AmbiguousCardError, UnsupportedBinError
from agents.catalogue.cards.card import CardSummary
from agents.catalogue.errors import UnknownCardError
from agents.catalogue.vocabulary import CardType, Tier
from pages.screens.finder import form
from pages.widgets import links
from pages.widgets.card_pickers import bank_picker, market_picker
from pages.widgets.language import shown, t
from pages.widgets.markup import html, plain
from pages.widgets.own_cards import marked, own_cards
from pages.widgets.search import Search
from pages.widgets.visit_catalogue import catalogue_in_use
from services.errors import PayanError

UNSETTLED = (AmbiguousCardError, UnknownCardError, UnsupportedBinError)


def ask_for_a_card() -> None:
    html("question", question=t("Type your card's name above, such as HDFC Millennia."))
    _details(expanded=True)


def offer_own_cards(search: Search | None) -> None:
    """Those that are not already the answer, or among its choices."""
    on_screen = (search.answer.card, *search.answer.card_choices) if search else ()
    shown_ids = {card.id for card in on_screen if card}
    if cards := [card.summary for card in own_cards().values() if card.id not in shown_ids]:
        _choices(cards)


def card_question(search: Search) -> None:
    answer, error = search.answer, search.result.error
    if isinstance(error, AmbiguousCardError):
        html("question", question=answer.message)
        _choices(answer.card_choices)
        _details(expanded=False)
    elif isinstance(error, UnknownCardError):
        html("question", question=answer.message)
        _near_matches(answer.card_choices)
        guide_link()
        _details(expanded=not answer.card_choices)
    elif isinstance(error, UnsupportedBinError):
        question = t("Digits cannot tell us which card it is. Add its name in the same box.")
        html("question", question=question)
        _details(expanded=True)
    elif answer.card is None and search.request.get("card_tier"):
        _near_matches(answer.card_choices)
        _details(expanded=True)


def guide_link() -> None:
    label = t("Have your bank's guide? Upload it and ask")
    st.page_link(links.page_at(links.GUIDE), label=label, icon="📄")


def tier_label(tier: str) -> str:
    return f"Visa {tier}"


def unsaid_type(card: CardSummary) -> CardType | None:
    """Debit or credit, unless the card's name already says so in the visitor's language."""
    return (
        None if shown(card.card_type.label).casefold() in card.name.casefold() else card.card_type
    )


def _near_matches(cards: Sequence[CardSummary]) -> None:
    if cards:
        st.write(t("Is it one of these?"))
        _choices(cards)


def _choices(cards: Sequence[CardSummary]) -> None:
    with st.container(gap="xsmall"):
        for card in cards:
            card_type = unsaid_type(card)
            label = f"{card.name} · {shown(card_type.label)}" if card_type else card.name
            st.form_submit_button(
                plain(marked(label, card.id)),
                key=f"choose_{card.id}",
                width="stretch",
                wrap=True,
                on_click=form.choose,
                args=(card.id,),
            )


def _details(*, expanded: bool) -> None:
    try:
        catalogue = catalogue_in_use(demo=False)
    except PayanError as error:
        st.error(plain(error.text))
        return
    with st.expander(t("Or give its Visa tier and bank"), expanded=expanded):
        st.pills(
            t("What is printed beside the Visa logo?"),
            list(Tier),
            format_func=tier_label,
            key="card_tier",
            persist_state="session",
        )
        st.caption(t("Go by the logo, not by the card's name. Your bank's app can also tell you."))
        st.pills(
            t("Debit or credit?"),
            [CardType.DEBIT, CardType.CREDIT],
            format_func=lambda option: shown(CardType(option).label),
            key="card_type",
            persist_state="session",
        )
        bank, where = st.columns(2)
        with where:
            market = market_picker(catalogue, key="market")
        with bank:
            bank_picker(catalogue, market, key="issuer")
