"""The one way in to the wallet's graphs, for the page, the API, the command and the chat."""

from collections.abc import Callable, Mapping
from copy import copy
from datetime import date
from typing import TYPE_CHECKING, Any

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.trace import OnStep, run_graph
from agents.wallet.purchase.answer import PurchaseAnswer, Sheet
from agents.wallet.state import Context
from agents.wallet.usage.answer import UsageAnswer
from agents.wallet.year.answer import YearAnswer
from services.safety.compliance import disclaimers
from services.settings import Settings

# LangGraph is slow to import, which the first paint should not wait for.
if TYPE_CHECKING:
    from agents.wallet.graph import WalletGraph


class WalletPlanner:
    """Keeps nothing of a request. Each method raises a PayanError for one that is at fault."""

    def __init__(
        self,
        settings: Settings,
        today: Callable[[], date] = date.today,
        cards: Callable[[], Mapping[str, Card]] = all_cards,
    ) -> None:
        self.today = today
        self.cards = cards
        self.disclaimers = disclaimers(remote_model=False, shared_server=settings.serves_others)

    def knowing(self, own_cards: Mapping[str, Card]) -> "WalletPlanner":
        """A planner for one person, whose own cards stand in for any of ours with the same id."""
        planner = copy(self)
        planner.cards = lambda: {**self.cards(), **own_cards}
        return planner

    def best(self, request: Mapping[str, object], on_step: OnStep | None = None) -> PurchaseAnswer:
        """Which card to pay with, for the fields of `PurchaseRequest`."""
        from agents.wallet.purchase.graph import purchase_graph

        answer: PurchaseAnswer = self._run(purchase_graph(), request, on_step)
        return answer

    def sheet(self, request: Mapping[str, object], on_step: OnStep | None = None) -> Sheet:
        """Which card for each everyday kind of spending, for the fields of `WalletRequest`."""
        from agents.wallet.purchase.graph import sheet_graph

        answer: Sheet = self._run(sheet_graph(), request, on_step)
        return answer

    def year(self, request: Mapping[str, object], on_step: OnStep | None = None) -> YearAnswer:
        """What each card is worth in a year, for the fields of `YearRequest`."""
        from agents.wallet.year.graph import year_graph

        answer: YearAnswer = self._run(year_graph(), request, on_step)
        return answer

    def usage(self, request: Mapping[str, object], on_step: OnStep | None = None) -> UsageAnswer:
        """What is left of each counted perk, for the fields of `WalletRequest`."""
        from agents.wallet.usage.graph import usage_graph

        answer: UsageAnswer = self._run(usage_graph(), request, on_step)
        return answer

    def _run(
        self, graph: "WalletGraph", request: Mapping[str, object], on_step: OnStep | None
    ) -> Any:
        context = Context(self.cards(), self.today(), self.disclaimers)
        state = run_graph(graph, {"raw": request}, context, on_step)
        if error := state.get("error"):
            raise error
        return state["answer"].model_copy(update={"trace": state["trace"]})
