from contextlib import suppress
from datetime import date

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from agents.assistant.bank import CATEGORY_LABELS, errors, tables
from services import bounds
from services.errors import PayanError


def test_the_migrations_match_the_tables(database):
    def ours(name, kind, _parents):
        return kind != "table" or name.startswith("bank_")

    with database.read() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": ours})
        assert compare_metadata(context, tables.metadata) == []
        for name, table in tables.metadata.tables.items():
            found = sa.inspect(connection).get_check_constraints(name)
            defined = [c for c in table.constraints if isinstance(c, sa.CheckConstraint)]
            assert {c["name"] for c in found} == {c.name for c in defined}
            if not database.is_postgresql:  # Which gives a condition back in its own words.
                assert {c["sqltext"] for c in found} == {str(c.sqltext) for c in defined}


@pytest.mark.parametrize("days_later", [0, 1, 200, 395])
def test_the_history_is_plausible_whenever_it_is_seeded(bank, clock, days_later):
    clock.advance(days=days_later)
    history = bank.transactions("asha")
    assert history[0].balance == 250_000
    assert history[0].day < bank.today()
    assert (bank.today() - history[-1].day).days > 180
    assert {entry.category for entry in history} == CATEGORY_LABELS.keys()
    assert min(entry.balance for entry in history + bank.transactions("vikram")) > 0


def test_a_statement_and_the_spending_add_up(bank):
    december = date(2026, 12, 1), date(2026, 12, 31)
    statement, spending = bank.statement("asha", *december), bank.spending("asha", *december)
    assert statement.opening + 78_000 - sum(spending.values()) == statement.closing
    assert bank.spending("asha", *december, "rent") == {"rent": 22_000}
    assert bank.transactions("asha", *december, limit=2) == statement.entries[:-3:-1]


def test_a_quiet_period_carries_the_balance(bank):
    statement = bank.statement("asha", bank.today(), bank.today())
    assert (statement.opening, statement.closing, statement.entries) == (250_000, 250_000, [])


def test_reminders_are_private_ordered_and_bounded(bank, monkeypatch):
    monkeypatch.setattr(bounds, "REMINDERS_PER_CUSTOMER", 2)
    undated = bank.add_reminder("asha", "pay card 4111 1111 1111 1111")
    dated = bank.add_reminder("asha", "किराया", date(2027, 2, 3))
    assert "4111 1111" not in undated.text
    assert (bank.reminders("asha"), bank.reminders("vikram")) == ([dated, undated], [])
    with pytest.raises(errors.TooManyRemindersError):
        bank.add_reminder("asha", "a third")
    with pytest.raises(errors.UnknownReminderError):
        bank.cancel_reminder("vikram", dated.id)
    bank.cancel_reminder("asha", dated.id)
    assert bank.reminders("asha") == [undated]


def test_reset_restores_everything_but_feedback(bank, prepare, pay):
    history = bank.transactions("asha")
    pay(100_000, frequency="daily")
    pay(100_000)
    bank.add_reminder("asha", "rent")
    opinion = bank.add_feedback("asha", "Quick", 5)
    for _ in range(bounds.PIN_TRIES):
        with suppress(PayanError):
            bank.confirm_payment("asha", prepare(1, "transfer"), "0000")
    with pytest.raises(errors.PinLockedError):
        pay(1, "transfer")
    bank.reset()
    assert bank.transactions("asha") == history
    assert (bank.mandates("asha"), bank.reminders("asha"), bank.feedback()) == ([], [], [opinion])
    assert pay(100_000).status == "completed"
