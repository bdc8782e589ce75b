"""The record of each run: what it looked at, what each agent did, and its counters."""

from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from agents.sentinel.alerts import tables
from agents.sentinel.detection import RuleRun
from agents.sentinel.selection import Selection
from agents.trace import Step
from services.database import Database
from services.organisation import DEFAULT_ORG


class RunSummary(BaseModel):
    run_id: str
    status: Literal["running", "finished", "failed"] = "running"
    selection: Selection
    started_at: datetime
    finished_at: datetime | None = None
    rules_version: str
    ethos_version: str
    transactions: int
    new_alerts: int = 0
    extended_alerts: int = 0
    withheld_alerts: int = 0
    alert_ids: list[str] = []
    """Every alert that concerns the selected transactions, new or not, most urgent first."""
    by_severity: dict[str, int] = {}
    """Of `alert_ids`."""
    citations_count: int = 0
    rce_cache_hits: int = 0
    rules: list[RuleRun] = []
    errors: list[dict[str, str]] = []
    trace: list[Step] = []


class RunLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, run: RunSummary, *, org: str = DEFAULT_ORG) -> None:
        row = {"id": run.run_id, "org": org, "started_at": run.started_at}
        with self._database.write() as connection:
            connection.execute(tables.runs.insert(), row | {"summary": run.model_dump_json()})

    def end(self, run: RunSummary) -> None:
        statement = tables.runs.update().filter_by(id=run.run_id)
        with self._database.write() as connection:
            connection.execute(statement.values(summary=run.model_dump_json()))

    def latest(self, limit: int, *, org: str = DEFAULT_ORG) -> list[RunSummary]:
        runs = tables.runs.c
        query = sa.select(runs.summary).where(runs.org == org).order_by(runs.started_at.desc())
        with self._database.read() as connection:
            summaries = connection.scalars(query.limit(limit))
            return [RunSummary.model_validate_json(summary) for summary in summaries]
