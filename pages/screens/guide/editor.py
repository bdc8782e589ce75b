"""The form in which a person corrects one draft."""

import streamlit as st

from agents.catalogue.cards.card import Card
from agents.catalogue.own_cards.editing import EditError, Typed, edit, typed_values
from agents.catalogue.own_cards.fields import Field, fields_of
from pages.screens.guide.making import CardMaking, Review
from pages.widgets.language import relabelled, shown, t
from pages.widgets.markup import plain
from services import bounds


def show(making: CardMaking, review: Review, card: Card) -> None:
    values = typed_values(review.draft)
    with st.container(key="guide_editor"):
        typed = {
            field.name: _input(field, values[field.name], f"guide_field_{review.id}_{field.name}")
            for field in fields_of(review.draft)
        }
    fault = st.empty()
    with st.container(horizontal=True):
        if st.button(t("Keep with these changes"), type="primary"):
            try:
                changed = edit(review.draft, typed, card)
            except EditError as error:
                fault.error(plain(error.text))
            else:
                review.edited = None if dict(changed) == dict(review.as_read) else changed
                review.verdict, making.editing = "keep", None
                st.rerun()
        st.button(t("Cancel"), on_click=setattr, args=(making, "editing", None))
        if review.edited:
            st.button(t("Undo my changes"), type="tertiary", on_click=_undo, args=(making, review))


def _undo(making: CardMaking, review: Review) -> None:
    review.edited = making.editing = None


def _input(field: Field, value: Typed, key: str) -> Typed:
    label, unstated = shown(field.label), t("Not stated")
    names = {str(option): shown(name) for option, name in field.options.items()}
    match field.holds:
        case "several":
            return st.multiselect(
                label,
                sorted(names, key=lambda option: names[option].casefold()),
                value,
                format_func=names.__getitem__,
                placeholder=unstated,
                select_all=False,
                key=relabelled(key),
            )
        case "one":
            chosen = st.selectbox(
                label,
                options := list(names) if field.required else ["", *names],
                options.index(str(value or "")),
                format_func=lambda option: names.get(option, unstated),
                key=relabelled(key),
            )
            return chosen or None
        case "text" | "lines":
            most = bounds.RECORD_TEXT_CHARS
            return st.text_area(label, str(value), height="content", max_chars=most, key=key)
    return st.text_input(
        label, str(value), bounds.NAME_CHARS, key, placeholder=unstated, autocomplete="off"
    )
