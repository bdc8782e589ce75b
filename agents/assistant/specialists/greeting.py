"""Greets and accepts thanks, with no model."""

from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from services.language import _


def answer(turn: Turn) -> Reply:
    if turn.label is Label.THANKS:
        return Reply([_("You are welcome. I am here whenever you need me.")], "Thanks.")
    welcome = _(
        "Hello, {name}. In this sandbox bank I can show your balance and spending, make payments, "
        "and explain loans, savings schemes and card benefits.",
        name=turn.bank.customer(turn.customer_id).name,
    )
    return Reply([welcome], "A greeting.")


GREETING = Specialist("greeting", {Label.GREETING, Label.THANKS}, answer)
