"""Questions about the account, answered from the ledger."""

from datetime import date
from decimal import Decimal

import regex

from agents.assistant.bank import CATEGORY_LABELS, Entry
from agents.assistant.cues import other_words
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.reading.payees import find_payees
from agents.assistant.reading.periods import read_period
from agents.assistant.reading.vocabulary import mentioned, phrases
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services import bounds
from services.amounts import read_amount
from services.language import _
from services.text.words import ascii_digits

_USUAL_ENTRIES = 10


def balance(turn: Turn) -> Reply:
    accounts = turn.bank.accounts(turn.customer_id)
    total = sum((account.balance for account in accounts), Decimal())
    listed = [{"id": a.id, "name": a.name, "balance": figure(a.balance)} for a in accounts]
    return Reply(
        [_("Your balance is {amount}.", amount=rupees(total))],
        "Read the balance.",
        structured_data={"type": "balance", "accounts": listed},
    )


def transactions(turn: Turn) -> Reply:
    period = read_period(turn.text, turn.today)
    start, end = period or (None, None)
    count = bounds.LISTED_ENTRIES if period else _count_asked(turn.text)
    names = find_payees(turn.text, [payee.name for payee in turn.bank.payees(turn.customer_id)])
    category = None if names else read_category(turn.text)
    entries = turn.bank.transactions(
        turn.customer_id, start, end, category, limit=None if names else count
    )
    if names:
        entries = [e for e in entries if any(name in e.description for name in names)][:count]
    if not entries:
        text = _("I found no such transactions.")
    elif period:
        text = _(
            "Your latest transactions from {start} to {end}: {count} shown.",
            start=start,
            end=end,
            count=len(entries),
        )
    else:
        text = _("Your latest transactions: {count} shown.", count=len(entries))
    data = {"type": "transactions", "transactions": list(map(_row, entries))}
    return Reply([text], f"Listed {len(entries)} entries.", structured_data=data)


def narrows_spending(turn: Turn) -> bool:
    """As in "and on travel?" or "last month?", straight after an answer about spending."""
    if not (turn.spoke_last and "spending" in turn.memory):
        return False
    rest = turn.text
    for section in ("categories", "when", "units", "months"):
        for name in mentioned(section, rest):
            rest = phrases(section, name).removed_from(rest)
    named = read_category(turn.text) or read_period(turn.text, turn.today)
    return bool(named) and not other_words(rest, "follow_up")


def spending(turn: Turn) -> Reply:
    period, category = read_period(turn.text, turn.today), read_category(turn.text)
    if narrows_spending(turn):
        earlier = turn.memory["spending"]
        period = period or (
            date.fromisoformat(earlier["start"]),
            date.fromisoformat(earlier["end"]),
        )
        category = category or earlier["category"]
    start, end = period or (turn.today.replace(day=1), turn.today)
    totals = turn.bank.spending(turn.customer_id, start, end, category)
    total = sum(totals.values(), Decimal())
    terms = {"start": start, "end": end, "amount": rupees(total)}
    if category:
        label = CATEGORY_LABELS[category]
        text = _("{category}: you spent {amount} from {start} to {end}.", category=label, **terms)
    else:
        text = _("In all, you spent {amount} from {start} to {end}.", **terms)
    data = {
        "type": "spending",
        "start": start.isoformat(),
        "end": end.isoformat(),
        "total": figure(total),
        "categories": [
            {"category": c, "label": CATEGORY_LABELS[c].render(turn.language), "amount": figure(a)}
            for c, a in totals.items()
        ],
    }
    asked = {"start": data["start"], "end": data["end"], "category": category}
    return Reply(
        [text],
        f"Summed {len(totals)} categories.",
        Label.SPENDING,
        structured_data=data,
        memory={"spending": asked},
    )


def statement(turn: Turn) -> Reply:
    start, end = read_period(turn.text, turn.today) or (None, None)
    found = turn.bank.statement(turn.customer_id, start, end)
    period = {"start": found.start.isoformat(), "end": found.end.isoformat()}
    text = _(
        "Here is your statement from {start} to {end}. The closing balance is {amount}.",
        start=found.start,
        end=found.end,
        amount=rupees(found.closing),
    )
    return Reply(
        [text],
        f"A statement of {len(found.entries)} entries.",
        structured_data={"type": "statement", **period},
        statement_data={
            "account_id": found.account_id,
            **period,
            "opening": figure(found.opening),
            "closing": figure(found.closing),
            "transactions": list(map(_row, found.entries)),
        },
    )


def beneficiaries(turn: Turn) -> Reply:
    payees = turn.bank.payees(turn.customer_id)
    listed = [{"name": payee.name, "upi_id": payee.upi_id} for payee in payees]
    return Reply(
        [_("The payees saved in your account are {names}.", names=[p.name for p in payees])],
        f"Listed {len(payees)} payees.",
        structured_data={"type": "beneficiaries", "beneficiaries": listed},
    )


def _count_asked(text: str) -> int:
    digits = regex.search(r"(?<!\w)\d{1,3}(?!\d)", ascii_digits(text))
    number = Decimal(digits[0]) if digits else read_amount(text)
    if isinstance(number, Decimal) and number >= 1:
        return min(int(number), bounds.LISTED_ENTRIES)
    return _USUAL_ENTRIES


def _row(entry: Entry) -> Json:
    return {
        "date": entry.day.isoformat(),
        "description": entry.description,
        "category": entry.category,
        "amount": figure(entry.amount),
        "balance": figure(entry.balance),
    }


def read_category(text: str) -> str | None:
    """None when the message names no category, or several."""
    found = mentioned("categories", text)
    return found[0] if len(found) == 1 else None
