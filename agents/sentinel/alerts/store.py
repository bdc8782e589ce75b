"""The alert queues: reading them, and moving an alert along."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from agents.sentinel.alerts import rows, tables
from agents.sentinel.alerts.alert import (
    SEVERITIES,
    STATUSES,
    Ack,
    Alert,
    AlertPage,
    AuditEntry,
    Dashboard,
    Finding,
    Severity,
    Status,
)
from agents.sentinel.alerts.export import to_csv
from agents.sentinel.alerts.filing import Filed, Filing
from agents.sentinel.errors import AlertNotFoundError, BackwardStepError
from services import bounds
from services.clock import Clock
from services.database import Database
from services.errors import InvalidRequestError
from services.language import Text
from services.organisation import DEFAULT_ORG
from services.safety.card_numbers import hide_card_numbers

_alerts = tables.alerts.c
_MOST_URGENT_FIRST = (_alerts.rank.desc(), _alerts.score.desc(), _alerts.id)
_BATCH = 100
"""Alerts filed in one transaction: payments wait for the same write lock."""


class AlertStore:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def file(
        self,
        findings: Sequence[Finding],
        usd: Mapping[str, float],
        *,
        run_id: str,
        channels: Sequence[str] = (),
        org: str = DEFAULT_ORG,
    ) -> Iterator[Filed]:
        """Yields each batch once it is committed. `usd` has the value of each transaction."""
        for start in range(0, len(findings), _BATCH):
            with self._database.write(rows.LOCK) as connection:
                filing = Filing(
                    connection, org=org, run_id=run_id, now=self._clock(), channels=channels
                )
                filed = filing.file(findings[start : start + _BATCH], usd)
            yield filed

    def get(self, id: str, *, org: str = DEFAULT_ORG) -> Alert:
        with self._database.read() as connection:
            return _one(connection, id, org)

    def get_many(self, ids: Sequence[str], *, org: str = DEFAULT_ORG) -> list[Alert]:
        with self._database.read() as connection:
            found = rows.load(connection, ids, org)
        return [found[id] for id in ids if id in found]

    def page(
        self,
        severity: Severity | None = None,
        status: Status | None = None,
        classification: str | None = None,
        search: str | None = None,
        limit: int = bounds.ALERTS_PER_PAGE,
        offset: int = 0,
        *,
        org: str = DEFAULT_ORG,
    ) -> AlertPage:
        """Most urgent first."""
        wanted = _wanted(severity, status, classification, search, org=org)
        query = sa.select(_alerts.payload).where(*wanted).order_by(*_MOST_URGENT_FIRST)
        with self._database.read() as connection:
            total = connection.execute(sa.select(sa.func.count(_alerts.id)).where(*wanted))
            payloads = connection.scalars(query.limit(limit).offset(offset))
            return AlertPage(
                alerts=[Alert.model_validate_json(payload) for payload in payloads],
                total=total.scalar_one(),
            )

    def export_csv(self, *, org: str = DEFAULT_ORG, **filters: Any) -> bytes:
        """Every alert that `page` would find with these filters."""
        query = sa.select(_alerts.payload).where(*_wanted(**filters, org=org))
        with self._database.read() as connection:
            payloads = connection.scalars(query.order_by(*_MOST_URGENT_FIRST))
            return to_csv(map(Alert.model_validate_json, payloads))

    def alerted_transactions(self, *, org: str = DEFAULT_ORG) -> list[str]:
        query = sa.select(tables.links.c.transaction_id).filter_by(org=org).distinct()
        with self._database.read() as connection:
            return list(connection.scalars(query))

    def concerning(
        self, transaction_ids: Collection[str], *, org: str = DEFAULT_ORG
    ) -> dict[str, Severity]:
        """The alerts that hold any of these transactions, most urgent first."""
        links = tables.links.c
        found = set()
        with self._database.read() as connection:
            for chunk in rows.chunks(transaction_ids):
                holders = sa.select(links.alert_id).where(
                    links.org == org, links.transaction_id.in_(chunk)
                )
                query = sa.select(-_alerts.rank, -_alerts.score, _alerts.id)
                found |= set(map(tuple, connection.execute(query.where(_alerts.id.in_(holders)))))
        return {id: SEVERITIES[-rank] for rank, _score, id in sorted(found)}

    def acknowledge(
        self, id: str, status: Status, who: str, note: str | None = None, *, org: str = DEFAULT_ORG
    ) -> Alert:
        """Move an alert forward. Asking for the status that it has already only adds the note."""
        who, note = _typed(who, bounds.NAME_CHARS), _typed(note, bounds.NOTE_CHARS) or None
        if not who:
            raise InvalidRequestError(Text("Say who is acting on the alert."))
        with self._database.write(rows.LOCK) as connection:
            alert, now = _one(connection, id, org), self._clock()
            steps = STATUSES.index(status) - STATUSES.index(alert.ack.status)
            if steps < 0:
                raise BackwardStepError
            if not steps and not note:
                return alert
            ack = _advanced(alert.ack, status, who, now) if steps else alert.ack
            ack = ack.model_copy(update={"note": note or ack.note})
            alert = alert.model_copy(update={"ack": ack, "updated_at": now})
            rows.update(connection, alert)
            entry = rows.audit_entry(id, org, now, status if steps else "note_added", note, who)
            connection.execute(tables.audit_log.insert(), entry)
        return alert

    def audit(self, id: str, *, org: str = DEFAULT_ORG) -> list[AuditEntry]:
        """Oldest first."""
        query = tables.audit_log.select().filter_by(alert_id=id).order_by(tables.audit_log.c.id)
        with self._database.read() as connection:
            _one(connection, id, org)
            return [AuditEntry.model_validate(row) for row in connection.execute(query).mappings()]

    def summary(self, *, org: str = DEFAULT_ORG) -> Dashboard:
        query = sa.select(_alerts.rank, _alerts.status, _alerts.classifications, _alerts.day)
        with self._database.read() as connection:
            found = connection.execute(query.where(_alerts.org == org)).all()
        return Dashboard(
            by_severity=dict.fromkeys(SEVERITIES, 0) | Counter(SEVERITIES[a.rank] for a in found),
            by_status=dict.fromkeys(STATUSES, 0) | Counter(alert.status for alert in found),
            by_classification=dict(
                Counter(name for a in found for name in a.classifications.split()).most_common()
            ),
            by_day=Counter(sorted(alert.day for alert in found)),
        )


def _one(connection: sa.Connection, id: str, org: str) -> Alert:
    if not id.isalnum() or (alert := rows.load(connection, [id], org).get(id)) is None:
        raise AlertNotFoundError
    return alert


def _wanted(
    severity: Severity | None = None,
    status: Status | None = None,
    classification: str | None = None,
    search: str | None = None,
    *,
    org: str,
) -> list[sa.ColumnElement[bool]]:
    wanted = [_alerts.org == org]
    if severity:
        wanted.append(_alerts.rank == SEVERITIES.index(severity))
    if status:
        wanted.append(_alerts.status == status)
    if classification:
        wanted.append(_alerts.classifications.contains(classification, autoescape=True))
    if words := (search or "").replace("\0", "").strip():
        wanted.append(_alerts.search_text.contains(words.casefold(), autoescape=True))
    return wanted


def _typed(text: str | None, most: int) -> str:
    """The audit log cannot be corrected, so a card number must not get into it."""
    text = (text or "").replace("\0", "").strip()
    if len(text) > most:
        raise InvalidRequestError(Text("Write at most {most} characters.", {"most": most}))
    return hide_card_numbers(text)


def _advanced(ack: Ack, status: Status, who: str, now: datetime) -> Ack:
    """Closing a pending alert acknowledges it too."""
    update = {"status": status, "acked_by": ack.acked_by or who, "acked_at": ack.acked_at or now}
    if status == "closed":
        update |= {"closed_by": who, "closed_at": now}
    return ack.model_copy(update=update)
