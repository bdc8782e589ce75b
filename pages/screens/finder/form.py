"""The finder's one form, and the request that it stands for."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agents.catalogue.vocabulary import Lifestyle
from pages.widgets.card_field import card_field_text, read_card_field
from pages.widgets.language import shown, t
from pages.widgets.own_cards import known_cards
from services import bounds
from services.safety.card_numbers import contains_card_number

DETAILS = ("card_tier", "card_type", "issuer", "market")
"""Asked of a card that we lack. Like the next three, each is both a widget's key and a field."""
_TYPED = ("location", "need")
_CONTEXT = "user_context"

_CARD = "card"
_BUTTON = "find"
_HOME_MARKET = "IN"
_KEPT_WITH_THE_CARD = ("card_id", "monthly_spend")
_PENDING = "pending_request"
_SHOWN = "request_in_form"


def draw() -> DeltaGenerator:
    """Returns the place inside the form for a question about the card."""
    with st.form("finder"):
        st.text_input(
            t("Your Visa card: its name, or its first 4 and last 4 digits"),
            key=_CARD,
            placeholder=t("SBI Cashback or 4111 •••• •••• 1111"),
            max_chars=bounds.NAME_CHARS,
            autocomplete="off",
            persist_state="session",
        )
        st.pills(
            t("What describes you best?"),
            list(Lifestyle),
            format_func=lambda option: shown(Lifestyle(option).label),
            key=_CONTEXT,
            persist_state="session",
        )
        city, need = st.columns(2)
        city.text_input(
            t("Your city"), key="location", max_chars=bounds.NAME_CHARS, persist_state="session"
        )
        need.text_input(
            t("Looking for something? (optional)"),
            key="need",
            placeholder=t("Amazon, fuel, a trip abroad…"),
            max_chars=bounds.NEED_CHARS,
            persist_state="session",
        )
        # Enter presses a form's first button, so the question follows it. The CSS moves that up.
        st.form_submit_button(
            t("Find my benefits"), key=_BUTTON, type="primary", width="stretch", on_click=_submit
        )
        return st.container(key="question")


def was_on_screen() -> bool:
    """False on arriving from another page, where Streamlit forgets the button."""
    return _BUTTON in st.session_state


def fill(**request: object) -> None:
    """Put a request in the form and submit it. Call before the form is drawn."""
    show_request(request)
    st.session_state[_PENDING] = {field: value for field, value in request.items() if value}


def choose(card_id: str) -> None:
    """Submit the form as it stands, for the card that was picked from a list."""
    fill(card_id=card_id, **_about_person(), **_digits_if_unchanged())


def is_submitted() -> bool:
    return _PENDING in st.session_state


def take_submitted() -> dict[str, object] | None:
    """The request that was just submitted, once."""
    request: dict[str, object] | None = st.session_state.pop(_PENDING, None)
    return request


def show_request(request: Mapping[str, object]) -> None:
    """Make the form say what the answer below it was asked, less any full number."""
    card = known_cards().get(str(request["card_id"])) if request.get("card_id") else None
    name = card.name if card else str(request.get("card_name", ""))
    typed = {field: str(request.get(field) or "") for field in _TYPED}
    values: dict[str, object] = {
        _CARD: card_field_text(name, str(request.get("card_number", ""))),
        **{field: "" if contains_card_number(text) else text for field, text in typed.items()},
        **{field: request.get(field) for field in (_CONTEXT, *DETAILS)},
        "market": request.get("market") or _HOME_MARKET,
    }
    st.session_state.update(values)
    st.session_state[_SHOWN] = values | {field: request.get(field) for field in _KEPT_WITH_THE_CARD}


def _submit() -> None:
    state, before = st.session_state, st.session_state.get(_SHOWN, {})
    card: dict[str, object] = {**read_card_field(state[_CARD])}
    details = {field: state.get(field) for field in DETAILS}
    if _same_card():
        card |= {field: before.get(field) for field in _KEPT_WITH_THE_CARD}
        if card["card_id"]:
            card.pop("card_name", None)
    else:
        # What was said about one card does not carry over to another.
        details = {field: value for field, value in details.items() if value != before.get(field)}
    fill(**(card | details | _about_person()))


def _same_card() -> bool:
    before = st.session_state.get(_SHOWN, {}).get(_CARD, "")
    return read_card_field(st.session_state[_CARD].casefold()) == read_card_field(before.casefold())


def _about_person() -> dict[str, object]:
    return {field: st.session_state.get(field) for field in (_CONTEXT, *_TYPED)}


def _digits_if_unchanged() -> dict[str, str]:
    number = read_card_field(st.session_state[_CARD]).get("card_number")
    return {"card_number": number} if number and _same_card() else {}
