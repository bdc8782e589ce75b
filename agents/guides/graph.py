"""Wires the agents together. Any error goes straight to compliance."""

from functools import cache
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agents.guides.compliance import review
from agents.guides.coverage import survey
from agents.guides.document import read_document
from agents.guides.explanation import explain
from agents.guides.retrieval import retrieve
from agents.guides.state import Context, GuideState
from agents.guides.supervisor import check_request
from agents.trace import traced
from services.compliance import ComplianceRejectedError


def after_supervisor(state: GuideState) -> Literal["document", "compliance"]:
    return "compliance" if "error" in state else "document"


def after_document(state: GuideState) -> Literal["coverage", "retrieval", "compliance"]:
    if "error" in state:
        return "compliance"
    return "coverage" if state["questions"] is None else "retrieval"


def after_retrieval(state: GuideState) -> Literal["explanation", "compliance"]:
    return "compliance" if "error" in state else "explanation"


@cache
def guides_graph() -> CompiledStateGraph[GuideState, Context, GuideState, GuideState]:
    graph = StateGraph(GuideState, context_schema=Context)
    graph.add_node("supervisor", traced("supervisor", check_request))
    graph.add_node("document", traced("document", read_document))
    graph.add_node("coverage", traced("coverage", survey))
    graph.add_node("retrieval", traced("retrieval", retrieve))
    graph.add_node("explanation", traced("explanation", explain))
    graph.add_node("compliance", traced("compliance", review, ComplianceRejectedError))
    graph.add_edge(START, "supervisor")
    graph.add_conditional_edges("supervisor", after_supervisor)
    graph.add_conditional_edges("document", after_document)
    graph.add_conditional_edges("retrieval", after_retrieval)
    graph.add_edge("coverage", "compliance")
    graph.add_edge("explanation", "compliance")
    graph.add_edge("compliance", END)
    return graph.compile(name="guides")
