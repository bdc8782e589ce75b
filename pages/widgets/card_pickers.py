"""Choosing a real card from those that a catalogue knows, and naming the one chosen."""

from collections.abc import Mapping

import streamlit as st
from babel import Locale

from agents.catalogue.catalogue import Catalogue
from agents.catalogue.directories import known_issuers
from agents.catalogue.vocabulary import CardType, Tier
from pages.widgets.language import language, relabelled, shown, t
from services.safety.card_numbers import hide_card_numbers

NOT_LISTED = "not listed"


def market_picker(catalogue: Catalogue, *, key: str) -> str:
    countries = Locale.parse(language().locale).territories
    return st.selectbox(
        t("Where was it issued?"),
        sorted(catalogue.markets(), key=lambda code: code != "IN"),
        format_func=lambda code: countries.get(code, code),
        key=relabelled(key),
        persist_state="session",
    )


def bank_picker(catalogue: Catalogue, market: str, *, key: str) -> str | None:
    return st.selectbox(
        t("Which bank?"),
        [*catalogue.issuers(market), NOT_LISTED],
        index=None,
        format_func=_bank_label,
        placeholder=t("Choose your bank"),
        key=relabelled(key),
        persist_state="session",
    )


def product_picker(
    catalogue: Catalogue,
    issuer: str | None,
    tier: Tier | None,
    card_type: CardType | None,
    *,
    key: str,
) -> str | None:
    """Drawn only when the bank has products that such a card could be."""
    listed = issuer and issuer != NOT_LISTED
    names = catalogue.card_names(str(issuer), tier, card_type) if listed else []
    if not names:
        st.session_state[key] = None
        return None
    return st.selectbox(
        t("Which card?"),
        [*names, NOT_LISTED],
        index=None,
        format_func=lambda name: t("Another card") if name == NOT_LISTED else name,
        placeholder=t("The name on the card, if you know it"),
        key=relabelled(key),
        persist_state="session",
    )


def card_label(request: Mapping[str, object]) -> str:
    """Names a card by its bank, product and tier, and never by its digits."""
    named = [request.get("issuer"), request.get("card_name"), f"Visa {request['card_tier']}"]
    if card_type := request.get("card_type"):
        named.append(shown(CardType(str(card_type)).label))
    return " · ".join(hide_card_numbers(str(part)) for part in named if part and part != NOT_LISTED)


def _bank_label(bank: str) -> str:
    """Adds initials such as SBI, so that typing either name finds the bank."""
    if bank == NOT_LISTED:
        return t("Another bank")
    short = [s for s in known_issuers().spellings(bank)[1:] if s.isupper() and s not in bank]
    return f"{bank} ({short[0]})" if short else bank
