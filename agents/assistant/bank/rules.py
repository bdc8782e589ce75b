"""Whether an amount may be sent: the networks' limits, and the balance."""

from datetime import date
from decimal import Decimal
from functools import cache

from agents.assistant.bank import ledger
from agents.assistant.bank.errors import (
    InsufficientFundsError,
    InvalidAmountError,
    LimitExceededError,
)
from agents.assistant.bank.records import Network, Rail
from agents.assistant.bank.units import PAISA, to_rupees
from agents.assistant.bank.visit import Visit
from services.amounts.money import format_money
from services.bundled import read_toml
from services.language import _


@cache
def _limit(name: str) -> Decimal:
    return Decimal(read_toml("payment_limits.toml")[name]["value"])


def network_for(amount: Decimal, rail: Rail) -> Network:
    if rail == "upi":
        return "UPI"
    return "IMPS" if amount <= _limit("imps_payment") else "NEFT"


def check(visit: Visit, amount: Decimal, rail: Rail, day: date) -> None:
    """Raise unless the customer could send this much on that day."""
    if not amount.is_finite() or amount <= 0:
        raise InvalidAmountError
    if rail == "upi":
        _check_upi(visit, amount, day)
    else:
        _check_transfer(amount)
    # After the limits, because an enormous amount cannot be rounded.
    if amount != amount.quantize(PAISA):
        raise InvalidAmountError
    funds = to_rupees(ledger.balance(visit.connection, visit.account_id))
    if amount > funds:
        raise InsufficientFundsError(
            _("That is more than your balance of {balance}.", balance=_inr(funds))
        )


def _check_upi(visit: Visit, amount: Decimal, day: date) -> None:
    if amount > (most := _limit("upi_payment")):
        raise LimitExceededError(_("The UPI limit is {limit} a payment.", limit=_inr(most)))
    sent = ledger.sent_by_upi(visit.connection, visit.account_id, day)
    if len(sent) >= (count := _limit("upi_payments_a_day")):
        raise LimitExceededError(
            _("The UPI limit is {count} payments a day, and you have reached it.", count=count)
        )
    if amount > (left := _limit("upi_day") - to_rupees(sum(sent))):
        raise LimitExceededError(
            _(
                "The UPI limit is {limit} a day, and you have {left} left today.",
                limit=_inr(_limit("upi_day")),
                left=_inr(left),
            )
        )


def _check_transfer(amount: Decimal) -> None:
    if amount < (least := _limit("transfer_minimum")):
        raise InvalidAmountError(_("A bank transfer must be at least {least}.", least=_inr(least)))
    if amount > (most := _limit("neft_payment")):
        raise LimitExceededError(
            _("The sandbox bank's limit is {limit} a transfer.", limit=_inr(most))
        )


def _inr(amount: Decimal) -> str:
    return format_money(amount, "INR")
