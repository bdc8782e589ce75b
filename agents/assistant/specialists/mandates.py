"""Lists, changes and revokes mandates. Setting one up is the UPI specialist's."""

from agents.assistant.banking_tasks import mandates
from agents.assistant.commands import dialogue
from agents.assistant.commands.command import Action, Command, Subject
from agents.assistant.commands.memory import Memory
from agents.assistant.payments.dialogue import advance_payment
from agents.assistant.payments.parsing import parse_payment
from agents.assistant.reading.payees import find_payees
from agents.assistant.reading.verbs import Mood
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn

LABELS = {Label.MANDATE_LIST, Label.MANDATE_REVOKE}


def claims(turn: Turn) -> bool:
    return _step(turn) is not None


def answer(turn: Turn) -> Reply:
    if step := _step(turn):
        return step()
    if turn.payment or parse_payment(turn).changes_something:
        return advance_payment(turn)
    return mandates.listing(turn, mandates.items(turn, Action.LIST))


def _step(turn: Turn) -> dialogue.Step | None:
    memory = _just_made(turn) or Memory.of(turn)
    if answered := dialogue.answer_to(turn, mandates.DESK, memory):
        return answered
    command = dialogue.command_in(turn, memory)
    if not command or _is_about_the_payment(turn, command):
        return None
    return dialogue.step_for(turn, mandates.DESK, memory)


def _just_made(turn: Turn) -> Memory | None:
    """It was confirmed on its card, which the conversation did not hear."""
    task = turn.payment
    if not (task and task.recurring and task.ended == "completed"):
        return None
    made = [m.id for m in turn.bank.mandates(turn.customer_id) if m.payment_id == task.payment_id]
    return Memory(subject=Subject.MANDATE, focus=made) if made else None


def _is_about_the_payment(turn: Turn, command: Command) -> bool:
    """As "cancel that mandate" is, while that mandate waits for the PIN, or "stop that payment"."""
    task = turn.payment
    if not task or command.action is Action.LIST:
        return False
    names = [payee.name for payee in turn.bank.payees(turn.customer_id)]
    names_no_other = set(find_payees(turn.text, names)) <= {task.payee}
    if task.ended:
        return names_no_other and not (task.recurring or command.explicit or command.schedule)
    if not command.explicit or (task.replaces and command.mood is Mood.UNSURE):
        return True
    return task.recurring and names_no_other and not command.everything


MANDATES = Specialist("mandates", LABELS, answer, claims, claims_first=True)
