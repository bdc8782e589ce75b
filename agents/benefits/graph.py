"""Wires the seven agents together. Any error goes straight to compliance."""

from functools import cache

from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph

from agents.benefits.errors import ExplanationError
from agents.benefits.nodes.card_intelligence import identify_card
from agents.benefits.nodes.compliance import review
from agents.benefits.nodes.explanation import explain
from agents.benefits.nodes.language import translate
from agents.benefits.nodes.recommendation import rank_benefits
from agents.benefits.nodes.retrieval import retrieve
from agents.benefits.nodes.supervisor import build_state
from agents.benefits.state import BenefitsState, Context
from agents.catalogue.errors import RetrievalError
from agents.pipeline import Agents, add_in_line
from services.errors import PayanError
from services.safety.compliance import ComplianceRejectedError

AGENTS: Agents[BenefitsState, Context] = {
    "supervisor": (build_state, PayanError),
    "card_intelligence": (identify_card, PayanError),
    "retrieval": (retrieve, RetrievalError),
    "recommendation": (rank_benefits, PayanError),
    "explanation": (explain, ExplanationError),
    "language": (translate, PayanError),
    "compliance": (review, ComplianceRejectedError),
}


@cache
def benefits_graph() -> CompiledStateGraph[BenefitsState, Context, BenefitsState, BenefitsState]:
    graph = StateGraph(BenefitsState, context_schema=Context)
    add_in_line(graph, AGENTS)
    return graph.compile(name="benefits")
