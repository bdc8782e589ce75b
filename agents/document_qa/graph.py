"""Wires the agents together. Any error goes straight to compliance."""

from functools import cache
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agents.document_qa.compliance import review
from agents.document_qa.coverage import survey
from agents.document_qa.drafting import draft_facts
from agents.document_qa.explanation import explain
from agents.document_qa.indexing import read_document
from agents.document_qa.retrieval import retrieve
from agents.document_qa.state import Context, DocumentState
from agents.document_qa.supervisor import check_request
from agents.trace import traced
from services.safety.compliance import ComplianceRejectedError


def after_supervisor(state: DocumentState) -> Literal["document", "compliance"]:
    return "compliance" if "error" in state else "document"


def after_document(state: DocumentState) -> Literal["drafting", "retrieval", "compliance"]:
    if "error" in state:
        return "compliance"
    return "drafting" if state["questions"] is None else "retrieval"


def after_drafting(state: DocumentState) -> Literal["coverage", "compliance"]:
    return "compliance" if "error" in state else "coverage"


def after_retrieval(state: DocumentState) -> Literal["explanation", "compliance"]:
    return "compliance" if "error" in state else "explanation"


@cache
def guides_graph() -> CompiledStateGraph[DocumentState, Context, DocumentState, DocumentState]:
    graph = StateGraph(DocumentState, context_schema=Context)
    graph.add_node("supervisor", traced("supervisor", check_request))
    graph.add_node("document", traced("document", read_document))
    graph.add_node("drafting", traced("drafting", draft_facts))
    graph.add_node("coverage", traced("coverage", survey))
    graph.add_node("retrieval", traced("retrieval", retrieve))
    graph.add_node("explanation", traced("explanation", explain))
    graph.add_node("compliance", traced("compliance", review, ComplianceRejectedError))
    graph.add_edge(START, "supervisor")
    graph.add_conditional_edges("supervisor", after_supervisor)
    graph.add_conditional_edges("document", after_document)
    graph.add_conditional_edges("retrieval", after_retrieval)
    graph.add_conditional_edges("drafting", after_drafting)
    graph.add_edge("coverage", "compliance")
    graph.add_edge("explanation", "compliance")
    graph.add_edge("compliance", END)
    return graph.compile(name="guides")
