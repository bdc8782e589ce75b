"""Decides whether a finding is already known, extends an open alert, or needs a new one."""

from collections.abc import Mapping, Sequence

from agents.sentinel.alerts.alert import Alert, Finding


def is_news(finding: Finding, known: Sequence[Alert]) -> bool:
    """Whether it says something that the alerts sharing its transactions do not.

    A further rule or a late citation is worth adding to an open alert. It takes more to bring
    back a case that an analyst has closed: a transaction, a higher severity or a critical rule.
    """
    peers = [alert for alert in known if alert.rank >= finding.rank]
    if not set(finding.transaction_ids) <= {id for alert in peers for id in alert.transaction_ids}:
        return True
    if finding.critical and not any(alert.critical for alert in peers):
        return True
    if (alert := alert_to_grow(finding, known)) is None:
        return False
    further_rule = not set(finding.rule_ids) <= {rule for a in known for rule in a.rule_ids}
    cited = any(peer.regulatory_snippets for peer in peers)
    return further_rule or (bool(finding.regulatory_snippets) and not cited and alert in peers)


def alert_to_grow(finding: Finding, known: Sequence[Alert]) -> Alert | None:
    """The open alert that is most nearly the same case."""
    ids = set(finding.transaction_ids)

    def shared(alert: Alert) -> int:
        return len(ids.intersection(alert.transaction_ids))

    def same_case(alert: Alert) -> bool:
        # One payment in common must not lift a crowd of low-risk ones into a serious alert.
        if alert.severity == "low" and finding.severity != "low":
            return 2 * shared(alert) >= len(alert.transaction_ids)
        if finding.severity == "low" and alert.severity != "low":
            return 2 * shared(alert) >= len(ids)
        return True

    candidates = [alert for alert in known if alert.ack.status != "closed" and same_case(alert)]
    return max(candidates, key=lambda alert: (shared(alert), alert.rank, alert.id), default=None)


def combine(alert: Alert, finding: Finding, usd: Mapping[str, float]) -> Finding:
    """Both as one case. It keeps its lead transaction, and its severity never falls."""
    old, new = set(alert.transaction_ids), set(finding.transaction_ids)
    rules = set(finding.rule_ids)
    snippets = [*finding.regulatory_snippets, *alert.regulatory_snippets]
    return Finding(
        transaction_id=alert.transaction_id,
        transaction_ids=[id for id in alert.transaction_ids if id not in new]
        + finding.transaction_ids,
        customer_id=alert.customer_id,
        score=max(alert.score, finding.score),
        severity=max(alert, finding, key=lambda either: either.rank).severity,
        critical=alert.critical or finding.critical,
        classifications=list(dict.fromkeys(finding.classifications + alert.classifications)),
        jurisdictions=list(dict.fromkeys(finding.jurisdictions + alert.jurisdictions)),
        total_usd=round(alert.total_usd + sum(usd[id] for id in new - old), 2),
        first_transaction_at=min(alert.first_transaction_at, finding.first_transaction_at),
        last_transaction_at=max(alert.last_transaction_at, finding.last_transaction_at),
        rule_hits=finding.rule_hits + [h for h in alert.rule_hits if h.rule_id not in rules],
        regulatory_snippets=list({(s.rule_id, s.id): s for s in snippets}.values()),
        rules_version=finding.rules_version,
        ethos_version=finding.ethos_version,
    )
