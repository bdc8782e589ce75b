"""Keeps a conversation's exchanges within bounds, giving up what matters least first."""

from collections.abc import Sequence

from agents.assistant.messages import Exchange
from services import bounds

_LISTS = ("transactions", "reminders", "mandates")
"""Types of card whose rows are under a key of the same name."""
# Found without parsing. In anything that a customer typed, these quotes would be escaped.
_CONFIRMATIONS = ('"type":"payment_confirmation"', '"type":"mandate_confirmation"')


def within_bounds(exchanges: Sequence[str]) -> tuple[str, ...]:
    """Exchanges are JSON, oldest first.

    The newest stays whole. The latest confirmation stays too, as it may be waiting for a PIN.
    """
    kept = dict(enumerate(exchanges))
    *earlier, newest = kept
    confirmations = [place for place in kept if any(c in kept[place] for c in _CONFIRMATIONS)]
    spare = [place for place in earlier if place not in confirmations[-1:]]
    while spare and len(kept) > bounds.CHAT_HISTORY_MESSAGES // 2:
        del kept[spare.pop(0)]

    # Cards can be large, and the whole conversation is read and written on every turn.
    def is_too_long() -> bool:
        return sum(map(len, kept.values())) > bounds.TRANSCRIPT_CHARS

    for place in spare:
        if is_too_long():
            kept[place] = _shortened(kept[place])
    # The newest can be shortened at the next turn, so nothing is dropped for the sake of its rows.
    if is_too_long():
        kept[newest] = _shortened(kept[newest])
    for place in sorted(spare, key=confirmations.__contains__):
        if is_too_long():
            del kept[place]
    kept[newest] = exchanges[newest]
    return tuple(kept.values())


def _shortened(stored: str) -> str:
    """With only a list's first rows, or a statement's latest. `omitted` counts the rest."""
    exchange = Exchange.model_validate_json(stored)
    card, most = exchange.structured_data or {}, bounds.SHORTENED_ROWS
    if exchange.statement_data:
        rows, cut = exchange.statement_data["transactions"], slice(None, -most)
    elif card.get("type") in _LISTS:
        rows, cut = card[card["type"]], slice(most, None)
    else:
        return stored
    if len(rows) <= most:
        return stored
    card["omitted"] = len(rows) - most
    del rows[cut]
    return exchange.model_dump_json()
