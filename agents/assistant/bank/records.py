"""What the bank hands out. Money is in rupees, with two decimals."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from agents.assistant.recurrence import Recurrence, Repeat
from services.language import Text, _

CATEGORY_LABELS: dict[str, Text] = {
    "groceries": _("Groceries"),
    "dining": _("Dining"),
    "transport": _("Transport"),
    "fuel": _("Fuel"),
    "shopping": _("Shopping"),
    "utilities": _("Utilities"),
    "rent": _("Rent"),
    "entertainment": _("Entertainment"),
    "health": _("Health"),
    "education": _("Education"),
    "travel": _("Travel"),
    "transfers": _("Transfers"),
    "salary": _("Salary"),
}


Rail = Literal["transfer", "upi"]
Network = Literal["UPI", "IMPS", "NEFT"]
Frequency = Repeat
MandateStatus = Literal["active", "revoked", "replaced", "finished"]
PaymentStatus = Literal["pending", "completed", "cancelled", "expired"]


@dataclass(frozen=True)
class Customer:
    id: str
    name: str


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    balance: Decimal


@dataclass(frozen=True)
class Entry:
    day: date
    description: str
    category: str
    amount: Decimal
    """Negative for money going out."""
    balance: Decimal


@dataclass(frozen=True)
class Statement:
    account_id: str
    start: date
    end: date
    opening: Decimal
    closing: Decimal
    entries: list[Entry]
    """Oldest first."""


@dataclass(frozen=True)
class Payee:
    id: str
    name: str
    upi_id: str


@dataclass(frozen=True)
class Payment:
    id: str
    status: PaymentStatus
    amount: Decimal
    payee: str
    upi_id: str
    rail: Rail
    frequency: Frequency | None
    """With one, confirming sets up a mandate, and no money moves until it falls due."""
    expires_at: datetime
    network: Network
    note: str
    completed_at: datetime | None
    balance_after: Decimal | None
    first_due: date | None = None
    last_due: date | None = None
    """The day of a mandate's last instalment. With none, it runs until it is revoked."""
    day_of_month: int | None = None
    replaces: int | None = None
    """The id of the mandate that confirming this one revokes."""

    @property
    def schedule(self) -> Recurrence | None:
        if self.frequency is None or self.first_due is None:
            return None
        return Recurrence(self.frequency, self.first_due, self.last_due, self.day_of_month)


@dataclass(frozen=True)
class Mandate:
    id: int
    payee: str
    upi_id: str
    amount: Decimal
    frequency: Frequency
    next_due: date
    missed: int
    """Instalments that were skipped, for want of funds or of UPI allowance."""
    payment_id: str
    note: str
    last_due: date | None
    day_of_month: int | None
    """For a monthly or yearly one. In a shorter month, it falls due on the last day."""
    status: MandateStatus


@dataclass(frozen=True)
class Reminder:
    id: int
    text: str
    due: date | None
    """If it repeats, its next day on or after today, or its last once it is over."""
    every: Repeat | None = None
    last_due: date | None = None
    schedule: Recurrence | None = None

    @property
    def when(self) -> date | Recurrence | None:
        """What to give `Bank.change_reminder` to keep its days."""
        return self.schedule or self.due


@dataclass(frozen=True)
class Feedback:
    id: int
    customer_id: str
    text: str
    rating: int | None
    created_at: datetime
