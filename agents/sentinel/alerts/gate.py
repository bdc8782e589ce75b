"""The ethos gate: no alert is stored unless it passes data/sentinel/ethos.schema.json."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from agents.sentinel.alerts.alert import Alert
from services.bundled import DATA


@cache
def _validator() -> Draft202012Validator:
    schema = json.loads((DATA / "sentinel/ethos.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def violations(alert: Alert) -> list[str]:
    """Each field at fault and the keyword that it fails, but never its value."""
    faults = _validator().iter_errors(alert.model_dump(mode="json"))
    return sorted({f"{fault.json_path}: {fault.validator}" for fault in faults})
