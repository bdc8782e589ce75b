"""A reply's text as the page shows it: without the items that its card is about to list."""

from collections.abc import Mapping
from typing import Any

from services.language import Language, _

_LEAD_INS = {
    "mandates": (
        _("Your mandates are: {texts}", texts=""),
        _("The mandates that fit are: {texts}", texts=""),
    ),
    "reminders": (
        _("Your reminders are: {texts}", texts=""),
        _("The reminders that fit are: {texts}", texts=""),
    ),
}


def beside_card(reply: str, card: Mapping[str, Any], language: Language, *, newest: bool) -> str:
    if card.get("type") == "choice":
        for number, option in enumerate(card["options"], start=1):
            # Only the newest reply's options have buttons.
            listed = f"({number}) {option['label']}"
            reply = reply.replace(f" {listed}", "" if newest else f"\n{listed}", 1)
    # An offer to go on with a payment puts that payment's card between the text and the list.
    if "\n\n" in reply:
        return reply
    for lead_in in _LEAD_INS.get(card.get("type", ""), ()):
        before, found, _items = reply.partition(lead_in.render(language))
        if found:
            return before + found.rstrip()
    return reply
