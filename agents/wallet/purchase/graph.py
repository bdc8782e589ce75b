"""The agents that rank the cards for one purchase, and those that make the sheet."""

from collections.abc import Mapping, Sequence
from functools import cache

from langgraph.runtime import Runtime

from agents.trace import Outcome
from agents.wallet.contents import Reply
from agents.wallet.graph import WalletGraph, wallet_graph
from agents.wallet.held_cards import hold, main_currency
from agents.wallet.purchase.presentation import Ranking, present
from agents.wallet.purchase.questions import Doubt, doubts_about, with_replies
from agents.wallet.purchase.quote import Quote, quote, ranked
from agents.wallet.purchase.reading import Bought, read_purchase
from agents.wallet.purchase.sheet import Choice, choices, present_sheet
from agents.wallet.request import PurchaseRequest, WalletRequest
from agents.wallet.state import Context, WalletState
from services.errors import PayanError


class PurchaseState(WalletState, total=False):
    request: PurchaseRequest
    bought: Bought
    ranking: Ranking


class SheetState(WalletState, total=False):
    request: WalletRequest
    choices: Sequence[Choice]


@cache
def purchase_graph() -> WalletGraph:
    job = {"purchase": read, "rewards": rank, "language": write}
    agents = {name: (agent, PayanError) for name, agent in job.items()}
    return wallet_graph("wallet_best", PurchaseState, PurchaseRequest, agents)


@cache
def sheet_graph() -> WalletGraph:
    job = {"rewards": choose, "language": write_sheet}
    agents = {name: (agent, PayanError) for name, agent in job.items()}
    return wallet_graph("wallet_sheet", SheetState, WalletRequest, agents)


def read(state: PurchaseState, runtime: Runtime[Context]) -> Outcome:
    """Turn the words into a purchase and a price."""
    request = state["request"]
    bought = read_purchase(request.purchase, request.amount, state["holdings"])
    price = {"amount": bought.amount and f"{bought.amount:f}", "currency": bought.currency}
    return Outcome(
        {"bought": bought},
        "Read the purchase." if bought.recognised else "The kind of purchase is not known.",
        output=vars(bought.purchase) | price | {"warnings": len(bought.warnings)},
    )


def rank(state: PurchaseState, runtime: Runtime[Context]) -> Outcome:
    """Work out each card's net, and find the questions whose reply would change one."""
    bought, as_of = state["bought"], state["request"].as_of
    replies = {**state["request"].replies, **bought.replies}
    compared = [each for each in state["holdings"] if each.card.currency == bought.currency]

    def quotes(given: Mapping[str, Reply]) -> list[Quote]:
        purchase = with_replies(bought.purchase, given)
        cards = (hold(runtime.context.cards[h.card.id], h.held, given).card for h in compared)
        return [quote(card, purchase, bought.amount, as_of) for card in cards]

    def matters(doubt: Doubt) -> bool:
        one, other = ([q.reward for q in quotes(replies | {doubt.id: r})] for r in doubt.options)
        return one != other

    open_doubts = (each for each in doubts_about(bought.purchase) if each.id not in bought.replies)
    ranking = Ranking(
        with_replies(bought.purchase, replies),
        ranked(quotes(replies)),
        list(filter(matters, open_doubts)),
        replies,
        [each.card for each in state["holdings"] if each.card.currency != bought.currency],
    )
    return Outcome(
        {"ranking": ranking},
        f"Ranked {len(compared)} of {len(state['holdings'])} cards by their net.",
        output={
            "rules": {each.card.id: each.rule and each.rule.id for each in ranking.quotes},
            "questions": [doubt.id for doubt in ranking.doubts],
        },
    )


def write(state: PurchaseState, runtime: Runtime[Context]) -> Outcome:
    request = state["request"]
    draft = present(state["bought"], state["ranking"], request.as_of, request.language)
    return Outcome({"draft": draft}, f"Written in {request.language.name.title()}.")


def choose(state: SheetState, runtime: Runtime[Context]) -> Outcome:
    """Rank the cards of the wallet's main currency for each everyday purchase."""
    request, currency = state["request"], main_currency(state["holdings"])
    cards = [each.card for each in state["holdings"] if each.card.currency == currency]
    rows = choices(cards, request.replies, request.as_of)
    return Outcome({"choices": rows}, f"Chose a card for {len(rows)} kinds of spending.")


def write_sheet(state: SheetState, runtime: Runtime[Context]) -> Outcome:
    request, currency = state["request"], main_currency(state["holdings"])
    left_out = [each.card for each in state["holdings"] if each.card.currency != currency]
    draft = present_sheet(state["choices"], left_out, request.as_of, request.language)
    return Outcome({"draft": draft}, f"Written in {request.language.name.title()}.")
