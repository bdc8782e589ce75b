"""The record of each run: what it looked at, what each agent did, and its counters."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from itertools import cycle
from typing import Literal
from uuid import uuid4

import sqlalchemy as sa
from pydantic import BaseModel

from agents.sentinel.alerts import tables
from agents.sentinel.detection import RuleRun
from agents.sentinel.errors import RunInterruptedError
from agents.sentinel.selection import Selection
from agents.trace import Step
from services.database import Database, LockBusyError
from services.organisation import DEFAULT_ORG

_runs = tables.runs.c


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
    """A run holds a lock while it lasts. The lock ends with its process, which shows a kill."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def claim(self) -> Iterator[str]:
        """Yields a new run's id. It takes the first free lock, as SQLite keeps a file for each."""
        with ExitStack() as held:
            for slot in cycle(range(256)):
                run_id = f"{uuid4().hex[:-2]}{slot:02x}"
                with suppress(LockBusyError):
                    held.enter_context(self._database.exclusive(_lock(run_id), patience=0))
                    break
            yield run_id

    def begin(self, run: RunSummary, *, org: str = DEFAULT_ORG) -> None:
        row = {"id": run.run_id, "org": org, "started_at": run.started_at}
        with self._database.write() as connection:
            connection.execute(tables.runs.insert(), row | {"summary": run.model_dump_json()})

    def end(self, run: RunSummary) -> None:
        with self._database.write() as connection:
            _save(connection, run)

    def latest(self, limit: int, *, org: str = DEFAULT_ORG) -> list[RunSummary]:
        query = sa.select(_runs.summary).where(_runs.org == org).order_by(_runs.started_at.desc())
        with self._database.read() as connection:
            summaries = connection.scalars(query.limit(limit)).all()
        runs = map(RunSummary.model_validate_json, summaries)
        return [self._checked(run) if run.status == "running" else run for run in runs]

    def _checked(self, run: RunSummary) -> RunSummary:
        """Record a run as failed if nothing holds its lock."""
        query = sa.select(_runs.summary).where(_runs.id == run.run_id)
        with (
            suppress(LockBusyError),
            self._database.exclusive(_lock(run.run_id), patience=0) as turn,
            turn.write() as connection,
        ):
            # It may have ended since it was read.
            run = RunSummary.model_validate_json(connection.execute(query).scalar_one())
            if run.status == "running":
                errors = [RunInterruptedError().body()]
                run = run.model_copy(update={"status": "failed", "errors": errors})
                _save(connection, run)
        return run


def _lock(run_id: str) -> str:
    return f"run-{run_id[-2:]}"


def _save(connection: sa.Connection, run: RunSummary) -> None:
    statement = tables.runs.update().filter_by(id=run.run_id)
    connection.execute(statement.values(summary=run.model_dump_json()))
