from datetime import date

import pytest

from agents.assistant.bank import UnknownMandateError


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
