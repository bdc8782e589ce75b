from decimal import Decimal

import pytest

from agents.advisor import calculators
from agents.advisor.calculators import (
    CalculationError,
    Compounding,
    dps,
    fixed_deposit,
    loan,
    recurring_deposit,
)

each_saving = pytest.mark.parametrize("save", [fixed_deposit, recurring_deposit, dps])


@pytest.mark.parametrize(
    ("years", "taka"), [(3, 19_722), (5, 34_922), (8, 61_315), (10, 81_655), (12, 104_509)]
)
def test_dps_reproduces_the_published_table_to_the_taka(years, taka):
    """Tk 500 a month at 6%, from https://tblbd.com/index.php/node/93."""
    maturity = dps(Decimal(500), Decimal(6), years * 12).maturity
    assert round(maturity.value) == taka
    assert maturity.paid_in == 6000 * years


def test_a_dps_earns_simple_profit_within_the_year():
    assert dps(Decimal(1000), Decimal(12), 3).maturity.earned == 30 + 20 + 10


@pytest.mark.parametrize(
    ("principal", "rate", "months"),
    [
        ("100000", "10", 12),
        ("1000000", "8.5", 240),
        ("25000.55", "14.15", 7),
        ("5000", "36", 1),
        ("10000000000", "9", 480),
    ],
)
def test_a_schedule_follows_the_annuity_formula_and_ends_at_zero(principal, rate, months):
    result = loan(Decimal(principal), Decimal(rate), months)
    monthly = float(rate) / 1200
    expected = float(principal) * monthly / (1 - (1 + monthly) ** -months)
    assert float(result.emi) == pytest.approx(expected, abs=0.005)
    assert len(result.schedule) == months
    assert all(row.payment == result.emi for row in result.schedule[:-1])
    assert result.schedule[-1].balance == 0
    assert float(result.schedule[-1].payment) == pytest.approx(expected, rel=0.001)
    assert result.total_paid == Decimal(principal) + result.total_interest


def test_a_loan_without_interest_leaves_the_odd_paisa_to_the_last_instalment():
    result = loan(Decimal(1000), Decimal(0), 3)
    assert [str(row.payment) for row in result.schedule] == ["333.33", "333.33", "333.34"]
    assert result.total_interest == result.schedule[-1].balance == 0


@pytest.mark.parametrize(("principal", "rate"), [(1, 0), (3, 0), (1200, 50)])
def test_a_loan_that_rounding_would_swamp_is_refused(principal, rate):
    with pytest.raises(CalculationError, match="shorter term"):
        loan(Decimal(principal), Decimal(rate), 480)


@pytest.mark.parametrize(
    ("compounding", "months", "value"),
    [
        (Compounding.YEARLY, 24, "125440"),
        (Compounding.YEARLY, 18, "118720"),
        (Compounding.QUARTERLY, 12, "112550.88"),
        (Compounding.QUARTERLY, 2, "102000"),
        (Compounding.MONTHLY, 12, "112682.50"),
    ],
)
def test_a_fixed_deposit_compounds_whole_periods_only(compounding, months, value):
    savings = fixed_deposit(Decimal(100_000), Decimal(12), months, compounding)
    assert savings.maturity.value == Decimal(value)


def test_a_recurring_deposit_follows_the_quarterly_formula():
    quarterly = 6.7 / 400
    expected = 5000 * ((1 + quarterly) ** 20 - 1) / (1 - (1 + quarterly) ** (-1 / 3))
    maturity = recurring_deposit(Decimal(5000), Decimal("6.7"), 60).maturity
    assert float(maturity.value) == pytest.approx(expected, abs=0.005)


@each_saving
def test_savings_without_interest_return_what_was_paid_in(save):
    assert {balance.earned for balance in save(Decimal(750), Decimal(0), 14).balances} == {0}


@each_saving
def test_the_largest_figures_allowed_can_be_worked_out(save):
    amount, rate = Decimal(calculators.MAX_AMOUNT), Decimal(calculators.MAX_RATE)
    assert save(amount, rate, calculators.MAX_MONTHS).maturity.earned > amount


@pytest.mark.parametrize("calculate", [loan, fixed_deposit, recurring_deposit, dps])
@pytest.mark.parametrize(
    ("amount", "rate", "months", "fault"),
    [
        ("0", "6", 12, "amount must"),
        ("-500", "6", 12, "amount must"),
        ("NaN", "6", 12, "amount must"),
        ("1e40", "6", 12, "amount must"),
        ("500.001", "6", 12, "two decimal"),
        ("500", "-0.1", 12, "rate must"),
        ("500", "50.1", 12, "rate must"),
        ("500", "NaN", 12, "rate must"),
        ("500", "6", 0, "term must"),
        ("500", "6", 481, "term must"),
    ],
)
def test_bad_input_is_told_what_is_wrong(calculate, amount, rate, months, fault):
    with pytest.raises(CalculationError, match=fault):
        calculate(Decimal(amount), Decimal(rate), months)
