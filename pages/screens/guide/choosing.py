"""Puts to the person each place where their document disagrees with us, or with itself."""

from collections.abc import Sequence

import streamlit as st

from agents.catalogue.cards.card import Card
from agents.catalogue.own_cards.differences import Difference, Side
from agents.catalogue.own_cards.preview import preview
from agents.catalogue.sources import date_in_words
from pages.screens.guide.making import CardMaking, key_holding
from pages.widgets.language import language, t
from pages.widgets.markup import html, plain


def show(making: CardMaking, card: Card, differences: Sequence[Difference]) -> None:
    if not differences:
        return
    line = t("Choose which is right for your card. The newer source is usually the one.")
    html("guide_step", heading=t("Where the facts differ"), line=line)
    for difference in differences:
        name = f"difference_{making.id}_{abs(hash(difference))}"
        with st.container(border=True, key=f"guide_{name}", gap="small"):
            _choice(making, card, difference, name)


def _choice(making: CardMaking, card: Card, difference: Difference, name: str) -> None:
    options: list[tuple[Side, ...]] = [(side,) for side in difference.sides]
    labels, captions = [], []
    for side in difference.sides:
        facts = difference.at_stake(side)
        said = [preview(card, fact, making.possible_facts, language()) for fact in facts]
        titles = "; ".join(each.title for each in said)
        labels.append(f"**{plain(_origin(card, side))}**: {plain(titles)}")
        captions.append(plain(" ".join(each.description for each in said)))
    if difference.all_can_hold:
        options.append(difference.sides)
        labels.append(t("These are separate benefits: keep each"))
        captions.append("")
    chosen = making.chosen.get(difference)
    key = key_holding(name, options.index(chosen) if chosen else None)
    st.radio(
        t("Your document differs from what Payan has. Which is right?")
        if difference.is_with_ours
        else t("Your document says more than one thing. Which is right?"),
        range(len(options)),
        index=None,
        # The browser knows a choice by its label, and two may read alike.
        format_func=lambda place: labels[place] + "\N{WORD JOINER}" * place,
        captions=captions,
        key=key,
        on_change=lambda: making.chosen.update({difference: options[st.session_state[key]]}),
    )


def _origin(card: Card, side: Side) -> str:
    fact = side.facts[0]
    date = date_in_words(card.source_of(fact).date) or t("undated")
    if side.is_ours:
        return t("Payan's source ({date})", date=date)
    return t("Your document, page {page} ({date})", page=fact.page, date=date)
