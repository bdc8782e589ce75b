"""Puts a provider's refusal into words for the log. Providers quote prompts and keys back."""

import re

from services.logs import WITHHELD

_REASON_CHARS = 300
_WORD = re.compile(r"\\u[0-9a-fA-F]{4}|\\.|[\w\x80-\U0010ffff]+")
# Such as "is" and "not": they tell nothing about a person, and a reason needs them.
_SMALL_WORD = re.compile(r"[a-z]{1,3}")
_GAP = re.escape(WITHHELD)
_GAPS = re.compile(rf"{_GAP}(?:(?:\W+[a-z]{{1,3}}\b)*\W*?{_GAP})+")


def describe_failure(error: Exception, private: str) -> str:
    """The error's type, with the server's status and reason less any word found in `private`."""
    described = type(error).__name__
    # Ollama's client gives -1 for a failure in the middle of a stream.
    if (status := getattr(error, "status_code", -1)) > 0:
        described += f" (HTTP {status})"
    # The reason is in `error` with Ollama's client, and in `body` with OpenAI's.
    reason = getattr(error, "error", None) or getattr(error, "body", None)
    if isinstance(reason, dict):
        reason = reason.get("message") or reason
    return f"{described}: {_without(private, str(reason))}" if reason else described


def _without(private: str, reason: str) -> str:
    known = private.lower()

    def screened(match: re.Match[str]) -> str:
        word = match[0]
        quoted = word.lower() in known and not _SMALL_WORD.fullmatch(word)
        return WITHHELD if quoted or word.startswith("\\") else word

    return _GAPS.sub(WITHHELD, _WORD.sub(screened, " ".join(reason.split())[:_REASON_CHARS]))
