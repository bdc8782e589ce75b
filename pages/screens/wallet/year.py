"""Is each card worth its fee: a year with each alone, and with all of them together."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

import streamlit as st

from agents.wallet.year.answer import UsablePerk, YearAnswer, YearOfCard
from pages.screens.wallet import spend
from pages.screens.wallet.widget_keys import key_for
from pages.widgets import wallet_store
from pages.widgets.caller import current_caller
from pages.widgets.language import relabelled, t
from pages.widgets.markup import html, plain
from pages.widgets.steps import step_summary
from services.amounts.money import format_money
from services.errors import PayanError

_CARDS_SHOWN = 4
_CURRENCY = "wallet_year_currency"


@dataclass(frozen=True)
class Bar:
    card: YearOfCard
    gains: Decimal | None
    costs: Decimal | None


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    """The highest net first, and unknown ones last."""
    lowest: Decimal
    highest: Decimal

    def width(self, amount: Decimal) -> Decimal:
        """In percent of the chart's width."""
        return round(100 * amount / ((self.highest - self.lowest) or 1), 2)

    def place(self, amount: Decimal | int) -> Decimal:
        return self.width(amount - self.lowest)


def chart_of(cards: Sequence[YearOfCard]) -> Chart:
    bars = [
        Bar(
            card,
            gains=_total(card.rewards, card.milestones, card.perks, card.waivers),
            costs=_total(card.charges, Decimal(0) if card.fee_waived else card.fee),
        )
        for card in sorted(cards, key=lambda card: (card.net is None, -(card.net or 0)))
    ]
    nets = [card.net for card in cards if card.net is not None]
    lowest = min([Decimal(0), *nets, *(-bar.costs for bar in bars if bar.costs)])
    highest = max([Decimal(0), *nets, *(bar.gains for bar in bars if bar.gains)])
    return Chart(bars, lowest, highest)


def _total(*amounts: Decimal | None) -> Decimal | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known, Decimal(0)) if len(known) == len(amounts) else None


def show() -> None:
    currency = _currency()
    monthly = spend.spend_in(currency)
    spend.editor(monthly)
    request = wallet_store.request(
        monthly_spend=monthly.own, context=wallet_store.current().context, currency=currency
    )
    try:
        current_caller().count_public()
        answer = wallet_store.planner().year(request)
    except PayanError as error:
        st.error(plain(error.text))
        return
    _answer(answer)


def money(amount: Decimal | None, currency: str, *, signed: bool = False) -> str:
    if amount is None:
        return t("Not known")
    sign = "−" if amount < 0 else "+" if signed and amount else ""
    return sign + format_money(abs(amount), currency)


def _currency() -> str:
    held = spend.held_currencies()
    if st.session_state.get(_CURRENCY) not in held:
        st.session_state[_CURRENCY] = held[0]
    if len(held) > 1:
        labels = {"INR": t("Cards in rupees"), "USD": t("Cards in dollars")}
        st.segmented_control(
            t("Rupees and dollars are worked out apart."),
            sorted(held),
            format_func=labels.__getitem__,
            key=relabelled(_CURRENCY),
            required=True,
            persist_state="session",
        )
    return str(st.session_state[_CURRENCY])


def _answer(answer: YearAnswer) -> None:
    in_currency = partial(money, currency=answer.currency)
    cards = [card for card in answer.cards if card.currency == answer.currency]
    html("wallet_year_chart", chart=chart_of(cards), money=in_currency)
    adds = {share.card_id: share.adds for share in answer.together.split}
    for card in cards[:_CARDS_SHOWN]:
        _card(card, adds[card.card_id])
    if rest := cards[_CARDS_SHOWN:]:
        with st.expander(t("Show {count} more", count=len(rest)), key="wallet_year_more"):
            for card in rest:
                _card(card, adds[card.card_id])
    html("wallet_year_together", answer=answer, several=len(cards) > 1, money=in_currency)
    with st.expander(t("How this answer was made"), key="wallet_year_steps"):
        step_summary(answer.trace)


def _card(card: YearOfCard, adds: Decimal | None) -> None:
    loss = None
    if card.outcome == "worth_it" and adds is not None and adds <= -1:
        loss = format_money(-adds, card.currency)
    with st.container(border=True, gap="xsmall", key=f"wallet_year_card_{card.card_id}"):
        html("wallet_year_verdict", card=card, loss=loss)
        if card.usable_perks:
            with st.expander(t("Count the perks that you will use"), type="compact"):
                for perk in card.usable_perks:
                    _perk_uses(card, perk)
        with st.expander(t("The sums and their sources"), type="compact"):
            _sums(card)


def _sums(card: YearOfCard) -> None:
    sources = list(dict.fromkeys((each.source_url, each.source_note) for each in card.sums))
    in_currency = partial(money, currency=card.currency)
    html("wallet_year_sums", card=card, sources=sources, money=in_currency)


def _perk_uses(card: YearOfCard, perk: UsablePerk) -> None:
    uses = min(perk.uses, perk.most)
    key = key_for(f"perk_{card.card_id}_{perk.id}", uses)
    how_often = t(
        "Times a year, up to {most}. Each counts as {amount}.",
        most=perk.most,
        amount=money(perk.each, card.currency),
    )
    st.number_input(
        f"**{plain(perk.text)}**  \n{plain(how_often)}",
        min_value=0,
        max_value=perk.most,
        value=uses,
        key=key,
        on_change=_keep_uses,
        args=(card.card_id, perk.id, key),
    )


def _keep_uses(card_id: str, perk_id: str, key: str) -> None:
    for held in wallet_store.current().cards:
        if held.id == card_id:
            perks = held.perks | {perk_id: st.session_state[key]}
            wallet_store.change_card(
                card_id, perks={id_: uses for id_, uses in perks.items() if uses}
            )
