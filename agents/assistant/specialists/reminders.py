"""Adds, lists, changes, deletes and restores reminders."""

from dataclasses import replace

from agents.assistant.banking_tasks import new_reminders, reminders
from agents.assistant.commands import dialogue
from agents.assistant.commands.command import Action
from agents.assistant.commands.memory import Memory, Order
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn

LABELS = {Label.REMINDER_ADD, Label.REMINDER_LIST, Label.REMINDER_CANCEL}


def claims(turn: Turn) -> bool:
    return _step(turn) is not None


def answer(turn: Turn) -> Reply:
    step = _step(turn)
    return step() if step else reminders.listing(turn, reminders.items(turn, Action.LIST))


def _step(turn: Turn) -> dialogue.Step | None:
    memory = Memory.of(turn)
    return (
        dialogue.answer_to(turn, _DESK, memory)
        or new_reminders.step_for(turn, memory)
        or dialogue.step_for(turn, _DESK, memory)
    )


def _carry_out(turn: Turn, order: Order) -> Reply:
    act = new_reminders.save if order.action is Action.ADD else reminders.carry_out
    return act(turn, order)


_DESK = replace(reminders.DESK, carry_out=_carry_out)

REMINDERS = Specialist("reminders", LABELS, answer, claims, claims_first=True)
