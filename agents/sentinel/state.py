"""What flows through the graph, and what its agents depend on."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import add, or_
from typing import Annotated, TypedDict

import pyarrow as pa

from agents.sentinel.alerts.outbox import Outbox
from agents.sentinel.alerts.store import AlertStore
from agents.sentinel.detection import Case, Detection, RuleBook
from agents.sentinel.events import Reporter
from agents.sentinel.regulatory import Regulations, Snippet
from agents.sentinel.sanctions import Screener
from agents.trace import Step
from services.errors import PayanError

CITATION_SCORE = 0.65


@dataclass(frozen=True)
class Context:
    transactions: pa.Table
    rules: RuleBook
    screener: Screener
    regulations: Regulations
    alerts: AlertStore
    outbox: Outbox
    reporter: Reporter
    org: str


class SentinelState(TypedDict, total=False):
    detection: Detection
    snippets: Mapping[int, list[Snippet]]
    """By the position of the case."""
    counters: Annotated[dict[str, int], or_]
    error: PayanError
    trace: Annotated[list[Step], add]


def needs_citation(case: Case) -> bool:
    return case.needs_citation or case.score >= CITATION_SCORE
