from datetime import date

import pytest

from agents.assistant.bank import TooManyRemindersError, UnknownReminderError
from agents.assistant.recurrence import Recurrence
from services import bounds


def test_a_repeating_reminder_shows_its_next_day_and_keeps_its_schedule(bank, clock):
    schedule = Recurrence("monthly", date(2027, 2, 28), date(2027, 4, 30), day_of_month=31)
    rent = bank.add_reminder("asha", "rent", schedule)
    once = bank.add_reminder("asha", "once", date(2027, 3, 15))
    assert (rent.when, once.when) == (schedule, once.due)
    clock.advance(days=30)
    assert [each.due for each in bank.reminders("asha")] == [once.due, date(2027, 3, 31)]
    clock.advance(days=300)
    renamed = bank.change_reminder("asha", rent.id, "flat", rent.when)
    assert (renamed.text, renamed.due, renamed.when) == ("flat", schedule.last, schedule)
    with pytest.raises(UnknownReminderError):
        bank.change_reminder("vikram", rent.id, "mine", None)
    assert bank.change_reminder("asha", rent.id, "flat", None).every is None


def test_the_latest_deleted_reminders_can_be_restored(bank, monkeypatch):
    monkeypatch.setattr(bounds, "DELETED_REMINDERS", 2)
    a, b, c = (bank.add_reminder("asha", text) for text in "abc")
    for each in (b, c, a):
        bank.cancel_reminder("asha", each.id)
    assert (bank.reminders("asha"), bank.deleted_reminders("asha")) == ([], [a, c])
    for customer, each in [("asha", b), ("vikram", a)]:
        with pytest.raises(UnknownReminderError):
            bank.restore_reminder(customer, each.id)
    monkeypatch.setattr(bounds, "REMINDERS_PER_CUSTOMER", 1)
    assert bank.restore_reminder("asha", c.id) == c
    with pytest.raises(TooManyRemindersError):
        bank.restore_reminder("asha", a.id)
    assert (bank.reminders("asha"), bank.deleted_reminders("asha")) == ([c], [a])
