"""An alert, and the views of many."""

from datetime import date, datetime
from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, field_validator

from agents.sentinel.regulatory import Snippet

Severity = Literal["low", "medium", "high"]
Status = Literal["pending", "acknowledged", "closed"]
Queue = Literal["front_office", "compliance", "escalation"]
Classification = Literal[
    "structuring", "sanctions", "velocity", "corridor", "round-tripping", "other"
]

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
"""Mildest first."""
STATUSES: tuple[Status, ...] = get_args(Status)
"""In the order that an alert passes through them."""
QUEUES: dict[Severity, Queue] = {
    "low": "front_office",
    "medium": "compliance",
    "high": "escalation",
}


class Hit(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    rule_id: str
    rationale: str
    weight: float
    evidence: dict[str, Any] = {}


class AudienceSummaries(BaseModel):
    front: str
    compliance: str
    legal: str


class Ack(BaseModel):
    status: Status = "pending"
    acked_by: str | None = None
    acked_at: datetime | None = None
    closed_by: str | None = None
    closed_at: datetime | None = None
    note: str | None = None


class Finding(BaseModel):
    """The facts of an alert, from which its wording follows."""

    transaction_id: str
    transaction_ids: list[str]
    customer_id: str | None
    score: float
    severity: Severity
    critical: bool
    classifications: list[str]
    jurisdictions: list[str]
    total_usd: float
    """Gross: every transaction counts, even one that hands on the money of another."""
    first_transaction_at: datetime
    last_transaction_at: datetime
    rule_hits: list[Hit]
    regulatory_snippets: list[Snippet]
    rules_version: str
    ethos_version: str

    @field_validator("classifications")
    @classmethod
    def _other_only_alone(cls, names: list[str]) -> list[str]:
        return [name for name in names if name != "other"] or names

    @property
    def follows_money(self) -> bool:
        """Whether one sum passes through several of its transactions."""
        return any("hops" in hit.evidence for hit in self.rule_hits)

    @property
    def rank(self) -> int:
        return SEVERITIES.index(self.severity)

    @property
    def rule_ids(self) -> list[str]:
        """Heaviest first."""
        hits = sorted(self.rule_hits, key=lambda hit: -hit.weight)
        return list(dict.fromkeys(hit.rule_id for hit in hits))


class Alert(Finding):
    id: str
    queue: Queue
    rationale_summary: str
    recommended_actions: list[str]
    """Safe for the front office to see."""
    compliance_actions: list[str]
    audience_summaries: AudienceSummaries
    ack: Ack = Ack()
    related_alert_ids: list[str] = []
    """Other alerts that held some of these transactions when this one was raised or grew."""
    run_id: str
    created_at: datetime
    updated_at: datetime


class AlertPage(BaseModel):
    alerts: list[Alert]
    total: int


class AuditEntry(BaseModel):
    at: datetime
    who: str
    event: str
    note: str | None = None


class Dashboard(BaseModel):
    by_severity: dict[str, int]
    by_status: dict[str, int]
    by_classification: dict[str, int]
    by_day: dict[date, int]
    """By the day of each alert's latest transaction, in UTC."""
