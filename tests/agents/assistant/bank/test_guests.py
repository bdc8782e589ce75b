from decimal import Decimal

import pytest
import sqlalchemy as sa

from agents.assistant.bank import UnknownCustomerError, tables


def guest_pays(bank, to, amount, **terms):
    payment = bank.prepare_payment("guest", to, Decimal(amount), "upi", **terms)
    bank.confirm_payment("guest", payment.id, bank.demo_pin("guest"))


def contents(database):
    with database.read() as connection:
        return [set(connection.execute(sa.select(each))) for each in tables.metadata.sorted_tables]


def test_a_guest_starts_like_the_default_customer_and_touches_nobody_else(bank, balance):
    bank.admit_guest("guest", "Visitor")
    others = bank.transactions("vikram"), bank.transactions("asha")
    assert bank.payees("guest") == bank.payees("asha")

    guest_pays(bank, "vikram@sandbox", 700, note="a message for Vikram")

    assert balance("guest") == 249_300
    assert (bank.transactions("vikram"), bank.transactions("asha")) == others


def test_a_dismissed_guest_leaves_no_row_behind(bank, database):
    bank.customer("asha")
    before = contents(database)
    bank.admit_guest("guest", "Visitor")
    guest_pays(bank, "meena@sandbox", 500)
    guest_pays(bank, "meena@sandbox", 50, frequency="monthly")
    bank.add_reminder("guest", "rent")

    for customer in ("guest", "guest", "asha"):
        bank.dismiss_guest(customer)

    assert contents(database) == before
    with pytest.raises(UnknownCustomerError):
        bank.customer("guest")


def test_a_reset_starts_guests_afresh(bank, balance):
    bank.admit_guest("guest", "Desk 4")
    guest_pays(bank, "meena@sandbox", 500)
    bank.reset()
    assert (bank.customer("guest").name, balance("guest")) == ("Desk 4", 250_000)
