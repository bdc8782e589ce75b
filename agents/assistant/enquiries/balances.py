"""The balance, now or on a day in the past."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from agents.assistant.enquiries.comparisons import difference
from agents.assistant.enquiries.enquiry import Edge, Enquiry, Period
from agents.assistant.enquiries.guesses import verdict
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.periods import covered
from agents.assistant.payloads import figure, rupees
from agents.assistant.reading.when import DAY
from agents.assistant.turn import Reply, Turn
from services.language import Text, _


class _Balance(NamedTuple):
    day: date
    amount: Decimal
    sentence: Text


def balance(turn: Turn, enquiry: Enquiry, history: History) -> Reply:
    periods, notes = covered(enquiry, history, usual=(turn.today, turn.today))
    if not periods:
        return Reply(notes, "The ledger does not cover that day.")
    is_of_change = enquiry.compares and len(periods) == 1 and periods[0][0] < periods[0][1]
    edges: Sequence[Edge] = (
        ("opening", "closing") if is_of_change else enquiry.edges or ("closing",)
    )
    found = [_at(edge, period, history) for period in periods for edge in edges]
    sentences = [each.sentence for each in found]
    if edges == ("closing",):
        sentences[:0] = verdict(enquiry, periods, history)
    if enquiry.compares and len(found) == 2:
        sentences.append(difference(found[0].amount, found[1].amount))
    # A customer has one account, which the ledger's running balance belongs to.
    account, last = turn.bank.accounts(turn.customer_id)[0], found[-1]
    is_current = last.day == turn.today and edges[-1] == "closing"
    data = {
        "type": "balance",
        "accounts": [{"id": account.id, "name": account.name, "balance": figure(last.amount)}],
        "as_of": None if is_current else last.day.isoformat(),
        "balances": [{"date": b.day.isoformat(), "balance": figure(b.amount)} for b in found],
    }
    return Reply([*sentences, *notes], "Read the balance.", structured_data=data)


def _at(edge: Edge, period: Period, history: History) -> _Balance:
    day = max(period[0], history.first_day) if edge == "opening" else period[1]
    amount = history.balance_after(day - DAY if edge == "opening" else day)
    terms = {"day": day, "amount": rupees(amount)}
    if edge == "opening":
        sentence = _("At the start of {day}, your balance was {amount}.", **terms)
    elif day < history.today:
        sentence = _("At the end of {day}, your balance was {amount}.", **terms)
    else:
        sentence = _("Your balance is {amount}.", amount=rupees(amount))
    return _Balance(day, amount, sentence)
