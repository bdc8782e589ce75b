"""The cards that the person holds, with their own choices for each."""

from functools import partial

import streamlit as st

from agents.catalogue.cards.card import OWN_PREFIX, Card
from agents.catalogue.cards.facts import EarnRule, PointValue
from agents.catalogue.cards.wording.grammar import heading, money
from agents.catalogue.cards.wording.rates import rate_text
from agents.catalogue.sources import document_note
from agents.wallet.contents import HeldCard
from agents.wallet.held_cards import redemptions
from agents.wallet.year.lines import line_label
from pages.screens.wallet import adding, confirm, messages
from pages.screens.wallet.widget_keys import key_for
from pages.widgets import wallet_store
from pages.widgets.language import language, t
from pages.widgets.markup import html, plain
from pages.widgets.own_cards import forget_own_card, open_in_finder


def show() -> None:
    known, cards = wallet_store.planner().cards(), wallet_store.current().cards
    html(
        "wallet_cards",
        cards=[known[held.id] for held in wallet_store.held()],
        gone=messages.card_names([held.id for held in cards if held.id not in known]),
    )
    adding.show()
    if cards:
        with st.expander(t("Card settings, or remove a card"), key="wallet_settings"):
            for held in cards:
                with st.container(key=f"wallet_card_{held.id}", gap="xsmall"):
                    _name_and_remove(held)
                    if own := wallet_store.current().own_cards.get(held.id):
                        _document(own)
                    if card := known.get(held.id):
                        _choices(card, held)


def _name_and_remove(held: HeldCard) -> None:
    name, key = messages.card_name(held.id), f"wallet_remove_{held.id}"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{plain(name)}**", width="stretch")
        confirm.ask_button(t("Remove"), key=key)
    question = t("Remove {card}, with its ticks and settings?", card=name)
    if held.id in wallet_store.current().own_cards:
        question += " " + t("The facts from your document go too.")
    confirm.confirmation(question, t("Yes, remove it"), partial(_remove, held.id), key=key)


def _remove(card_id: str) -> None:
    if not wallet_store.is_example():
        forget_own_card(card_id)
    wallet_store.change(cards=[held for held in wallet_store.current().cards if held.id != card_id])
    adding.clear()


def _document(card: Card) -> None:
    key = f"wallet_forget_{card.id}"
    st.caption(plain(document_note(card, language())))
    with st.container(horizontal=True):
        if st.button(t("See its benefits"), key=f"wallet_open_{card.id}"):
            open_in_finder(card.id)
        if not card.id.startswith(OWN_PREFIX):
            confirm.ask_button(t("Go back to Payan's facts"), key=key)
    question = t("Forget the facts from your document? Your ticks and settings stay.")
    confirm.confirmation(
        question, t("Yes, forget them"), partial(forget_own_card, card.id), key=key
    )


def _choices(card: Card, held: HeldCard) -> None:
    if held.lifetime_free or not (card.fees and card.fees.annual == 0):
        _lifetime_free(held)
    if len(redemptions(card)) > 1:
        _redemption(card, held)
    for rule in card.earn:
        if rule.choose:
            _picks(card, rule, held)


def _lifetime_free(held: HeldCard) -> None:
    key = key_for(f"lifetime_free_{held.id}", held.lifetime_free)
    st.checkbox(
        t("Mine is lifetime free, with no annual fee"),
        value=held.lifetime_free,
        key=key,
        on_change=lambda: wallet_store.change_card(held.id, lifetime_free=st.session_state[key]),
    )


def _redemption(card: Card, held: HeldCard) -> None:
    ways = redemptions(card)
    labels = {way: plain(_redemption_label(card, point)) for way, point in ways.items()}
    chosen = held.redemption if held.redemption in ways else next(iter(ways))
    key = key_for(f"redemption_{card.id}", chosen)
    st.radio(
        t("How do you use its points?"),
        list(ways),
        index=list(ways).index(chosen),
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: wallet_store.change_card(card.id, redemption=st.session_state[key]),
    )


def _redemption_label(card: Card, point: PointValue) -> str:
    way, value = heading(point.redemption, language()), money(card, point.value)
    if point.estimated:
        return t("{way}: about {value} a point", way=way, value=value)
    return t("{way}: {value} a point", way=way, value=value)


def _picks(card: Card, rule: EarnRule, held: HeldCard) -> None:
    lines = (*rule.categories, *rule.merchants)
    labels = {line: heading(line_label(line), language()) for line in lines}
    picked = [line for line in held.chosen.get(rule.id, ()) if line in labels]
    # As in the sums, more picks than the rule allows count as none.
    picked = picked if len(picked) <= (rule.choose or 0) else []
    key = key_for(f"picks_{card.id}_{rule.id}", picked)
    question = t(
        "What did you pick with the bank to earn {rate}? Up to {most}.",
        rate=rate_text(card, rule),
        most=rule.choose,
    )
    st.multiselect(
        plain(question),
        lines,
        default=picked,
        format_func=labels.__getitem__,
        max_selections=rule.choose,
        placeholder=t("Not picked yet"),
        key=key,
        on_change=_pick,
        args=(card.id, rule.id, key),
    )


def _pick(card_id: str, rule_id: str, key: str) -> None:
    for held in wallet_store.current().cards:
        if held.id == card_id:
            chosen = held.chosen | {rule_id: st.session_state[key]}
            wallet_store.change_card(
                card_id, chosen={rule: ids for rule, ids in chosen.items() if ids}
            )
