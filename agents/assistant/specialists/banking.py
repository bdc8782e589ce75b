"""Balances, transactions, spending, statements, payees and transfers."""

from collections.abc import Callable

from agents.assistant.enquiries.beneficiaries import beneficiaries
from agents.assistant.enquiries.dialogue import answer_enquiry, enquiry_for
from agents.assistant.payments.claims import goes_by_upi, is_about_paying
from agents.assistant.payments.dialogue import advance_payment
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn

BankingTask = Callable[[Turn], Reply]

_TASKS: dict[Label, BankingTask] = {
    Label.BALANCE: answer_enquiry,
    Label.TRANSACTIONS: answer_enquiry,
    Label.SPENDING: answer_enquiry,
    Label.STATEMENT: answer_enquiry,
    Label.BENEFICIARIES: beneficiaries,
    Label.TRANSFER: advance_payment,
}


def claims(turn: Turn) -> bool:
    return _under_way(turn) is not None


def answer(turn: Turn) -> Reply:
    return (_under_way(turn) or _TASKS[turn.label])(turn)


def _under_way(turn: Turn) -> BankingTask | None:
    if enquiry := enquiry_for(turn):
        return enquiry
    if goes_by_upi(turn):
        return None
    return advance_payment if is_about_paying(turn) else None


BANKING = Specialist("banking", _TASKS.keys(), answer, claims)
