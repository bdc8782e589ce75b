"""Balances, transactions, spending, statements, payees, reminders and transfers."""

from collections.abc import Callable

from agents.assistant.banking_tasks import enquiries, reminders
from agents.assistant.banking_tasks.picking import is_picking
from agents.assistant.payments.dialogue import (
    advance_payment,
    continues_payment,
    goes_by_upi,
    pays_a_number,
)
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn

BankingTask = Callable[[Turn], Reply]

_TASKS: dict[Label, BankingTask] = {
    Label.BALANCE: enquiries.balance,
    Label.TRANSACTIONS: enquiries.transactions,
    Label.SPENDING: enquiries.spending,
    Label.STATEMENT: enquiries.statement,
    Label.BENEFICIARIES: enquiries.beneficiaries,
    Label.REMINDER_ADD: reminders.add,
    Label.REMINDER_LIST: reminders.show,
    Label.REMINDER_CANCEL: reminders.cancel,
    Label.TRANSFER: advance_payment,
}


def claims(turn: Turn) -> bool:
    return _under_way(turn) is not None


def answer(turn: Turn) -> Reply:
    return (_under_way(turn) or _TASKS[turn.label])(turn)


def _under_way(turn: Turn) -> BankingTask | None:
    if reminders.is_dictating(turn):
        return reminders.add
    if is_picking(turn, Label.REMINDER_CANCEL):
        return reminders.cancel
    if enquiries.narrows_spending(turn):
        return enquiries.spending
    if goes_by_upi(turn):
        return None
    return advance_payment if continues_payment(turn) or pays_a_number(turn) else None


BANKING = Specialist("banking", _TASKS.keys(), answer, claims)
