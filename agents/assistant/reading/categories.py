"""The spending category that a message asks about."""

from agents.assistant.reading.vocabulary import mentioned


def read_category(text: str) -> str | None:
    """None when the message names no category, or several."""
    found = mentioned("categories", text)
    return found[0] if len(found) == 1 else None
