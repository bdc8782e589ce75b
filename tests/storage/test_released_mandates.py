"""Mandates and reminders that were stored without a schedule keep their days."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import psycopg

from agents.assistant.bank import Bank
from services.database import Database
from services.settings import Settings
from tests.storage.release import RELEASES, restore
from tests.support.chat import PIN

# The release's mandate, as if set up on 31 January, and one more that is waiting for its PIN.
CHANGES = """
UPDATE bank_payments SET completed_at = '2026-01-30 20:00:00' WHERE frequency = 'monthly';
UPDATE bank_mandates SET instalment = 5, next_due = '2026-06-30';
INSERT INTO bank_payments VALUES ('pay_waiting', 'asha', 'pending', 500, 'Priya', 'priya@sandbox',
    'UPI', '', 'weekly', '2026-06-03 06:05:00', NULL, NULL);
"""


def test_they_go_on_as_they_would_have(backend, database_url, tmp_path):
    restore(RELEASES / "0.1.0", tmp_path, database_url if backend == "postgresql" else None)
    if backend == "postgresql":
        with psycopg.connect(database_url) as connection:
            connection.execute(CHANGES)
    else:
        with closing(sqlite3.connect(tmp_path / "payan.db")) as connection:
            connection.executescript(CHANGES)
    now = datetime(2026, 6, 3, 6, tzinfo=UTC)
    with closing(Database(Settings(home=tmp_path, database_url=database_url))) as database:
        bank = Bank(database, lambda: now)
        assert bank.confirm_payment("asha", "pay_waiting", PIN).first_due == date(2026, 6, 10)

        now = datetime(2026, 8, 1, 6, tzinfo=UTC)
        paid = bank.transactions("asha", start=date(2026, 6, 4))
        assert [e.day for e in paid if e.amount == -199] == [date(2026, 7, 31), date(2026, 6, 30)]
        assert [(m.next_due, m.day_of_month, m.last_due) for m in bank.mandates("asha")] == [
            (date(2026, 8, 31), 31, None),
            (date(2026, 8, 5), None, None),
        ]

        [reminder] = bank.reminders("asha")
        assert (reminder.when, bank.deleted_reminders("asha")) == (date(2026, 7, 1), [])
        bank.cancel_reminder("asha", reminder.id)
        assert bank.restore_reminder("asha", reminder.id) == reminder
