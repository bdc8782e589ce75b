"""The wallet's graphs. Each checks the request, finds the cards, does one job and is reviewed."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from pydantic import ValidationError

from agents.catalogue.errors import UnknownCardError
from agents.catalogue.vocabulary import is_given
from agents.pipeline import Agents, add_in_line
from agents.trace import Outcome
from agents.wallet.held_cards import hold
from agents.wallet.request import WalletRequest
from agents.wallet.state import Context, WalletState
from services.errors import InvalidRequestError, PayanError
from services.language import _
from services.safety.card_numbers import contains_card_number
from services.safety.compliance import ComplianceRejectedError, approve

WalletGraph = CompiledStateGraph[Any, Context, Any, Any]
_VERBATIM = frozenset({"id", "card_id", "name", "source_url"})


class CardNumberGivenError(InvalidRequestError):
    text = _("That looks like a card number, so it was discarded. The wallet needs only names.")


def wallet_graph(
    name: str, state: type[WalletState], request: type[WalletRequest], job: Agents[Any, Context]
) -> WalletGraph:
    graph: StateGraph[Any, Context, Any, Any] = StateGraph(state, context_schema=Context)
    agents: Agents[Any, Context] = {
        "supervisor": (partial(check_request, request), PayanError),
        "card_intelligence": (find_cards, PayanError),
        **job,
        "compliance": (review, ComplianceRejectedError),
    }
    add_in_line(graph, agents)
    return graph.compile(name=name)


def check_request(
    model: type[WalletRequest], state: WalletState, runtime: Runtime[Context]
) -> Outcome:
    """Validate the request, and drop the raw copy of it."""
    fields = {name: value for name, value in state["raw"].items() if is_given(value)}
    if any(contains_card_number(str(value)) for value in fields.values()):
        raise CardNumberGivenError
    try:
        request = model.model_validate({"as_of": runtime.context.today} | fields)
    except ValidationError as error:
        raise InvalidRequestError.naming(error.errors()) from None
    return Outcome(
        {"request": request, "raw": {}},
        "The request is valid.",
        input={"fields": [name for name in model.model_fields if name in fields]},
        output={"language": request.language.value, "as_of": request.as_of.isoformat()},
    )


def find_cards(state: Mapping[str, Any], runtime: Runtime[Context]) -> Outcome:
    """Look each card up, and apply the holder's choices to it."""
    request: WalletRequest = state["request"]
    known = runtime.context.cards
    if unknown := [held.id for held in request.cards if held.id not in known]:
        raise UnknownCardError(_("We know no card with the id {ids}.", ids=unknown))
    holdings = [hold(known[held.id], held, request.replies) for held in request.cards]
    return Outcome(
        {"holdings": holdings},
        f"Found {len(holdings)} of {len(request.cards)} cards.",
        input={"replies": dict(request.replies)},
        output={"cards": [each.card.id for each in holdings]},
    )


def review(state: Mapping[str, Any], runtime: Runtime[Context]) -> Outcome:
    """Ends every path, and has the final veto over every field shown."""
    if error := state.get("error"):
        if contains_card_number(str(error)):
            raise ComplianceRejectedError
        return Outcome({}, "Approved the error message.", input={"error_code": error.code})
    language = state["request"].language
    disclaimers = [each.render(language) for each in runtime.context.disclaimers]
    draft = state["draft"].model_copy(update={"disclaimers": disclaimers})
    answer = approve(draft, verbatim=_VERBATIM)
    if answer is None:
        raise ComplianceRejectedError
    softened = answer is not draft
    return Outcome(
        {"answer": answer},
        "Approved, with promises softened." if softened else "Approved.",
        output={"approved": True, "softened": softened, "disclaimers": len(disclaimers)},
    )
