"""The supervisor's table. A new specialist is one module and one entry here."""

from agents.assistant.specialists.advisor import ADVISOR
from agents.assistant.specialists.banking import BANKING
from agents.assistant.specialists.card_benefits import CARD_BENEFITS
from agents.assistant.specialists.decline import DECLINE
from agents.assistant.specialists.feedback import FEEDBACK
from agents.assistant.specialists.greeting import GREETING
from agents.assistant.specialists.knowledge import KNOWLEDGE
from agents.assistant.specialists.mandates import MANDATES
from agents.assistant.specialists.reminders import REMINDERS
from agents.assistant.specialists.upi import UPI
from agents.assistant.specialists.wallet import WALLET

SPECIALISTS = {
    specialist.name: specialist
    for specialist in (
        REMINDERS,
        MANDATES,
        WALLET,
        UPI,
        BANKING,
        ADVISOR,
        KNOWLEDGE,
        CARD_BENEFITS,
        GREETING,
        FEEDBACK,
        DECLINE,
    )
}
"""In the order in which they may claim a turn, after whichever spoke last."""
