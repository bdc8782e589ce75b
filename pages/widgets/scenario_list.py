"""The presenter's scenarios. A link names one by its slug, so it carries no card digits."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from agents.benefits.masked_number import demo_card
from pages.widgets import links
from services.language import Language, Text, _


@dataclass(frozen=True)
class Scenario:
    title: Text
    shows: Text
    """What to point out."""
    inputs: Mapping[str, object] = field(default_factory=dict)
    language: Language = Language.ENGLISH


_FINDER = {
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
    "sbi-cashback": Scenario(
        _("A cashback card, by its name"),
        _("SBI Cashback needs no digits or tier. Its best rate leads, with its worth and cap."),
        {"card_id": "sbi-cashback"},
    ),
    "real-card": Scenario(
        _("A real card"),
        _("A DBS Treasures debit card, answered from dated sources with no digits at all."),
        {
            "card_id": "dbs-treasures-debit",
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

_WALLET = {
    "three-cards": Scenario(
        _("Three cards and a phone"),
        _(
            "For a ₹40,000 phone on Amazon, SBI Cashback leads. Say that you have Prime, and "
            "Amazon Pay ICICI draws level. Your own wallet is left as it is."
        ),
        {
            "card_ids": ["sbi-cashback", "icici-amazon-pay", "hdfc-millennia"],
            "purchase": "a ₹40,000 phone on Amazon",
        },
    ),
}

_GUIDE = {
    "lost-bag": Scenario(
        _("Ask a fictional card's guide"),
        _("The answer is a quotation with its page. Then ask about golf: the guide does not say."),
        {"questions": ["What if my suitcase is lost?"]},
    ),
}

_COMPARE = {
    "upgrade": Scenario(
        _("Which cashback card pays more?"),
        _("SBI Cashback beside HDFC Millennia: rates, fees and lounges, row by row."),
        {"cards": [{"card_id": "sbi-cashback"}, {"card_id": "hdfc-millennia"}]},
    ),
}

_CHAT = {
    "payment": Scenario(
        _("Pay Meena"),
        _("Only the PIN moves money. Say “make it 700” first, and the payment is replaced."),
        {"message": "Send 500 to Meena"},
    ),
    "payment-in-hindi": Scenario(
        _("A payment in Hindi"),
        _("The amount is written in words, and the payee's name in another script."),
        {"message": "मीना को ढाई सौ रुपये भेजो"},
        Language.HINDI,
    ),
}

_ADVISOR = {
    "first-job": Scenario(
        _("A first salary"),
        _("A savings account is within reach. A credit card is not, and it says by how much."),
        {"age": 24, "income": 25_000, "employment": "salaried"},
    ),
}

_MONITOR = {
    "planted-schemes": Scenario(
        _("Hidden schemes"),
        _("Imports the fictional sample. Run the analysis, then open an alert for its evidence."),
    ),
}

SCENARIOS = {
    links.FINDER: _FINDER,
    links.WALLET: _WALLET,
    links.GUIDE: _GUIDE,
    links.COMPARE: _COMPARE,
    links.CHAT: _CHAT,
    links.ADVISOR: _ADVISOR,
    links.MONITOR: _MONITOR,
}
"""By page, and then by slug."""
