"""All that a conversation can change in the bank, as one value that can be compared."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from agents.assistant.bank import Bank
from agents.assistant.messages import DEFAULT_CUSTOMER


class Paid(NamedTuple):
    payee: str
    amount: Decimal | int


class Standing(NamedTuple):
    payee: str
    amount: Decimal | int
    first: date
    every: str | None = "monthly"
    last: date | None = None


class Noted(NamedTuple):
    text: str
    due: date | None
    every: str | None = None
    last: date | None = None


Line = Paid | Standing | Noted


@dataclass(frozen=True)
class Books:
    """Lines are kept sorted and may repeat, so that a doubled one shows."""

    lines: tuple[Line, ...]

    @classmethod
    def of(cls, bank: Bank) -> "Books":
        customer, today = DEFAULT_CUSTOMER, bank.today()
        entries = bank.transactions(customer, today, today)
        return cls(()).plus(
            *(Paid(entry.description.partition(" (")[0], -entry.amount) for entry in entries),
            *(
                Standing(one.payee, one.amount, one.next_due, one.frequency, one.last_due)
                for one in bank.mandates(customer)
            ),
            *(
                Noted(one.text, one.due, one.every, one.last_due)
                for one in bank.reminders(customer)
            ),
        )

    def plus(self, *lines: Line) -> "Books":
        return replace(self, lines=tuple(sorted((*self.lines, *lines), key=_order)))

    def minus(self, *lines: Line) -> "Books":
        return replace(self, lines=tuple(line for line in self.lines if line not in lines))


def _order(line: Line) -> tuple[str, ...]:
    return type(line).__name__, *(f"{v:.2f}" if isinstance(v, int) else str(v) for v in line)
