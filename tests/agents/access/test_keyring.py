from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from agents.access.errors import DemoFullError, InvalidKeyError, UnknownKeyError
from agents.access.keyring import Keyring
from agents.access.roles import Holder, Role
from agents.access.tables import metadata
from agents.assistant.bank import Bank, UnknownCustomerError
from services import bounds
from services.database import Database
from services.errors import InvalidRequestError
from services.settings import Settings

ANALYST = Holder("desk-1", Role.ANALYST, "north")


@pytest.fixture
def time():
    return SimpleNamespace(now=datetime(2027, 1, 31, tzinfo=UTC))


@pytest.fixture
def database(database_url):
    database = Database(Settings(database_url=database_url))
    yield database
    database.close()


@pytest.fixture
def bank(database, time):
    return Bank(database, lambda: time.now)


@pytest.fixture
def keyring(database, bank, time):
    return Keyring(database, lambda: bank, lambda: time.now)


def test_neither_a_key_nor_a_sign_in_is_stored(keyring, database):
    _key, secret = keyring.add(ANALYST)
    token = keyring.sign_in(f" {secret}\n")

    assert keyring.holder_of(secret) == keyring.signed_in(token) == ANALYST
    with database.read() as connection:
        stored = str([connection.execute(each.select()).all() for each in metadata.sorted_tables])
    assert "desk-1" in stored
    assert secret[-12:] not in stored
    assert token[-12:] not in stored


def test_a_key_and_a_sign_in_cannot_stand_in_for_each_other(keyring):
    _key, secret = keyring.add(ANALYST)
    with pytest.raises(InvalidKeyError):
        keyring.holder_of(keyring.sign_in(secret))
    with pytest.raises(InvalidKeyError):
        keyring.signed_in(secret)


@pytest.mark.parametrize("by", ["id", "name", "secret"])
def test_revoking_ends_a_key_and_its_sign_ins_and_no_other(keyring, by):
    key, secret = keyring.add(ANALYST)
    _other, kept = keyring.add(Holder("desk-2", Role.ADMIN))
    token = keyring.sign_in(secret)

    keyring.revoke({"id": key.id, "name": "desk-1", "secret": secret}[by])

    for use in (lambda: keyring.holder_of(secret), lambda: keyring.signed_in(token)):
        with pytest.raises(InvalidKeyError):
            use()
    assert keyring.holder_of(kept).name == "desk-2"
    assert [each.id for each in keyring.listed() if each.revoked_at] == [key.id]
    with pytest.raises(UnknownKeyError):
        keyring.revoke(key.id)


def test_a_name_that_two_keys_share_revokes_neither(keyring):
    ids = [keyring.add(ANALYST)[0].id for _ in range(2)]
    with pytest.raises(InvalidRequestError, match=", ".join(sorted(ids))):
        keyring.revoke("desk-1")
    assert not any(key.revoked_at for key in keyring.listed())


def test_a_sign_in_ends_on_time_or_on_signing_out(keyring, time):
    _key, secret = keyring.add(ANALYST)
    left, stayed = keyring.sign_in(secret), keyring.sign_in(secret)
    keyring.sign_out(left)
    with pytest.raises(InvalidKeyError):
        keyring.signed_in(left)
    time.now += timedelta(hours=bounds.SIGN_IN_HOURS, seconds=-1)
    assert keyring.signed_in(stayed) == ANALYST
    time.now += timedelta(seconds=1)
    with pytest.raises(InvalidKeyError):
        keyring.signed_in(stayed)


def test_a_customers_key_names_a_real_customer_or_gets_a_new_one(keyring, bank):
    with pytest.raises(UnknownCustomerError):
        keyring.add(Holder("phone", Role.CUSTOMER, customer="nobody"))
    key, _secret = keyring.add(Holder("phone", Role.CUSTOMER))
    assert keyring.listed() == [key]
    assert bank.customer(key.holder.customer).name == "phone"


def test_visitors_are_bounded_and_make_room_as_they_expire(keyring, bank, time, monkeypatch):
    monkeypatch.setattr(bounds, "VISITORS", 1)
    _first, secret = keyring.add_visitor()
    with pytest.raises(DemoFullError):
        keyring.add_visitor()

    time.now += timedelta(hours=bounds.VISITOR_HOURS)
    with pytest.raises(InvalidKeyError):
        keyring.holder_of(secret)
    second, _secret = keyring.add_visitor()

    assert keyring.listed() == [second]
    assert {each.id for each in bank.customers()} == {"asha", "vikram", second.holder.customer}
