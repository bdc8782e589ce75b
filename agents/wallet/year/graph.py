"""Is it worth its fee: the spending, each card alone, all together, other cards, and the words."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from langgraph.runtime import Runtime

from agents.catalogue.budget import budget_for
from agents.catalogue.cards.wording.grammar import render
from agents.trace import Outcome
from agents.wallet.answer import to_cents
from agents.wallet.graph import WalletGraph, wallet_graph
from agents.wallet.held_cards import main_currency
from agents.wallet.request import YearRequest
from agents.wallet.state import Context, WalletState
from agents.wallet.year.answer import YearAnswer
from agents.wallet.year.break_even import break_even
from agents.wallet.year.comparisons import (
    Addition,
    Plan,
    best_additions,
    best_plan,
    candidates,
    what_each_adds,
)
from agents.wallet.year.lines import purchase_of
from agents.wallet.year.pricing import Year, price
from agents.wallet.year.terms import Spending, terms_of
from agents.wallet.year.wording import wallet
from agents.wallet.year.wording.card import in_another_currency, year_of_card
from services.errors import InvalidRequestError, PayanError
from services.language import _, counted


class YearState(WalletState, total=False):
    request: YearRequest
    spending: Spending
    alone: Sequence[tuple[Year, Decimal | None]]
    """Each card in the spending's currency, with its break-even spend."""
    plan: Plan
    adds: Sequence[Decimal | None]
    additions: Sequence[Addition]


def settle_spending(state: YearState, runtime: Runtime[Context]) -> Outcome:
    """Take the person's own monthly spend, or else the typical one."""
    request, holdings = state["request"], state["holdings"]
    markets = {each.card.currency: each.card.market for each in holdings}
    market = markets.get((request.currency or main_currency(holdings)).strip().upper())
    if market is None or (budget := budget_for(market, request.context)) is None:
        raise InvalidRequestError(
            _("Give the spending in the currency of one of your cards: {names}.", names=[*markets])
        )
    typical = request.monthly_spend is None
    given = budget.monthly if request.monthly_spend is None else request.monthly_spend
    monthly = {line: cents for line, amount in given.items() if (cents := to_cents(amount))}
    if not monthly:
        raise InvalidRequestError(_("Enter what you spend in a month, in at least one category."))
    purchases = {line: purchase_of(line, request.replies) for line in monthly}
    return Outcome(
        {"spending": Spending(market, monthly, purchases, budget.assumed, request.as_of)},
        f"Took {counted(len(monthly), 'line')} of {'typical' if typical else 'given'} spending.",
        input={"context": request.context, "typical": typical},
        output={"currency": budget.assumed.currency, "lines": list(monthly)},
    )


def price_each_card(state: YearState, runtime: Runtime[Context]) -> Outcome:
    """Put all of the spending on each card in turn."""
    spending = state["spending"]
    years = [
        price(terms_of(each.card, spending, each.held.perks), spending.monthly)
        for each in state["holdings"]
        if each.card.market == spending.market
    ]
    alone = [
        (year, None if year.net is None else break_even(year.terms, spending.monthly))
        for year in years
    ]
    known = [year.terms.card.id for year in years if year.net is not None]
    return Outcome(
        {"alone": alone},
        f"Worked out a year for {counted(len(years), 'card')}; {len(known)} fully known.",
        output={"fully_known": known},
    )


def split_spending(state: YearState, runtime: Runtime[Context]) -> Outcome:
    """Find the split with the highest net, and what each card adds to it."""
    plan = best_plan([year.terms for year, _spend in state["alone"]], state["spending"].monthly)
    used = [year.terms.card.id for year in plan.split.years if year.monthly]
    return Outcome(
        {"plan": plan, "adds": what_each_adds(plan)},
        f"The best split uses {counted(len(used), 'card')}.",
        output={"used": used, "proven_best": plan.is_proven},
    )


def suggest(state: YearState, runtime: Runtime[Context]) -> Outcome:
    """Find the catalogue cards that would add most."""
    held = {each.card.id for each in state["holdings"]}
    others = candidates(runtime.context.cards.values(), held, state["spending"])
    additions = best_additions(state["plan"], others)
    return Outcome(
        {"additions": additions},
        f"Kept {len(additions)} of {counted(len(others), 'other card')}.",
        output={"cards": [each.year.terms.card.id for each in additions]},
    )


def put_in_words(state: YearState, runtime: Runtime[Context]) -> Outcome:
    request, spending, plan = state["request"], state["spending"], state["plan"]
    language, currency = request.language, spending.assumed.currency
    typical, additions = request.monthly_spend is None, state["additions"]
    priced = {
        year.terms.card.id: year_of_card(year, spend, spending, language)
        for year, spend in state["alone"]
    }
    notices = wallet.notices(plan, spending, typical=typical, suggesting=bool(additions))
    draft = YearAnswer(
        currency=currency,
        monthly_spend=wallet.spend_lines(spending.monthly, language),
        typical=typical,
        cards=[
            priced.get(each.card.id) or in_another_currency(each.card, currency, language)
            for each in state["holdings"]
        ],
        together=wallet.together(plan, state["adds"], language),
        suggestions=[wallet.suggestion(each, plan, request.as_of, language) for each in additions],
        notices=[render(each, language) for each in notices],
    )
    return Outcome(
        {"draft": draft},
        "Worded the sums from stored translations.",
        input={"language": language.value},
        output={"outcomes": {each.card_id: each.outcome for each in draft.cards}},
    )


@cache
def year_graph() -> WalletGraph:
    return wallet_graph(
        "wallet_year",
        YearState,
        YearRequest,
        {
            "spending": (settle_spending, PayanError),
            "each_card": (price_each_card, PayanError),
            "best_split": (split_spending, PayanError),
            "suggestions": (suggest, PayanError),
            "language": (put_in_words, PayanError),
        },
    )
