"""Fits a document's words into the one quote that a fact has room for."""

from collections.abc import Sequence

from services import bounds
from services.safety.card_numbers import hide_card_numbers

QUOTE_SEPARATOR = " … "


def joined_quotes(quotes: Sequence[tuple[str, int | None]]) -> str:
    """Each comes with its page, which is named unless it is the first quote's."""
    first_page = quotes[0][1]
    parts = (quote if page == first_page else f"[page {page}] {quote}" for quote, page in quotes)
    return QUOTE_SEPARATOR.join(dict.fromkeys(parts))


def clipped(text: str, most: int = bounds.RECORD_TEXT_CHARS) -> str:
    """Cut between words, so that no figure is cut into another."""
    text = hide_card_numbers(text)
    return text if len(text) <= most else f"{text[: most - 1].rsplit(' ', 1)[0]}…"
