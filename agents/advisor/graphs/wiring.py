"""Builds a graph over the shared state, with every node traced under the graph's name."""

from collections.abc import Callable
from itertools import pairwise

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agents.advisor.state import Context, ConversationState, Run
from agents.trace import Outcome, traced

Agent = Callable[[ConversationState, Run], Outcome]
Builder = StateGraph[ConversationState, Context, ConversationState, ConversationState]
Graph = CompiledStateGraph[ConversationState, Context, ConversationState, ConversationState]


def with_nodes(name: str, *agents: Agent) -> Builder:
    graph = StateGraph(ConversationState, context_schema=Context)
    for agent in agents:
        graph.add_node(agent.__name__, traced(f"{name}.{agent.__name__}", agent))
    graph.add_edge(START, agents[0].__name__)
    return graph


def in_a_line(name: str, *agents: Agent) -> Graph:
    """Each node follows the last, until one of them fails or has the response."""
    graph = with_nodes(name, *agents)
    for agent, following in pairwise(agents):
        graph.add_conditional_edges(
            agent.__name__, _is_over, {True: END, False: following.__name__}
        )
    graph.add_edge(agents[-1].__name__, END)
    return graph.compile(name=name)


def _is_over(state: ConversationState) -> bool:
    return "error" in state or "response" in state
