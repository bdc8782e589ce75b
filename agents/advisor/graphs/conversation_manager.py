"""Graph 0: reads the message, finds what is missing, and invokes the graph that can answer."""

from dataclasses import replace

from agents.advisor.follow_ups import goal_of, says_something
from agents.advisor.graphs.comparison import COMPARISON
from agents.advisor.graphs.eligibility import ELIGIBILITY
from agents.advisor.graphs.product_retrieval import PRODUCT_RETRIEVAL
from agents.advisor.graphs.rag_explanation import RAG_EXPLANATION
from agents.advisor.graphs.slot_collection import SLOT_COLLECTION
from agents.advisor.graphs.wiring import Graph, in_a_line
from agents.advisor.profile import Slot
from agents.advisor.questions import noted
from agents.advisor.reading import read_message
from agents.advisor.rules import permitted, slots_needed
from agents.advisor.selection import in_scope, scope_said, shariah_only
from agents.advisor.state import ConversationState, Json, Run
from agents.advisor.subjects import for_a_lump_sum
from agents.banking_guides.answers import not_used
from agents.banking_guides.query import find_guides
from agents.trace import Outcome, run_graph
from services.language import _

_ANSWERS = {
    "eligibility": ELIGIBILITY,
    "explore": PRODUCT_RETRIEVAL,
    "compare": COMPARISON,
    "explain": RAG_EXPLANATION,
}
_CORE_SLOTS: list[Slot] = ["age", "income_monthly", "employment_type"]
_NO_INTEREST = _(
    "For no interest, I kept to Shariah-compliant products. Such a deposit shares in profit, "
    "and such finance is not free: it has a mark-up or a fee."
)
_MOVED = {
    "IN": _("I am now showing products for India, in rupees."),
    "BD": _("I am now showing products for Bangladesh, in taka."),
}


def parse_message(state: ConversationState, runtime: Run) -> Outcome:
    before = state["consultation"].with_context(runtime.context.user_context)
    message = read_message(state["user_message"], before, runtime.context.catalogue)
    consultation, parsed = message.consultation, message.parsed
    notices = [] if consultation.market == before.market else [_MOVED[consultation.market]]
    return Outcome(
        {
            "consultation": consultation,
            "message": message,
            "request": message.request,
            "parsed": parsed,
            "unread": says_something(parsed),
            "notices": notices + noted(consultation.profile, set(message.own), consultation.market),
        },
        f"The market is {consultation.market}.",
        output={"gives": sorted(parsed.values)},
    )


def detect_intent(state: ConversationState, runtime: Run) -> Outcome:
    message, consultation, context = state["message"], state["consultation"], runtime.context
    text = message.text
    products = context.catalogue.named_in(text, consultation.market)
    named, request = tuple(product.id for product in products), state["request"]
    if message.picked:
        named = (*message.picked, *(named if request.intent == "compare" else ()))
        request = replace(request, types=(), category=None)
    if any(p.shariah_compliant and p.name.casefold() in text.casefold() for p in products):
        # The "Mudaraba" in a product's name asks for no filter.
        request = replace(request, islamic=False)
    goal = goal_of(
        text,
        request,
        state["parsed"],
        named,
        context.hint,
        consultation,
        message.limits,
        qualifies=message.qualifies,
    )
    # No guide defines a product of the catalogue, or "deposits except FD".
    if goal.intent == "explain" and (named or message.limits) and not find_guides(text):
        goal = goal.model_copy(update={"intent": "explore"})
    notices = state["notices"]
    if goal.intent != "explain":
        goal = for_a_lump_sum(
            goal, state["parsed"], in_scope(goal, consultation, context.catalogue)
        )
        if unused := message.unused(context.catalogue):
            goal = goal.model_copy(update={"partial": True})
        consultation = consultation.but(goal=goal)
        notices = [*notices, *not_used(unused), *([_NO_INTEREST] if request.no_interest else [])]
    same = goal is state["consultation"].goal
    return Outcome(
        {"goal": goal, "consultation": consultation, "notices": notices},
        f"The last request, {goal.intent}, stands." if same else f"The intent is {goal.intent}.",
        output={"intent": goal.intent, "category": goal.category, "types": list(goal.types)},
    )


def check_missing_slots(state: ConversationState, runtime: Run) -> Outcome:
    goal, consultation = state["goal"], state["consultation"]
    missing: list[str] = []
    if goal.intent == "compare" and not goal.has_subject:
        missing = ["product_type"]
    elif goal.intent == "eligibility":
        wanted = in_scope(goal, consultation, runtime.context.catalogue)
        needed = slots_needed(
            {product.type for product in permitted(wanted, shariah_only(goal, consultation))}
        )
        # A deposit decides one type alone, so it holds up no wider request.
        if set(needed) & set(_CORE_SLOTS):
            needed = _CORE_SLOTS
        missing = [slot for slot in needed if not consultation.advised.knows(slot)]
    return Outcome({"missing_slots": missing}, f"Missing: {', '.join(missing) or 'nothing'}.")


def route_and_invoke(state: ConversationState, runtime: Run) -> Outcome:
    """When the last slot fills, the request that waited for it is answered at once."""
    ran: list[Graph] = []
    latest: Json = dict(state)

    def invoke(child: Graph) -> None:
        ran.append(child)
        context = runtime.context
        latest.update(run_graph(child, latest | {"trace": []}, context, context.on_step))

    if state["missing_slots"] or state["unread"]:
        invoke(SLOT_COLLECTION)
    if "response" not in latest and "error" not in latest:
        if state["goal"].intent != "explain":
            latest["consultation"] = latest["consultation"].but(asked=None)
            latest["notices"] = [
                *latest["notices"],
                *scope_said(state["goal"], latest["consultation"], runtime.context.catalogue),
            ]
        invoke(_ANSWERS[state["goal"].intent])
    graphs = [str(child.name) for child in ran]
    return Outcome(latest, f"Invoked {' and '.join(graphs)}.", output={"graphs": graphs})


CONVERSATION_MANAGER = in_a_line(
    "conversation_manager", parse_message, detect_intent, check_missing_slots, route_and_invoke
)
