"""Wires a turn: guard in, supervisor, exactly one specialist, guard out."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agents.assistant.guards import guard_in, guard_out
from agents.assistant.specialists import SPECIALISTS
from agents.assistant.state import ChatState, Context
from agents.assistant.supervisor import consult, route
from agents.trace import traced

ChatGraph = CompiledStateGraph[ChatState, Context, ChatState, ChatState]


def assistant_graph(checkpointer: BaseCheckpointSaver[Any] | None = None) -> ChatGraph:
    """An error ends the turn at once, and leaves the conversation as it was."""
    graph = StateGraph(ChatState, context_schema=Context)
    graph.add_node("guard_in", traced("guard_in", guard_in))
    graph.add_node("supervisor", traced("supervisor", route))
    graph.add_node("guard_out", traced("guard_out", guard_out))
    for name, specialist in SPECIALISTS.items():
        graph.add_node(name, traced(name, consult(specialist)))
        graph.add_conditional_edges(name, _next, ["guard_out", END])
    graph.add_edge(START, "guard_in")
    graph.add_conditional_edges("guard_in", _next, ["supervisor", "guard_out", END])
    graph.add_conditional_edges("supervisor", _next, [*SPECIALISTS, END])
    graph.add_edge("guard_out", END)
    return graph.compile(checkpointer, name="assistant")


def _next(state: ChatState) -> str:
    if "error" in state:
        return END
    return "guard_out" if "reply" in state else state.get("specialist", "supervisor")
