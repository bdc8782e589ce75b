"""Structured logs: one JSON object a line on stderr, with no personal data."""

import json
import logging
import re
import sys
import traceback
from datetime import UTC, datetime

WITHHELD = "[withheld]"

_OWN_LOGGERS = ("agents", "api", "pages", "payan", "services", "vectorstore")
_COUNT = re.compile(r"count|chars|\w+_(?:count|chars|ms|seconds)|confidence|http_status")
_LABELS = frozenset({
    "action", "agent", "blocked", "code", "error", "error_code", "failure", "intent", "kinds",
    "label", "language", "masked", "outcome", "provider", "rail", "reason", "route", "specialist",
    "status", "step",
})  # fmt: skip
_IDENTIFIER = re.compile(r"[A-Za-z_-]{1,40}")


def configure_logging() -> None:
    """Send Payan's own loggers, and no library's, to stderr as JSON. Safe to call again."""
    for name in _OWN_LOGGERS:
        logger = logging.getLogger(name)
        if not any(isinstance(handler, _JsonLines) for handler in logger.handlers):
            logger.addHandler(_JsonLines())
        logger.setLevel(logging.INFO)
        logger.propagate = False


def log_event(
    logger: logging.Logger, name: str, /, *, level: int = logging.INFO, **fields: object
) -> None:
    """Log that something happened, keeping only flags, counts, durations and labels.

    A field is known by its name, because a PIN looks like any other number and a payee like any
    other word. Whatever is not known is withheld.
    """
    safe = {field: _safe(field, value) for field, value in fields.items()}
    logger.log(level, name if _IDENTIFIER.fullmatch(name) else WITHHELD, extra={"fields": safe})


def _safe(field: str, value: object) -> object:
    match value:
        case None | bool():
            return value
        case int() | float() if _COUNT.fullmatch(field):
            return round(value, 3)
        case str() if field in _LABELS and _IDENTIFIER.fullmatch(value):
            return str(value)
        case list() | tuple() | set() | frozenset() if field in _LABELS:
            return sorted((_safe(field, item) for item in value), key=str)
        case _:
            return WITHHELD


class _JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            sys.stderr.write(json.dumps(_line(record)) + "\n")
            sys.stderr.flush()
        except Exception:  # As logging's own handlers do: a log must never fail its caller.
            self.handleError(record)


def _line(record: logging.LogRecord) -> dict[str, object]:
    line: dict[str, object] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
    }
    if (fields := getattr(record, "fields", None)) is not None:
        return line | {"event": record.getMessage(), **fields}
    line["message"] = record.getMessage()
    # An exception's own message may quote what someone typed.
    if record.exc_info and (error := record.exc_info[1]):
        line["error"] = type(error).__name__
        line["stack"] = "".join(traceback.format_tb(error.__traceback__))
    return line
