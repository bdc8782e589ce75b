"""Asks which card the document is about, and whether it is one that we hold."""

import streamlit as st
from babel import Locale

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.own_cards.identity import Identity, cards_like, starting_card
from agents.catalogue.vocabulary import CardType
from agents.document_qa.document import Document
from agents.hub import shared_hub
from pages.screens.guide.making import CardMaking, Review, key_holding
from pages.widgets.language import language, relabelled, shown, t
from pages.widgets.markup import html, plain
from services import bounds
from services.errors import PayanError
from services.text.words import words

_ANOTHER = ""


def show(making: CardMaking, guide: Document) -> None:
    if making.naming:
        line = t("Payan can rank this card's benefits from the facts that you confirm here.")
        html("guide_step", heading=t("Which card is this?"), line=line)
        if len(making.subject.cards) > 1:
            _pick(making)
        if len(making.subject.cards) < 2 or making.picked is not None:
            _name(making, guide)
    elif making.card is None:
        _match(making)
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            html("guide_card", card=making.card, is_ours=making.card.id in all_cards())
            st.button(t("Change the card"), on_click=setattr, args=(making, "naming", True))


def _pick(making: CardMaking) -> None:
    key = key_holding(f"pick_{making.id}", making.picked)

    def pick() -> None:
        making.picked, making.identity = st.session_state[key], None

    st.selectbox(
        t("This document covers several cards. Which is yours?"),
        [*making.subject.cards, _ANOTHER],
        index=None,
        format_func=lambda card: card or t("Another card"),
        placeholder=t("Choose your card"),
        key=key,
        on_change=pick,
    )


def _name(making: CardMaking, guide: Document) -> None:
    subject, key = making.subject, f"guide_name_{making.id}_{making.picked}"
    known = making.identity
    card_name = making.picked if making.picked is not None else next(iter(subject.cards), "")
    card_type = known.card_type if known else subject.card_type
    countries = Locale.parse(language().locale).territories
    with st.container(border=True):
        bank = _text(t("Bank"), known.bank if known else subject.issuer, f"{key}_bank")
        card_name = _text(t("Card name"), known.card_name if known else card_name, f"{key}_card")
        with st.container(horizontal=True, gap="medium"):
            chosen_type = st.radio(
                t("Type of card"),
                list(CardType),
                index=list(CardType).index(card_type) if card_type else None,
                format_func=lambda each: shown(CardType(each).label),
                horizontal=True,
                key=relabelled(f"{key}_type"),
                persist_state="session",
            )
            market = st.radio(
                t("Where was it issued?"),
                ["IN", "US"],
                index=["IN", "US"].index(known.market if known else subject.market),
                format_func=lambda code: countries[code],
                horizontal=True,
                key=relabelled(f"{key}_market"),
                persist_state="session",
            )
        if not st.button(t("Continue"), type="primary"):
            return
        if not (words(bank) and words(card_name) and chosen_type):
            st.error(t("Give the bank, the card's name and its type."))
        elif error := _read_drafts(making, guide):
            st.error(plain(error.text))
        else:
            # The tier of a document about several cards may be another card's.
            tier = subject.tier if making.picked is None else None
            _confirm(making, Identity(bank, card_name, CardType(chosen_type), market, tier))
            st.rerun()


def _text(label: str, value: str | None, key: str) -> str:
    return st.text_input(
        label,
        value or "",
        max_chars=bounds.NAME_CHARS,
        autocomplete="off",
        key=key,
        persist_state="session",
    )


def _read_drafts(making: CardMaking, guide: Document) -> PayanError | None:
    if making.picked in making.reviews:
        return None
    drafts = making.drafts
    if making.picked == _ANOTHER:
        drafts = [draft for draft in drafts if not draft.cards]
    elif making.picked:
        with st.spinner(t("Reading your guide…")):
            reading = shared_hub().guides.read(guide, card=making.picked)
        if reading.error:
            return reading.error
        drafts = reading.report.facts
    making.reviews[making.picked] = [Review(draft) for draft in drafts]
    return None


def _confirm(making: CardMaking, identity: Identity) -> None:
    making.identity, making.alike = identity, cards_like(identity)
    making.naming, making.editing = False, None
    making.card = None if making.alike else starting_card(identity, making.document)


def _match(making: CardMaking) -> None:
    def start_from(card: Card | Identity) -> None:
        making.card = starting_card(card, making.document)

    line = t("If so, you will see where your document differs, and Payan's other facts will stay.")
    html("guide_step", heading=t("Is it a card that Payan already knows?"), line=line)
    for card in making.alike:
        label = plain(t("Yes, it is the {card}", card=card.name))
        st.button(label, on_click=start_from, args=(card,), key=f"guide_is_{card.id}")
    st.button(t("No, it is another card"), on_click=start_from, args=(making.identity,))
