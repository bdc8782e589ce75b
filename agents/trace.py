"""The step that every agent reports, which the pages, the API and the command all consume."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

from pydantic import BaseModel, JsonValue

from services.errors import PayanError, log_unexpected
from services.safety.compliance import approve

# Pages import Step before their first paint, and LangGraph is slow to import.
if TYPE_CHECKING:
    from _typeshed import DataclassInstance
    from langgraph.graph.state import CompiledStateGraph
    from langgraph.runtime import Runtime

logger = logging.getLogger(__name__)

State = TypeVar("State", contravariant=True)
Context = TypeVar("Context", bound="DataclassInstance")
Update = dict[str, Any]


class Step(BaseModel):
    agent: str
    status: Literal["ok", "error"]
    decision: str
    input: dict[str, JsonValue] = {}
    output: dict[str, JsonValue] = {}
    duration_ms: float


OnStep = Callable[[Step], None]


@dataclass(frozen=True)
class Outcome:
    """What an agent returns. Only what it lists here is traced; the state itself never is."""

    update: Update
    decision: str
    input: Mapping[str, Any] = field(default_factory=dict)
    output: Mapping[str, Any] = field(default_factory=dict)


class Node(Protocol[State, Context]):
    def __call__(self, state: State, *, runtime: Runtime[Context]) -> Update: ...


def traced(
    name: str,
    agent: Callable[[State, Runtime[Context]], Outcome],
    failure: type[PayanError] = PayanError,
) -> Node[State, Context]:
    """Make an agent a node that appends its step to `trace` and puts any fault in `error`.

    An agent may raise a PayanError. Anything else is logged, and reported as `failure`.
    """

    def node(state: State, *, runtime: Runtime[Context]) -> Update:
        started = time.perf_counter()
        try:
            outcome = agent(state, runtime)
        except PayanError as error:
            outcome = failed(error)
        except Exception as error:
            log_unexpected(logger, name, error)
            outcome = failed(failure())
        step = Step(
            agent=name,
            status="error" if outcome.update.get("error") else "ok",
            decision=outcome.decision,
            input=dict(outcome.input),
            output=dict(outcome.output),
            duration_ms=round((time.perf_counter() - started) * 1000, 2),
        )
        withheld = {"decision": "Withheld by the compliance check.", "input": {}, "output": {}}
        return outcome.update | {"trace": [approve(step) or step.model_copy(update=withheld)]}

    return node


def failed(error: PayanError) -> Outcome:
    return Outcome({"error": error}, str(error), output={"error_code": error.code})


def run_graph(
    graph: CompiledStateGraph[Any, Context, Any, Any],
    state: Mapping[str, Any],
    context: Context,
    on_step: OnStep | None = None,
) -> dict[str, Any]:
    """Run a graph of traced nodes to its end, reporting each step as it finishes."""
    from services.safety.privacy import own_run  # LangSmith is slow to import too.

    reported = 0
    latest: dict[str, Any] = {}
    with own_run():
        for latest in graph.stream(state, context=context, stream_mode="values"):
            steps = latest.get("trace", [])
            if on_step:
                for step in steps[reported:]:
                    on_step(step)
            reported = len(steps)
    return latest
