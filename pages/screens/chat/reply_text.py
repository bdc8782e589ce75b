"""A reply's text as the page shows it: without the items that its card is about to list."""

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


def beside_card(reply: str, card_type: str, language: Language) -> str:
    """A list ends its paragraph. An offer to go on with a payment may follow."""
    paragraph, gap, rest = reply.partition("\n\n")
    for lead_in in _LEAD_INS.get(card_type, ()):
        before, found, _items = paragraph.partition(lead_in.render(language))
        if found:
            return f"{before}{found.rstrip()}{gap}{rest}"
    return reply
