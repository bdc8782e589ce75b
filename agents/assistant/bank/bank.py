"""The bank's counter. Each method is a transaction on behalf of one customer."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal

import sqlalchemy as sa

from agents.assistant.bank import (
    guests,
    mandates,
    notes,
    payments,
    pins,
    reminders,
    rules,
    schedules,
    seed,
    statements,
    tables,
)
from agents.assistant.bank.errors import PinLockedError
from agents.assistant.bank.records import (
    Account,
    Customer,
    Entry,
    Feedback,
    Frequency,
    Mandate,
    MandateStatus,
    Payee,
    Payment,
    Rail,
    Reminder,
    Statement,
)
from agents.assistant.bank.units import banking_day, to_rupees
from agents.assistant.bank.visit import Visit
from agents.assistant.recurrence import Recurrence
from services.clock import Clock, utc_now
from services.database import Database
from services.runtime.lazy import once

# One lock for the whole bank, since a payment can touch two customers and a reset touches all.
_LOCK = "bank"


class Bank:
    """Holds no state of its own, so any number of threads and processes can share a database."""

    def __init__(self, database: Database, clock: Clock = utc_now) -> None:
        self._unseeded = database
        self._clock = clock

    def today(self) -> date:
        return banking_day(self._clock())

    def customer(self, customer_id: str) -> Customer:
        with self._reading(customer_id) as visit:
            return visit.customer

    def customers(self) -> list[Customer]:
        with self._database.read() as connection:
            rows = connection.execute(sa.select(tables.customers).order_by(tables.customers.c.id))
            return [Customer(row.id, row.name) for row in rows]

    def accounts(self, customer_id: str) -> list[Account]:
        query = sa.select(tables.accounts).where(tables.accounts.c.customer_id == customer_id)
        with self._reading(customer_id) as visit:
            rows = visit.connection.execute(query)
            return [Account(row.id, row.name, to_rupees(row.balance)) for row in rows]

    def transactions(
        self,
        customer_id: str,
        start: date | None = None,
        end: date | None = None,
        category: str | None = None,
        limit: int | None = None,
    ) -> list[Entry]:
        """Newest first."""
        with self._reading(customer_id) as visit:
            return statements.entries(visit, start, end, category, limit)

    def spending(
        self,
        customer_id: str,
        start: date | None = None,
        end: date | None = None,
        category: str | None = None,
    ) -> dict[str, Decimal]:
        """Money out, as positive totals by category, largest first."""
        with self._reading(customer_id) as visit:
            return statements.spending(visit, start, end, category)

    def statement(
        self, customer_id: str, start: date | None = None, end: date | None = None
    ) -> Statement:
        """By default, the 30 days that end today."""
        with self._reading(customer_id) as visit:
            return statements.statement(visit, start, end)

    def payees(self, customer_id: str) -> list[Payee]:
        with self._reading(customer_id) as visit:
            return payments.payees(visit)

    def check_amount(self, customer_id: str, amount: Decimal, rail: Rail) -> None:
        """Raise as `prepare_payment` would."""
        with self._reading(customer_id) as visit:
            rules.check(visit, amount, rail, visit.today)

    def prepare_payment(
        self,
        customer_id: str,
        payee: Payee | str,
        amount: Decimal,
        rail: Rail,
        note: str = "",
        frequency: Frequency | None = None,
        *,
        schedule: Recurrence | None = None,
        replaces: int | None = None,
    ) -> Payment:
        """Nothing moves or is reserved yet. A payee given as text is a UPI ID.

        A `schedule` makes it a mandate, as does a `frequency`, which starts one period from today.
        Confirming it revokes the mandate whose id is `replaces`.
        """
        if replaces is not None and not (schedule or frequency):
            raise ValueError("Only a mandate can replace a mandate.")
        with self._writing(customer_id) as visit:
            if frequency and not schedule:
                schedule = schedules.one_period_after(visit.today, frequency)
            if replaces is not None:
                mandates.check_replaceable(visit, replaces)
            return payments.prepare(visit, payee, amount, rail, note, schedule, replaces)

    def payment(self, customer_id: str, payment_id: str) -> Payment:
        with self._reading(customer_id) as visit:
            return payments.find(visit, payment_id)

    def cancel_payment(self, customer_id: str, payment_id: str) -> Payment:
        with self._writing(customer_id) as visit:
            return payments.cancel(visit, payment_id)

    def confirm_payment(self, customer_id: str, payment_id: str, pin: str) -> Payment:
        """Send the money, or set up the mandate, once. A repeat returns the same receipt."""
        self._authorise(customer_id, payment_id, pin)
        with self._writing(customer_id) as visit:
            payment = payments.confirmable(visit, payment_id)
            if payment.status == "completed":
                return payment
            if schedule := payment.schedule:
                mandates.create(visit, payment, schedule)
            else:
                payments.send(visit, payment, payment.id, visit.today)
            return payments.complete(visit, payment)

    def pin_lock(self, customer_id: str) -> PinLockedError | None:
        """The refusal that any PIN would get now."""
        with self._reading(customer_id) as visit:
            return pins.lock(visit)

    def mandates(self, customer_id: str) -> list[Mandate]:
        """Those that are still active."""
        with self._reading(customer_id) as visit:
            return mandates.active(visit)

    def mandate(self, customer_id: str, mandate_id: int) -> Mandate:
        """Whatever its status."""
        with self._reading(customer_id) as visit:
            return mandates.find(visit, mandate_id)

    def mandate_status(self, customer_id: str, payment_id: str) -> MandateStatus | None:
        """Of the mandate that this payment set up, if it set one up."""
        with self._reading(customer_id) as visit:
            return mandates.status(visit, payment_id)

    def revoke_mandate(self, customer_id: str, mandate_id: int) -> Mandate:
        with self._writing(customer_id) as visit:
            return mandates.revoke(visit, mandate_id)

    def add_reminder(
        self, customer_id: str, text: str, due: date | Recurrence | None = None
    ) -> Reminder:
        with self._writing(customer_id) as visit:
            return reminders.add(visit, text, due)

    def change_reminder(
        self, customer_id: str, reminder_id: int, text: str, due: date | Recurrence | None
    ) -> Reminder:
        with self._writing(customer_id) as visit:
            return reminders.change(visit, reminder_id, text, due)

    def reminders(self, customer_id: str) -> list[Reminder]:
        """Soonest first, then those with no date."""
        with self._reading(customer_id) as visit:
            return reminders.current(visit)

    def cancel_reminder(self, customer_id: str, reminder_id: int) -> Reminder:
        """It can be restored for as long as it is among `deleted_reminders`."""
        with self._writing(customer_id) as visit:
            return reminders.delete(visit, reminder_id)

    def deleted_reminders(self, customer_id: str) -> list[Reminder]:
        """The latest to be deleted comes first."""
        with self._reading(customer_id) as visit:
            return reminders.deleted(visit)

    def restore_reminder(self, customer_id: str, reminder_id: int) -> Reminder:
        with self._writing(customer_id) as visit:
            return reminders.restore(visit, reminder_id)

    def add_feedback(self, customer_id: str, text: str, rating: int | None = None) -> Feedback:
        with self._writing(customer_id) as visit:
            return notes.add_feedback(visit, text, rating)

    def feedback(self) -> list[Feedback]:
        with self._unseeded.read() as connection:
            return notes.feedback(connection)

    def reset(self) -> None:
        """Put everything back as it started, PIN locks included. Feedback is kept."""
        with self._unseeded.write(_LOCK) as connection:
            present = guests.everyone(connection)
            seed.clear(connection)
            seed.seed(connection, self.today())
            for guest in present:
                guests.admit(connection, guest, self.today())

    def admit_guest(self, customer_id: str, name: str) -> None:
        with self._database.write(_LOCK) as connection:
            guests.admit(connection, Customer(customer_id, name), self.today())

    def dismiss_guest(self, customer_id: str) -> None:
        with self._database.write(_LOCK) as connection:
            guests.dismiss(connection, customer_id)

    def demo_pin(self, customer_id: str) -> str:
        """It is no secret: the page shows it."""
        return str(seed.built_in(customer_id)["pin"])

    def _authorise(self, customer_id: str, payment_id: str, pin: str) -> None:
        with self._reading(customer_id) as visit:
            payments.confirmable(visit, payment_id)
            stored = pins.stored_hash(visit)
        right = pins.matches(pin, stored)  # Slow, so no lock is held meanwhile.
        with self._writing(customer_id) as visit:
            refusal = pins.record_try(visit, right)
        if refusal:
            raise refusal

    @once
    def _database(self) -> Database:
        with self._unseeded.write(_LOCK) as connection:
            if not seed.is_seeded(connection):
                seed.seed(connection, self.today())
        return self._unseeded

    @contextmanager
    def _writing(self, customer_id: str) -> Iterator[Visit]:
        with self._database.write(_LOCK) as connection:
            now = self._clock()
            mandates.collect_due(connection, now)
            yield Visit.begin(connection, customer_id, now)

    @contextmanager
    def _reading(self, customer_id: str) -> Iterator[Visit]:
        """Takes the write lock only when a mandate has fallen due."""
        with self._database.read() as connection:
            now = self._clock()
            if not mandates.earliest_due(connection, now):
                yield Visit.begin(connection, customer_id, now)
                return
        with self._writing(customer_id) as visit:
            yield visit
