"""The balance, now or on a day in the past."""

from decimal import Decimal

from agents.assistant.enquiries.enquiry import Enquiry
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.periods import DAY, covered
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.turn import Reply, Turn
from services.language import Text, _


def balance(turn: Turn, enquiry: Enquiry, history: History) -> Reply:
    periods, notes = covered(enquiry, history, usual=(turn.today, turn.today))
    if not periods:
        return Reply(notes, "The ledger does not cover that day.")
    sentences: list[Text] = []
    balances: list[Json] = []
    amount = Decimal()
    for start, end in periods:
        day = max(start, history.first_day) if enquiry.at_opening else end
        amount = history.balance_after(day - DAY if enquiry.at_opening else day)
        terms = {"day": day, "amount": rupees(amount)}
        if enquiry.at_opening:
            sentences.append(_("At the start of {day}, your balance was {amount}.", **terms))
        elif day < turn.today:
            sentences.append(_("At the end of {day}, your balance was {amount}.", **terms))
        else:
            sentences.append(_("Your balance is {amount}.", amount=rupees(amount)))
        balances.append({"date": day.isoformat(), "balance": figure(amount)})
    # A customer has one account, which the ledger's running balance belongs to.
    account = turn.bank.accounts(turn.customer_id)[0]
    data = {
        "type": "balance",
        "accounts": [{"id": account.id, "name": account.name, "balance": figure(amount)}],
        "as_of": balances[-1]["date"]
        if enquiry.at_opening or periods[-1][1] < turn.today
        else None,
        "balances": balances,
    }
    return Reply([*sentences, *notes], "Read the balance.", structured_data=data)
