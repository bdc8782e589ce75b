"""The presenter's scenarios. A link names one by its slug, so it carries no card digits."""

from collections.abc import Mapping
from dataclasses import dataclass

from agents.benefits.card import demo_card
from services.language import Language, Text, _


@dataclass(frozen=True)
class Scenario:
    title: Text
    shows: Text
    request: Mapping[str, object]
    language: Language = Language.ENGLISH


SCENARIOS = {
    "student": Scenario(
        _("A student in Chennai"),
        _("A demo Classic card finds an education discount."),
        {"card_number": demo_card("4111").masked, "user_context": "student", "location": "Chennai"},
    ),
    "traveler": Scenario(
        _("A traveler in Mumbai, in Tamil"),
        _("A demo Infinite card finds an airport lounge and a concierge."),
        {"card_number": demo_card("4222").masked, "user_context": "traveler", "location": "Mumbai"},
        Language.TAMIL,
    ),
    "full-number": Scenario(
        _("A full card number"),
        _("It is refused, cleared from the form and never repeated."),
        {"card_number": "4111-1234-5678-1111"},
    ),
    "nothing-found": Scenario(
        _("Nothing fits"),
        _("A demo Classic card has no lounge, and is told which tier would."),
        {
            "card_number": demo_card("4111").masked,
            "user_context": "traveler",
            "location": "Chennai",
            "need": "airport lounge",
        },
    ),
    "real-card": Scenario(
        _("A real card"),
        _("A DBS Treasures debit card, answered from dated sources with no digits at all."),
        {
            "card_tier": "Infinite",
            "card_type": "debit",
            "issuer": "DBS Bank",
            "card_name": "Treasures",
            "user_context": "traveler",
            "location": "Bengaluru",
            "need": "lounge",
        },
    ),
    "hindi": Scenario(
        _("A family in Delhi, in Hindi"),
        _("A demo Signature card, with the whole page in Hindi."),
        {"card_number": demo_card("4333").masked, "user_context": "family", "location": "दिल्ली"},
        Language.HINDI,
    ),
}
