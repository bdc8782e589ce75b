"""What the person spends in a month: Payan's typical figures, until they type their own."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

import streamlit as st

from agents.catalogue.budget import budget_for
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.spend_rule import UnreadableSpendError, read_spend
from agents.catalogue.spending import categories, merchants
from agents.catalogue.vocabulary import Lifestyle
from agents.wallet.year.lines import line_label, merchant_lines
from pages.screens.wallet.widget_keys import key_for
from pages.widgets import wallet_store
from pages.widgets.language import shown, t
from pages.widgets.markup import html, plain
from services import bounds
from services.amounts.money import format_money
from services.language import Text, _
from services.safety.card_numbers import contains_card_number

_ALWAYS = (
    *("online", "groceries", "dining", "food_delivery", "fuel"),
    *("travel", "utilities", "movies", "abroad", "other"),
)
_ADDED = "wallet_spend_added"
_REFUSED = "wallet_spend_refused"


@dataclass(frozen=True)
class Spend:
    currency: str
    typical: dict[str, Decimal]
    own: dict[str, Decimal] | None

    @property
    def monthly(self) -> dict[str, Decimal]:
        return self.typical if self.own is None else self.own

    @property
    def total(self) -> str:
        return format_money(sum(self.monthly.values(), Decimal(0)), self.currency)

    def is_assumed(self, line: str) -> bool:
        return line in self.typical and self.monthly.get(line) == self.typical[line]


@dataclass(frozen=True)
class _Refusal:
    left_in_box: str
    reason: Text


def held_currencies() -> list[str]:
    """That of most cards first."""
    return [each for each, _count in Counter(card.currency for card in _held()).most_common()]


def spend_in(currency: str) -> Spend:
    """A line that the catalogue no longer has is left out."""
    wallet = wallet_store.current()
    market = next(card.market for card in all_cards().values() if card.currency == currency)
    budget = budget_for(market, wallet.context)
    kept = next((lines for each, lines in wallet.monthly_spend.items() if each == currency), {})
    own = {line: kept[line] for line in kept if line in categories() or line in merchants()}
    return Spend(currency, dict(budget.monthly) if budget else {}, own or None)


def editor(spend: Spend) -> None:
    html("wallet_year_spend", spend=spend, assumed=any(map(spend.is_assumed, spend.typical)))
    with st.expander(t("Change what you spend"), key="wallet_spend"):
        _context_choice(spend)
        st.caption(
            t("What you pay by card in a month, in {currency}.", currency=spend.currency)
            + " "
            + t("Count each payment once: if Amazon has its own box, leave it out of the others.")
        )
        lines = _lines(spend)
        with st.container(key="wallet_amounts"):
            for line in lines:
                _amount_box(spend, line)
        _line_adder(spend.currency, lines)
        st.markdown(plain(t("In all: {amount} a month.", amount=spend.total)))
        st.button(
            t("Go back to typical amounts"),
            disabled=spend.own is None,
            on_click=_use_typical,
            args=(spend.currency,),
        )


def read_monthly(typed: str, currency: str) -> Decimal:
    """An empty box is no spending. Raises UnreadableSpendError."""
    if contains_card_number(typed):
        raise UnreadableSpendError(_("That looks like a card number, so it was discarded."))
    amount, named = read_spend(typed.strip() or "0")
    if named not in ("", currency):
        raise UnreadableSpendError(_("Type the amount in {currency}.", currency=currency))
    if amount > bounds.MONTHLY_SPEND:
        most = format_money(Decimal(bounds.MONTHLY_SPEND), currency)
        raise UnreadableSpendError(_("Type an amount up to {amount}.", amount=most))
    return amount


def _held() -> list[Card]:
    known = wallet_store.planner().cards()
    return [known[held.id] for held in wallet_store.held()]


def _context_choice(spend: Spend) -> None:
    context = wallet_store.current().context
    key = key_for("context", context)
    st.pills(
        t("What describes you best?"),
        list(Lifestyle),
        default=context,
        format_func=lambda option: shown(Lifestyle(option).label),
        key=key,
        disabled=spend.own is not None,
        on_change=lambda: wallet_store.change(context=st.session_state[key]),
    )


def _lines(spend: Spend) -> list[str]:
    """In an order that typing does not change."""
    usual = [line for line in categories() if line in _ALWAYS or line in spend.typical]
    return list(dict.fromkeys([*usual, *_added(spend.currency), *spend.monthly]))


def _added(currency: str) -> list[str]:
    added: list[str] = st.session_state.setdefault(f"{_ADDED}_{currency}", [])
    return added


def _refusals(currency: str) -> dict[str, _Refusal]:
    refusals: dict[str, _Refusal] = st.session_state.setdefault(f"{_REFUSED}_{currency}", {})
    return refusals


def _amount_box(spend: Spend, line: str) -> None:
    amount = spend.monthly.get(line, Decimal(0))
    written = format_money(amount, spend.currency)
    refusal = _refusals(spend.currency).get(line)
    text = refusal.left_in_box if refusal else written if amount else ""
    key = key_for(f"spend_{spend.currency}_{line}", text)
    mark = f" :orange-badge[{t('assumed')}]" if spend.is_assumed(line) else ""
    with st.container(gap="xsmall"):
        st.text_input(
            plain(line_label(line)) + mark,
            text,
            key=key,
            placeholder="0",
            max_chars=bounds.CARD_CHARS,
            autocomplete="off",
            on_change=_keep_amount,
            args=(spend.currency, line, key),
        )
        if refusal:
            still = t("The sums still use {amount}.", amount=written)
            st.error(f"{plain(refusal.reason)} {plain(still)}")


def _keep_amount(currency: str, line: str, key: str) -> None:
    typed: str = st.session_state[key]
    try:
        amount = read_monthly(typed, currency)
    except UnreadableSpendError as error:
        _refusals(currency)[line] = _Refusal(
            "" if contains_card_number(typed) else typed, error.text
        )
        return
    _refusals(currency).pop(line, None)
    monthly = spend_in(currency).monthly
    if amount != monthly.get(line, 0):
        _keep(currency, monthly | {line: amount})


def _use_typical(currency: str) -> None:
    _refusals(currency).clear()
    _added(currency).clear()
    _keep(currency, {})


def _keep(currency: str, lines: dict[str, Decimal]) -> None:
    by_currency = dict([*wallet_store.current().monthly_spend.items(), (currency, lines)])
    wallet_store.change(monthly_spend={each: kept for each, kept in by_currency.items() if kept})


def _line_adder(currency: str, lines: list[str]) -> None:
    shops = merchant_lines(card for card in _held() if card.currency == currency)
    kinds = sorted(categories(), key=lambda line: shown(line_label(line)))
    key = key_for("added_line", None)
    st.selectbox(
        t("Add a shop or a kind of spending"),
        [line for line in (*shops, *kinds) if line not in lines],
        index=None,
        format_func=lambda line: shown(line_label(line)),
        placeholder=t("Choose, or type to search"),
        key=key,
        on_change=_add_line,
        args=(currency, key),
    )


def _add_line(currency: str, key: str) -> None:
    if line := st.session_state[key]:
        _added(currency).append(line)
