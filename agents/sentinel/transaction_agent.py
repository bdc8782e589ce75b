"""The transaction agent: scores the whole selection in one batch."""

from collections import Counter
from dataclasses import asdict

from langgraph.runtime import Runtime

from agents.sentinel.detection import RuleRun, detect
from agents.sentinel.errors import RuleFailedError
from agents.sentinel.state import Context, SentinelState
from agents.trace import Outcome
from services.language import counted


def analyse(state: SentinelState, runtime: Runtime[Context]) -> Outcome:
    context = runtime.context

    def report(rule: RuleRun) -> None:
        context.reporter.emit("on_tool_call", "transaction", asdict(rule), tool=rule.rule_id)
        if rule.status == "failed":
            context.reporter.error("transaction", RuleFailedError(), rule_id=rule.rule_id)

    found = detect(context.transactions, context.rules, context.screener, report)
    return Outcome(
        {"detection": found},
        f"Found {counted(len(found.cases), 'case')} "
        f"among {counted(found.transactions, 'transaction')}.",
        input={"rules_version": context.rules.version},
        output={
            "transactions": found.transactions,
            "cases": len(found.cases),
            "by_severity": dict(Counter(case.severity for case in found.cases)),
            "score": max((case.score for case in found.cases), default=0),
            "rule_hits": [
                {"rule_id": rule.rule_id, "hits": rule.hits} for rule in found.rules if rule.hits
            ],
        },
    )
