"""What a loan costs and what savings grow to. Rates are per cent a year."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import IntEnum

from services.errors import InvalidRequestError
from services.language import _

MIN_AMOUNT = 1
MAX_AMOUNT = 10_000_000_000
MAX_RATE = 50
MAX_MONTHS = 480

_CENT = Decimal("0.01")


class CalculationError(InvalidRequestError):
    """The figures given describe no loan or deposit."""


class Compounding(IntEnum):
    """The months between one credit of interest and the next."""

    MONTHLY = 1
    QUARTERLY = 3
    YEARLY = 12


@dataclass(frozen=True)
class Instalment:
    month: int
    principal: Decimal
    interest: Decimal
    balance: Decimal
    """Still owed after this payment."""

    @property
    def payment(self) -> Decimal:
        return self.principal + self.interest


@dataclass(frozen=True)
class Loan:
    emi: Decimal
    schedule: tuple[Instalment, ...]

    @property
    def total_interest(self) -> Decimal:
        return sum((instalment.interest for instalment in self.schedule), Decimal(0))

    @property
    def total_paid(self) -> Decimal:
        return sum((instalment.payment for instalment in self.schedule), Decimal(0))


@dataclass(frozen=True)
class Balance:
    """Savings at the end of a month, with what they have earned but not yet been credited."""

    month: int
    paid_in: Decimal
    value: Decimal

    @property
    def earned(self) -> Decimal:
        return self.value - self.paid_in


@dataclass(frozen=True)
class Savings:
    balances: tuple[Balance, ...]

    @property
    def maturity(self) -> Balance:
        return self.balances[-1]


def loan(principal: Decimal, rate: Decimal, months: int) -> Loan:
    """Equal instalments on a reducing balance. The last one takes up the rounding."""
    _check(principal, rate, months)
    monthly = _monthly(rate)
    emi = _to_cents(principal / sum((1 + monthly) ** -month for month in range(1, months + 1)))
    schedule, balance = [], principal
    for month in range(1, months + 1):
        interest = _to_cents(balance * monthly)
        repaid = balance if month == months else emi - interest
        balance -= repaid
        schedule.append(Instalment(month, repaid, interest, balance))
    # Rounding compounds too. It can clear a tiny, long loan early or leave it all to the end.
    if not 0 < schedule[-1].payment < 2 * emi:
        raise CalculationError(
            _("This loan cannot be split into so many equal instalments. Try a shorter term.")
        )
    return Loan(emi, tuple(schedule))


def fixed_deposit(
    amount: Decimal, rate: Decimal, months: int, compounding: Compounding = Compounding.QUARTERLY
) -> Savings:
    """One sum left until maturity. Months short of a whole period earn simple interest."""
    _check(amount, rate, months)
    return Savings(tuple(_accrue([amount] + [Decimal(0)] * (months - 1), rate, compounding)))


def dps(instalment: Decimal, rate: Decimal, months: int) -> Savings:
    """Paid at the start of each month, earning simple profit that is compounded once a year."""
    _check(instalment, rate, months)
    return Savings(tuple(_accrue([instalment] * months, rate, Compounding.YEARLY)))


def recurring_deposit(instalment: Decimal, rate: Decimal, months: int) -> Savings:
    """Paid at the start of each month and compounded quarterly, parts of a quarter included."""
    _check(instalment, rate, months)
    quarter = Compounding.QUARTERLY
    growth = (1 + _monthly(rate) * quarter) ** (Decimal(1) / quarter)
    balances, value = [], Decimal(0)
    for month in range(1, months + 1):
        value = (value + instalment) * growth
        balances.append(Balance(month, instalment * month, _to_cents(value)))
    return Savings(tuple(balances))


def _accrue(payments: list[Decimal], rate: Decimal, compounding: Compounding) -> Iterator[Balance]:
    paid_in = earning = accrued = Decimal(0)
    for month, payment in enumerate(payments, start=1):
        paid_in += payment
        earning += payment
        accrued += earning * _monthly(rate)
        if month % compounding == 0:
            earning, accrued = earning + accrued, Decimal(0)
        yield Balance(month, paid_in, _to_cents(earning + accrued))


def _check(amount: Decimal, rate: Decimal, months: int) -> None:
    if not (amount.is_finite() and MIN_AMOUNT <= amount <= MAX_AMOUNT):
        bounds = {"least": MIN_AMOUNT, "most": f"{MAX_AMOUNT:,}"}
        raise CalculationError(_("The amount must be from {least} to {most}.", **bounds))
    if amount != _to_cents(amount):
        raise CalculationError(_("The amount can have at most two decimal places."))
    if not (rate.is_finite() and 0 <= rate <= MAX_RATE):
        raise CalculationError(_("The rate must be from 0% to {most}% a year.", most=MAX_RATE))
    if not 1 <= months <= MAX_MONTHS:
        raise CalculationError(_("The term must be from 1 to {most} months.", most=MAX_MONTHS))


def _monthly(rate: Decimal) -> Decimal:
    return rate / 100 / 12


def _to_cents(amount: Decimal) -> Decimal:
    return amount.quantize(_CENT, ROUND_HALF_UP)
