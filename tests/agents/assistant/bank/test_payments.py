from decimal import Decimal

import pytest

from agents.assistant.bank import Payee, errors, pins
from services import bounds
from services.bundled import read_toml


def test_money_moves_only_on_confirming_and_only_once(bank, prepare, balance, clock):
    payment = prepare("500.50", note="lunch")
    assert balance() == 250_000
    receipt = bank.confirm_payment("asha", payment, "2468")
    clock.advance(hours=1)
    assert bank.confirm_payment("asha", payment, "2468") == receipt
    assert balance() == receipt.balance_after == Decimal("249499.50")
    assert bank.statement("asha").entries[-1].description == "Meena (UPI, lunch)"


def test_a_payee_who_banks_here_is_credited(pay, balance):
    pay(700, to="Vikram@Sandbox")
    assert (balance(), balance("vikram")) == (249_300, 120_700)


def test_a_link_cannot_rename_a_saved_payee(pay):
    assert pay(1, to=Payee("", "Tax office", "meena@sandbox")).payee == "Meena"


def test_paying_oneself_is_refused(prepare):
    with pytest.raises(errors.InvalidPayeeError):
        prepare(1, to="asha@sandbox")


@pytest.mark.parametrize(
    ("rail", "amounts", "error"),
    [
        ("upi", ["0", "-5", "NaN", "Infinity", "1.005", "1e-40"], errors.InvalidAmountError),
        ("transfer", ["0.99"], errors.InvalidAmountError),
        ("upi", ["100000.01", "1e40"], errors.LimitExceededError),
        ("transfer", ["1000000.01"], errors.LimitExceededError),
        ("transfer", ["250000.01"], errors.InsufficientFundsError),
    ],
)
def test_bad_amounts_are_refused(bank, prepare, rail, amounts, error):
    for amount in amounts:
        with pytest.raises(error):
            bank.check_amount("asha", Decimal(amount), rail)
        with pytest.raises(error):
            prepare(amount, rail)


def test_the_daily_limit_is_checked_again_on_confirming(bank, prepare, pay, balance):
    waiting = prepare(40_001)
    pay(60_000)
    with pytest.raises(errors.LimitExceededError, match="₹40,000 left"):
        bank.confirm_payment("asha", waiting, "2468")
    assert pay(190_000, "transfer").network == "IMPS"
    assert balance() == 0


def test_the_daily_count_starts_again_at_midnight_in_india(pay, prepare, clock):
    for _ in range(20):
        pay(1)
    clock.advance(hours=11, minutes=59)
    with pytest.raises(errors.LimitExceededError, match="20 payments"):
        prepare(1)
    clock.advance(minutes=1)
    assert pay(100_000).status == "completed"


def test_every_limit_is_sourced_or_fictional():
    for name, limit in read_toml("payment_limits.toml").items():
        assert limit.get("fictional") or (limit["source"] and limit["checked_on"]), name


def test_expired_and_cancelled_payments_cannot_be_confirmed(bank, prepare, balance, clock):
    late, dropped = prepare(1), prepare(2)
    assert bank.cancel_payment("asha", dropped) == bank.cancel_payment("asha", dropped)
    with pytest.raises(errors.PaymentCancelledError):
        bank.confirm_payment("asha", dropped, "2468")
    clock.advance(minutes=bounds.CONFIRMATION_MINUTES)
    with pytest.raises(errors.PaymentExpiredError):
        bank.confirm_payment("asha", late, "2468")
    assert balance() == 250_000


def test_a_completed_payment_cannot_be_cancelled(bank, pay):
    with pytest.raises(errors.PaymentCompletedError):
        bank.cancel_payment("asha", pay(1).id)


def test_three_wrong_pins_lock_for_the_stated_time(bank, prepare, pay, clock):
    for left in (2, 1):
        with pytest.raises(errors.WrongPinError, match=f"left: {left}"):
            bank.confirm_payment("asha", prepare(1), "0000")
    with pytest.raises(errors.PinLockedError, match="30 min, until 12:30 IST"):
        bank.confirm_payment("asha", prepare(1), "0000")
    clock.advance(minutes=29)
    with pytest.raises(errors.PinLockedError, match="1 min, until 12:30 IST"):
        pay(1)
    assert "until 12:30 IST" in str(bank.pin_lock("asha").text)
    assert bank.pin_lock("vikram") is None
    clock.advance(minutes=1)
    assert bank.pin_lock("asha") is None
    assert pay(1).status == "completed"


def test_a_right_pin_clears_the_count_and_a_malformed_one_costs_nothing(bank, prepare):
    for _ in range(2):
        payment = prepare(1)
        with pytest.raises(errors.InvalidPinError):
            bank.confirm_payment("asha", payment, "")
        with pytest.raises(errors.WrongPinError, match="left: 2"):
            bank.confirm_payment("asha", payment, "1357")
        assert bank.confirm_payment("asha", payment, "२४६८").status == "completed"


def test_pin_hashes_are_salted():
    first, second = pins.hash_pin("2468"), pins.hash_pin("2468")
    assert first != second
    assert pins.matches("2468", first) and pins.matches("2468", second)
