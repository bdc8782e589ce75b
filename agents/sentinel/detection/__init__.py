"""The transaction agent: rules over a batch of transactions, scored and grouped into cases."""

from agents.sentinel.detection.batch import detect
from agents.sentinel.detection.findings import Case, Detection, RuleHit, RuleRun, Severity
from agents.sentinel.detection.rulebook import Rule, RuleBook, RulesError, load_rules

__all__ = [
    "Case",
    "Detection",
    "Rule",
    "RuleBook",
    "RuleHit",
    "RuleRun",
    "RulesError",
    "Severity",
    "detect",
    "load_rules",
]
