"""Wires the three agents together. The graph runs once a run, however many rows it has."""

from collections.abc import Callable
from functools import cache
from typing import Literal

import pyarrow.compute as pc
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from agents.sentinel.alert_agent import raise_alerts
from agents.sentinel.errors import CitationsUnavailableError
from agents.sentinel.regulatory_agent import cite
from agents.sentinel.state import Context, SentinelState, needs_citation
from agents.sentinel.transaction_agent import analyse
from agents.trace import Node, Outcome, Update, traced
from services.errors import PayanError


def _streamed(
    name: str,
    agent: Callable[[SentinelState, Runtime[Context]], Outcome],
    failure: type[PayanError] = PayanError,
    *,
    essential: bool = True,
) -> Node[SentinelState, Context]:
    """A traced node that announces itself. Only an essential one's fault fails the run."""
    work = traced(name, agent, failure)

    def node(state: SentinelState, *, runtime: Runtime[Context]) -> Update:
        context, reporter = runtime.context, runtime.context.reporter
        version = context.regulations.ethos_version
        selected = pc.sum(context.transactions["selected"], min_count=0).as_py()
        start = {"graph": "sentinel", "ethosVersion": version, "transactions": selected}
        reporter.emit("on_node_start", name, start, ethos_version=version)
        update = work(state, runtime=runtime)
        if error := (update.get("error") if essential else update.pop("error", None)):
            reporter.error(name, error)
        (step,) = update["trace"]
        ending = step.model_dump(include={"status", "decision", "duration_ms"})
        reporter.emit("on_node_end", name, step.output | ending)
        return update

    return node


def after_analysis(state: SentinelState) -> Literal["cite", "alert", "stop"]:
    if "error" in state or not state["detection"].cases:
        return "stop"
    return "cite" if any(map(needs_citation, state["detection"].cases)) else "alert"


@cache
def sentinel_graph() -> CompiledStateGraph[SentinelState, Context, SentinelState, SentinelState]:
    graph = StateGraph(SentinelState, context_schema=Context)
    graph.add_node("transaction", _streamed("transaction", analyse))
    # An alert without citations is better than no alert.
    graph.add_node(
        "regulatory", _streamed("regulatory", cite, CitationsUnavailableError, essential=False)
    )
    graph.add_node("alert", _streamed("alert", raise_alerts))
    graph.add_edge(START, "transaction")
    graph.add_conditional_edges(
        "transaction", after_analysis, {"cite": "regulatory", "alert": "alert", "stop": END}
    )
    graph.add_edge("regulatory", "alert")
    graph.add_edge("alert", END)
    return graph.compile(name="sentinel")
