from datetime import date

import pytest

from agents.assistant.bank import InvalidScheduleError, MandateEndedError, UnknownMandateError
from agents.assistant.recurrence import Recurrence


def test_a_monthly_mandate_keeps_its_day_through_short_months(bank, pay, balance, clock):
    receipt = pay(1000, frequency="monthly")
    bank.confirm_payment("asha", receipt.id, "2468")
    assert balance() == 250_000
    clock.advance(days=65)
    days = [entry.day for entry in bank.transactions("asha", start=date(2027, 1, 31))]
    assert days == [date(2027, 3, 31), date(2027, 2, 28)]
    assert [mandate.next_due for mandate in bank.mandates("asha")] == [date(2027, 4, 30)]


def test_there_is_no_mandate_without_the_pin(bank, prepare):
    prepare(1000, frequency="weekly")
    assert bank.mandates("asha") == []


def test_an_instalment_that_cannot_be_paid_is_skipped(bank, pay, balance, clock):
    pay(100_000, to="vikram@sandbox", frequency="daily")
    clock.advance(days=3)
    assert (balance("vikram"), balance()) == (320_000, 50_000)
    assert bank.mandates("asha")[0].missed == 1


def test_only_its_owner_revokes_a_mandate_and_then_it_stops(bank, pay, balance, clock):
    pay(100, frequency="weekly")
    [mandate] = bank.mandates("asha")
    with pytest.raises(UnknownMandateError):
        bank.revoke_mandate("vikram", mandate.id)
    clock.advance(days=7)
    bank.revoke_mandate("asha", mandate.id)
    clock.advance(days=30)
    assert (balance(), bank.mandates("asha")) == (249_900, [])


def test_a_schedule_is_collected_from_its_first_day_to_its_last(bank, pay, clock):
    receipt = pay(1000, schedule=Recurrence("monthly", date(2027, 1, 31), date(2027, 4, 15)))
    assert (receipt.first_due, receipt.last_due) == (date(2027, 1, 31), date(2027, 3, 31))
    assert receipt.balance_after == 249_000
    [mandate] = bank.mandates("asha")
    assert (mandate.next_due, mandate.day_of_month) == (date(2027, 2, 28), 31)
    assert bank.mandate_status("asha", mandate.payment_id) == "active"
    assert bank.mandate_status("vikram", mandate.payment_id) is None
    clock.advance(days=400)
    days = [entry.day for entry in bank.transactions("asha", start=date(2027, 1, 31))]
    assert days == [date(2027, 3, 31), date(2027, 2, 28), date(2027, 1, 31)]
    assert (bank.mandates("asha"), bank.mandate_status("asha", receipt.id)) == ([], "finished")
    assert pay(1, frequency="yearly").first_due == date(2029, 3, 6)


def test_impossible_dates_are_refused(bank, prepare, clock):
    today = bank.today()
    for first, last in [(date(2027, 1, 30), None), (today, date(2027, 1, 30)), (today, date.max)]:
        with pytest.raises(InvalidScheduleError):
            prepare(100, schedule=Recurrence("daily", first, last))
    clock.advance(hours=11, minutes=58)
    before_midnight = prepare(100, schedule=Recurrence("daily", today))
    clock.advance(minutes=3)
    with pytest.raises(InvalidScheduleError):
        bank.confirm_payment("asha", before_midnight, "2468")


def test_a_mandate_is_replaced_once_and_only_on_confirming(bank, pay, prepare):
    pay(100, frequency="weekly")
    [old] = bank.mandates("asha")
    first, second = (prepare(each, frequency="weekly", replaces=old.id) for each in (200, 300))
    with pytest.raises(MandateEndedError):
        bank.prepare_payment("vikram", "a@b", old.amount, "upi", "", "daily", replaces=old.id)
    assert bank.mandates("asha") == [old]
    for _repeat in range(2):
        assert bank.confirm_payment("asha", first, "2468").replaces == old.id
    with pytest.raises(MandateEndedError):
        bank.confirm_payment("asha", second, "2468")
    assert [mandate.amount for mandate in bank.mandates("asha")] == [200]
    assert bank.mandate_status("asha", old.payment_id) == "replaced"
    assert bank.payment("asha", second).status == "pending"

    [new] = bank.mandates("asha")
    prepare(400, frequency="weekly", replaces=new.id)
    bank.revoke_mandate("asha", new.id)
    assert bank.mandate_status("asha", new.payment_id) == "revoked"
