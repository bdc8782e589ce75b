"""Files findings as alerts, with their audit entries and outgoing messages, all or nothing."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from uuid import uuid4

import sqlalchemy as sa
from jsonschema import Draft202012Validator

from agents.sentinel.alerts import rows, tables
from agents.sentinel.alerts.alert import Alert, Finding
from agents.sentinel.alerts.matching import alert_to_grow, combine, is_news
from agents.sentinel.alerts.wording import word
from services.bundled import DATA
from services.language import counted


@dataclass
class Filed:
    created: list[Alert] = field(default_factory=list)
    grown: list[Alert] = field(default_factory=list)
    withheld: list[tuple[Finding, list[str]]] = field(default_factory=list)
    """Those that the ethos gate refused, each with its violations."""
    messages: int = 0


class Filing:
    """One batch, inside a transaction that holds the alerts' lock."""

    def __init__(
        self,
        connection: sa.Connection,
        *,
        org: str,
        run_id: str,
        now: datetime,
        channels: Sequence[str],
    ) -> None:
        self._connection = connection
        self._org = org
        self._run_id = run_id
        self._now = now
        self._channels = channels

    def file(self, findings: Sequence[Finding], usd: Mapping[str, float]) -> Filed:
        holders = self._holders(findings)
        stored = rows.load(self._connection, set().union(*holders.values()), self._org)
        changed: dict[str, Alert] = {}
        filed = Filed()
        for finding in findings:
            ids = sorted(set().union(*(holders[id] for id in finding.transaction_ids)))
            known = [changed.get(id) or stored[id] for id in ids]
            if not is_news(finding, known):
                continue
            alert = self._alert_for(finding, known, usd)
            if faults := violations(alert):
                filed.withheld.append((finding, faults))
                continue
            changed[alert.id] = alert
            for id in finding.transaction_ids:
                holders[id].add(alert.id)
        filed.created = [alert for id, alert in changed.items() if id not in stored]
        filed.grown = [alert for id, alert in changed.items() if id in stored]
        filed.messages = self._write(filed, stored)
        return filed

    def _holders(self, findings: Sequence[Finding]) -> defaultdict[str, set[str]]:
        """The alerts that already hold each transaction."""
        links = tables.links.c
        query = sa.select(links.transaction_id, links.alert_id).where(links.org == self._org)
        holders: defaultdict[str, set[str]] = defaultdict(set)
        for chunk in rows.chunks({id for finding in findings for id in finding.transaction_ids}):
            for row in self._connection.execute(query.where(links.transaction_id.in_(chunk))):
                holders[row.transaction_id].add(row.alert_id)
        return holders

    def _alert_for(
        self, finding: Finding, known: Sequence[Alert], usd: Mapping[str, float]
    ) -> Alert:
        if earlier := alert_to_grow(finding, known):
            finding, record = combine(earlier, finding, usd), dict(earlier)
        else:
            record = {"id": uuid4().hex, "run_id": self._run_id, "created_at": self._now}
        related = {*record.get("related_alert_ids", ()), *(alert.id for alert in known)}
        record |= {"related_alert_ids": sorted(related - {record["id"]}), "updated_at": self._now}
        return Alert.model_validate(record | dict(finding) | word(finding))

    def _write(self, filed: Filed, stored: Mapping[str, Alert]) -> int:
        org, now = self._org, self._now
        links: list[dict[str, object]] = []
        messages: list[dict[str, object]] = []
        entries = []
        for alert in filed.created + filed.grown:
            before = stored.get(alert.id)
            linked = set(before.transaction_ids if before else ())
            added = set(alert.transaction_ids) - linked
            links += [{"org": org, "transaction_id": id, "alert_id": alert.id} for id in added]
            event = "alert_extended" if before else "alert_created"
            note = (
                f"Run {self._run_id}: {counted(len(added), 'transaction')} added; "
                f"{alert.severity}, score {alert.score:.2f}; rules: {', '.join(alert.rule_ids)}."
            )
            entries.append(rows.audit_entry(alert.id, org, now, event, note))
            if alert.severity == "high" and not (before and before.severity == "high"):
                routes = ", ".join([f"{alert.queue} queue", *self._channels])
                entries.append(rows.audit_entry(alert.id, org, now, "escalated", f"To: {routes}."))
                due = {"alert_id": alert.id, "org": org, "attempts": 0, "due_at": now}
                messages += [due | {"channel": channel} for channel in self._channels]
        for alert in filed.grown:
            rows.update(self._connection, alert)
        created = [{"id": a.id, "org": org} | rows.columns(a) for a in filed.created]
        for table, values in [
            (tables.alerts, created),
            (tables.links, links),
            (tables.audit_log, entries),
            (tables.outbox, messages),
        ]:
            if values:
                self._connection.execute(table.insert(), values)
        return len(messages)


@cache
def _validator() -> Draft202012Validator:
    schema = json.loads((DATA / "sentinel/ethos.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def violations(alert: Alert) -> list[str]:
    """Each field at fault and the keyword that it fails, but never its value."""
    faults = _validator().iter_errors(alert.model_dump(mode="json"))
    return sorted({f"{fault.json_path}: {fault.validator}" for fault in faults})
