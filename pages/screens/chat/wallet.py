"""What lies behind the wallet's answers. The reply's own text has told the result."""

from decimal import Decimal

import streamlit as st

from pages.screens.chat.advice import choice
from pages.screens.chat.payload import Card
from pages.widgets import links
from pages.widgets.language import t
from pages.widgets.markup import html
from services.amounts.money import format_money


def ranking(card: Card) -> None:
    choice(card)
    html("chat_wallet_ranking", cards=card.data["answer"]["ranked"])
    _footer(card)


def year(card: Card) -> None:
    choice(card)
    html("chat_wallet_year", cards=card.data["answer"]["cards"], money=_money)
    _footer(card)


def _footer(card: Card) -> None:
    if card.newest:
        st.page_link(
            links.page_at(links.WALLET), label=t("Keep your cards in “My wallet”"), icon="👛"
        )
        html("disclaimers", disclaimers=card.data["answer"]["disclaimers"])


def _money(amount: str | None, currency: str) -> str:
    return t("Not known") if amount is None else format_money(Decimal(amount), currency)
