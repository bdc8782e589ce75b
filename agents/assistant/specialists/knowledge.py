"""Hands a question to the loan, investment or support specialist, through the guides."""

from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn

LABELS = {
    Label.LOAN,
    Label.INVESTMENT,
    Label.LOST_CARD,
    Label.FRAUD,
    Label.PIN_CHANGE,
    Label.CARD_DECLINED,
    Label.PAYMENT_FAILED,
    Label.SUPPORT_OTHER,
    Label.UNCLEAR_BANKING,
}


def answer(turn: Turn) -> Reply:
    found = turn.services.knowledge.answer(turn.label, turn.text, turn.language, turn.awaited)
    decision = f"{found.specialist.capitalize()} specialist: {found.decision}"
    return Reply([found.text], decision, structured_data=found.structured_data)


KNOWLEDGE = Specialist("knowledge", LABELS, answer)
