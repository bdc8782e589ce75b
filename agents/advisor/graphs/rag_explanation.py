"""Graph 5: answers from the banking guides with their citations, or declines."""

from dataclasses import replace

from agents.advisor.graphs.wiring import in_a_line
from agents.advisor.selection import not_shariah
from agents.advisor.state import ConversationState, Run
from agents.banking_guides.answers import Specialist, explain, not_worked_out, reworded
from agents.banking_guides.query import read_query
from agents.trace import Outcome
from services.language import _

_KINDS: dict[str, Specialist] = {"loan": "loan", "investment": "investment"}


def retrieve_documents(state: ConversationState, runtime: Run) -> Outcome:
    """By name first, and by meaning only if the question names nothing."""
    message = state["message"]
    question = message.text if message.limits.excludes else state["user_message"]
    query = read_query(question)
    guides = [guide for guide in query.guides if guide.is_product]
    if not (guides or query.uncovered):
        guides = list(query.guides)
        query = replace(query, wants_overview=True)
        if not guides and (nearest := runtime.context.nearest_guide(question)):
            guides, query = [nearest], replace(query, unknown=frozenset())
    if not guides:
        sorry = _("My guides do not explain that, so please ask your bank.")
        return Outcome({"response": [sorry], "card": {"type": "declined"}}, "No guide covers it.")
    return Outcome({"guides": guides, "query": query}, f"Found {', '.join(g.id for g in guides)}.")


def grounded_generation(state: ConversationState, runtime: Run) -> Outcome:
    guides, context = state["guides"], runtime.context
    found = explain(_KINDS.get(guides[0].type, "support"), guides, state["query"], context.language)
    found = reworded(found, context.model, context.language, context.awaited)
    return Outcome({"explanation": found}, found.decision)


def format_explanation(state: ConversationState, runtime: Run) -> Outcome:
    found = state["explanation"]
    sources = dict.fromkeys(source for guide in state["guides"] for source in guide.sources)
    card = (found.structured_data or {}) | {"citations": [one.model_dump() for one in sources]}
    notes = not_shariah(state["guides"], state["consultation"]) + not_worked_out(state["query"])
    return Outcome(
        {"response": [found.text, *notes], "card": card}, f"Cited {len(sources)} sources."
    )


RAG_EXPLANATION = in_a_line(
    "rag_explanation", retrieve_documents, grounded_generation, format_explanation
)
