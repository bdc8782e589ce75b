"""A customer's ledger, and the entries in it that an enquiry is about."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import regex

from agents.assistant.bank import Entry
from agents.assistant.enquiries.enquiry import Enquiry, Period, Selection
from agents.assistant.turn import Turn

# The bank writes a payment as "Meena (IMPS, note)". The note is the payer's, and may say anything.
_PAYMENT = regex.compile(r"(?s)(?<name>.*?) \((?<network>UPI|IMPS|NEFT)\b.*\)")


@dataclass(frozen=True)
class History:
    entries: Sequence[Entry]
    """Newest first."""
    payees: Sequence[str]
    today: date

    @classmethod
    def of(cls, turn: Turn) -> "History":
        payees = [payee.name for payee in turn.bank.payees(turn.customer_id)]
        return cls(turn.bank.transactions(turn.customer_id), payees, turn.today)

    @property
    def first_day(self) -> date:
        return self.entries[-1].day if self.entries else self.today

    @property
    def whole(self) -> Period:
        return self.first_day, self.today

    def within(self, period: Period) -> Period:
        return max(period[0], self.first_day), period[1]

    def opening_deposit(self) -> Entry | None:
        """What the account began with, which nobody earned."""
        return self.entries[-1] if self.entries and self.entries[-1].amount > 0 else None

    def categories_by_name(self) -> dict[str, str]:
        """Every shop and person that can be asked about."""
        paid = {name_in(entry): entry.category for entry in self.entries}
        return paid | dict.fromkeys(self.payees, "transfers")

    def people(self) -> list[str]:
        """The saved payees, and anyone else who has been paid or has paid."""
        paid = (name_in(entry) for entry in self.entries if _PAYMENT.fullmatch(entry.description))
        return list(dict.fromkeys([*self.payees, *paid]))

    def matching(self, enquiry: Enquiry, periods: Sequence[Period]) -> list[Entry]:
        return [
            entry
            for entry in self.entries
            if any(start <= entry.day <= end for start, end in periods) and _fits(entry, enquiry)
        ]

    def saved(self, period: Period) -> Decimal:
        """Money in, less money out."""
        start, end = period
        earned = (entry for entry in self.entries if entry is not self.opening_deposit())
        return sum((entry.amount for entry in earned if start <= entry.day <= end), Decimal())

    def balance_after(self, day: date) -> Decimal:
        return next((entry.balance for entry in self.entries if entry.day <= day), Decimal())


def name_in(entry: Entry) -> str:
    payment = _PAYMENT.fullmatch(entry.description)
    return payment["name"] if payment else entry.description


def short_name(name: str) -> str:
    """Of "Rent, Neem Tree Apartments", only what follows the comma is a name."""
    return name.rpartition(", ")[2]


def total_of(entries: Iterable[Entry]) -> Decimal:
    return sum((abs(entry.amount) for entry in entries), Decimal())


def totals_by(key: Callable[[Entry], str], entries: Iterable[Entry]) -> dict[str, Decimal]:
    """Largest first."""
    totals: dict[str, Decimal] = defaultdict(Decimal)
    for entry in entries:
        totals[key(entry)] += abs(entry.amount)
    return dict(sorted(totals.items(), key=lambda pair: -pair[1]))


def _fits(entry: Entry, enquiry: Enquiry) -> bool:
    wanted, unwanted = enquiry.included, enquiry.excluded
    payment = _PAYMENT.fullmatch(entry.description)
    network = payment["network"] if payment else None
    return (
        (not enquiry.directions or ("out" if entry.amount < 0 else "in") in enquiry.directions)
        and (not (wanted.categories or wanted.names) or _is_among(entry, wanted))
        and (not wanted.networks or network in wanted.networks)
        and not (_is_among(entry, unwanted) or network in unwanted.networks)
        and all(bound.allows(abs(entry.amount)) for bound in enquiry.bounds)
    )


def _is_among(entry: Entry, selection: Selection) -> bool:
    return entry.category in selection.categories or name_in(entry) in selection.names
