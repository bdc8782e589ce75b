"""The graph that counts what is left."""

from collections.abc import Sequence
from functools import cache

from langgraph.runtime import Runtime

from agents.trace import Outcome
from agents.wallet.graph import WalletGraph, wallet_graph
from agents.wallet.request import WalletRequest
from agents.wallet.state import Context, WalletState
from agents.wallet.usage.answer import UsageAnswer
from agents.wallet.usage.counting import CardCount, count_card
from agents.wallet.usage.wording import card_usage
from agents.wallet.usage.wording.reminders import reminders
from services.errors import PayanError
from services.language import _

_NOTICE = _(
    "These counts come from your own ticks and figures. Your bank's count decides. "
    "We take months, quarters and half years to follow the calendar."
)


class UsageState(WalletState, total=False):
    request: WalletRequest
    counted: Sequence[CardCount]


@cache
def usage_graph() -> WalletGraph:
    return wallet_graph(
        "wallet_usage",
        UsageState,
        WalletRequest,
        {"counting": (count_uses, PayanError), "language": (put_in_words, PayanError)},
    )


def count_uses(state: UsageState, runtime: Runtime[Context]) -> Outcome:
    """Set each tick and figure against the period that it lies in."""
    today = state["request"].as_of
    counted = [count_card(holding, today) for holding in state["holdings"]]
    perks = sum(len(card.counts) for card in counted)
    return Outcome(
        {"counted": counted},
        f"Counted perks in force: {perks}.",
        input={"as_of": today.isoformat()},
        output={"perks": perks, "spend_rules": sum(len(card.targets) for card in counted)},
    )


def put_in_words(state: UsageState, runtime: Runtime[Context]) -> Outcome:
    today, language = state["request"].as_of, state["request"].language
    draft = UsageAnswer(
        as_of=today,
        cards=[card_usage(card, today, language) for card in state["counted"]],
        reminders=[each for card in state["counted"] for each in reminders(card, today, language)],
        notices=[_NOTICE.render(language)],
    )
    return Outcome(
        {"draft": draft},
        f"Worded in {language.name.title()}.",
        input={"language": language.value},
        output={"reminders": len(draft.reminders)},
    )
