"""Wires the seven agents together. Any error goes straight to compliance."""

from functools import cache
from itertools import pairwise
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agents.benefits.card_intelligence import identify_card
from agents.benefits.compliance import review
from agents.benefits.errors import ExplanationError, RetrievalError
from agents.benefits.explanation import explain
from agents.benefits.language import translate
from agents.benefits.recommendation import rank_benefits
from agents.benefits.retrieval import retrieve
from agents.benefits.state import BenefitsState, Context
from agents.benefits.supervisor import build_state
from agents.trace import traced
from services.compliance import ComplianceRejectedError
from services.errors import PayanError

AGENTS = {
    "supervisor": (build_state, PayanError),
    "card_intelligence": (identify_card, PayanError),
    "retrieval": (retrieve, RetrievalError),
    "recommendation": (rank_benefits, PayanError),
    "explanation": (explain, ExplanationError),
    "language": (translate, PayanError),
    "compliance": (review, ComplianceRejectedError),
}
"""In running order, each with the error that an unforeseen fault in it is reported as."""


def outcome(state: BenefitsState) -> Literal["ok", "error"]:
    return "error" if "error" in state else "ok"


@cache
def benefits_graph() -> CompiledStateGraph[BenefitsState, Context, BenefitsState, BenefitsState]:
    graph = StateGraph(BenefitsState, context_schema=Context)
    for name, (agent, failure) in AGENTS.items():
        graph.add_node(name, traced(name, agent, failure))
    graph.add_edge(START, "supervisor")
    for name, following in pairwise(AGENTS):
        if following == "compliance":
            graph.add_edge(name, following)
        else:
            graph.add_conditional_edges(name, outcome, {"ok": following, "error": "compliance"})
    graph.add_edge("compliance", END)
    return graph.compile(name="benefits")
