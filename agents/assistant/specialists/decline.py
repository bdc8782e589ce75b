"""Politely turns down what is not about banking, and answers that follow no question."""

from agents.assistant.cues import other_words
from agents.assistant.pins import HIDDEN_PIN
from agents.assistant.reading.acts import read_act
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from services.language import _


def claims(turn: Turn) -> bool:
    """A bare "cancel" must not reach a reminder or a mandate."""
    if turn.payment:
        return False
    if turn.label in (Label.GREETING, Label.THANKS):
        return turn.text == HIDDEN_PIN
    about = [w for w in other_words(turn.text, "cancel", "correction") if not read_act(w)]
    return turn.text == HIDDEN_PIN or (read_act(turn.text) is not None and not about)


def answer(turn: Turn) -> Reply:
    if claims(turn):
        idle = _("Nothing is waiting for an answer. What would you like to do?")
        return Reply([idle], "An answer with no question.", Label.UNCLEAR_BANKING)
    sorry = _(
        "Sorry, I cannot help with that. I can help with your account, payments, loans, "
        "savings schemes and card benefits."
    )
    return Reply([sorry], "Not about banking.")


DECLINE = Specialist("decline", {Label.OUT_OF_SCOPE}, answer, claims)
