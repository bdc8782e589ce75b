"""Graph 1: takes in what was said about the profile, and asks for one thing that is missing.

Asking ends the run. The answer arrives as the next turn's message, and takes the loop.
"""

from langgraph.graph import END

from agents.advisor.consultation import Question
from agents.advisor.graphs.wiring import Graph, with_nodes
from agents.advisor.questions import WHY, noted, question, question_card
from agents.advisor.state import ConversationState, Run
from agents.trace import Outcome
from services.language import _

_SHARIAH_ON = _(
    "I have switched on the Shariah preference, so I will show only Shariah-compliant products. "
    "I keep that preference and nothing about your faith. "
    "Say “turn off the Shariah filter” to see everything."
)
_SHARIAH_OFF = _("The Shariah preference is off, so I will show every product.")


def identify_missing_slot(state: ConversationState, runtime: Run) -> Outcome:
    if state["unread"]:
        return Outcome({}, "The message has an answer to read first.")
    parsed, refused = state["parsed"], state["consultation"].refused
    open_slots = (slot for slot in state["missing_slots"] if slot not in refused)
    slot = None if parsed.refuses else next(open_slots, None)
    return Outcome({"to_ask": slot}, f"Next is {slot}." if slot else "Nothing more to ask.")


def ask_question(state: ConversationState, runtime: Run) -> Outcome:
    slot, consultation = state["to_ask"], state["consultation"]
    assert slot
    return Outcome(
        {
            "consultation": consultation.but(asked=slot),
            "response": [
                question(slot, consultation.market, of_other=consultation.other is not None)
            ],
            "card": question_card(slot, runtime.context.language),
        },
        f"Asked for {slot}, and waiting.",
    )


def parse_user_answer(state: ConversationState, runtime: Run) -> Outcome:
    parsed, consultation = state["parsed"], state["consultation"]
    consultation = consultation.told(parsed.values)
    profile, of_other = consultation.advised, consultation.other is not None
    details = noted(profile, set(parsed.values), consultation.market, of_other=of_other)
    notices = [*state["notices"], *details]
    if parsed.shariah:
        notices.append(_SHARIAH_ON if profile.shariah_only else _SHARIAH_OFF)
    if parsed.impossible:
        notices.append(_("That figure does not look right, so I have not used it."))
    elif parsed.unclear:
        notices.append(_("I need one clear answer."))
    if parsed.asks_why and consultation.asked:
        choice = _("Your answer stays in this conversation, and you need not give it.")
        notices += [WHY[consultation.asked], choice]
    if parsed.refuses:
        notices.append(_("That is fine. Here is what I can say without it."))
    return Outcome(
        {"consultation": consultation, "notices": notices},
        f"Read {', '.join(sorted(parsed.values)) or 'no value'}.",
        output={"impossible": list(parsed.impossible), "refuses": parsed.refuses},
    )


def update_state(state: ConversationState, runtime: Run) -> Outcome:
    parsed, consultation = state["parsed"], state["consultation"]
    doubted: list[Question] = [*parsed.impossible, *parsed.unclear]
    unfilled = [slot for slot in state["missing_slots"] if slot not in parsed.values]
    missing = list(dict.fromkeys([*doubted, *unfilled]))
    refused = [slot for slot in consultation.refused if slot not in {*parsed.values, *doubted}]
    if parsed.refuses and consultation.slot_asked and consultation.slot_asked not in refused:
        refused.append(consultation.slot_asked)
    filled = [slot for slot in ("income_monthly", "deposit", "age") if slot in parsed.values]
    consultation = consultation.but(
        refused=tuple(refused),
        answered=next(iter(filled), consultation.answered),
        asked=None if consultation.asked in parsed.values else consultation.asked,
    )
    return Outcome(
        {"consultation": consultation, "missing_slots": missing, "unread": False},
        f"Still missing: {', '.join(missing) or 'nothing'}.",
    )


def _next(state: ConversationState) -> str:
    if "error" in state:
        return END
    if state["unread"]:
        return "parse_user_answer"
    return "ask_question" if state["to_ask"] else END


def _compiled() -> Graph:
    graph = with_nodes(
        "slot_collection", identify_missing_slot, ask_question, parse_user_answer, update_state
    )
    graph.add_conditional_edges(
        "identify_missing_slot", _next, ["parse_user_answer", "ask_question", END]
    )
    graph.add_edge("parse_user_answer", "update_state")
    graph.add_edge("update_state", "identify_missing_slot")
    graph.add_edge("ask_question", END)
    return graph.compile(name="slot_collection")


SLOT_COLLECTION = _compiled()
