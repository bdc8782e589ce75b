"""The calculators: three figures in, and a result with its chart and its table out."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

import streamlit as st

from agents.advisor import calculators
from agents.advisor.calculators import CalculationError, Compounding, Loan, Savings
from pages.widgets.language import shown, t
from pages.widgets.markup import html, plain
from services.amounts.money import format_money
from services.language import Text, _


@dataclass(frozen=True)
class _Calculator:
    name: Text
    amount_label: Text
    method: Text
    example: tuple[float, float, int]
    """The amount, rate and months that it opens with."""


_CALCULATORS = {
    "loan": _Calculator(
        _("Loan EMI"),
        _("Loan amount"),
        _("Interest is charged monthly on what is still owed. The last instalment clears it."),
        (500_000, 10, 60),
    ),
    "fixed": _Calculator(
        _("Fixed deposit"),
        _("Amount deposited"),
        _("Months short of a whole compounding period earn simple interest."),
        (100_000, 7, 36),
    ),
    "recurring": _Calculator(
        _("Recurring deposit"),
        _("Paid each month"),
        _("Paid at the start of each month, and compounded quarterly."),
        (5_000, 7, 60),
    ),
    "dps": _Calculator(
        _("DPS (deposit pension scheme)"),
        _("Paid each month"),
        _(
            "Paid at the start of each month, and compounded yearly. "
            "A Mudaraba profit rate is provisional, never guaranteed."
        ),
        (500, 6, 60),
    ),
}
_COMPOUNDING = {
    Compounding.MONTHLY: _("Monthly"),
    Compounding.QUARTERLY: _("Quarterly"),
    Compounding.YEARLY: _("Yearly"),
}


def show_calculators(currency: str) -> None:
    kind = st.pills(
        t("What would you like to work out?"),
        list(_CALCULATORS),
        format_func={kind: shown(one.name) for kind, one in _CALCULATORS.items()}.__getitem__,
        default="loan",
        required=True,
        key="calculator",
        persist_state="session",
    )
    figures = _ask_figures(kind, currency)
    try:
        match kind:
            case "loan":
                _show_loan(calculators.loan(*figures), currency)
            case "fixed":
                _show_savings(calculators.fixed_deposit(*figures, _ask_compounding()), currency)
            case "recurring":
                _show_savings(calculators.recurring_deposit(*figures), currency)
            case "dps":
                _show_savings(calculators.dps(*figures), currency)
    except CalculationError as error:
        st.error(plain(error.text))
        return
    st.caption(shown(_CALCULATORS[kind].method))
    st.caption(t("An estimate before tax and fees. The opening figures are examples, not offers."))


def _ask_figures(kind: str, currency: str) -> tuple[Decimal, Decimal, int]:
    """The fields have no bounds, as the browser would state them in its own language."""
    calculator = _CALCULATORS[kind]
    amount, rate, months = calculator.example
    left, middle, right = st.columns(3, vertical_alignment="bottom")
    amount = left.number_input(
        f"{shown(calculator.amount_label)} ({currency})",
        value=float(amount),
        step=500.0,
        key=f"calculator_{kind}_amount",
        persist_state="session",
    )
    rate = middle.number_input(
        t("Rate (% a year)"),
        value=float(rate),
        step=0.25,
        format="%g",
        key=f"calculator_{kind}_rate",
        persist_state="session",
    )
    months = right.number_input(
        t("Term (months)"),
        value=months,
        step=6,
        key=f"calculator_{kind}_months",
        persist_state="session",
    )
    return Decimal(f"{amount:.2f}"), Decimal(str(rate)), months


def _ask_compounding() -> Compounding:
    return st.segmented_control(
        t("Compounded"),
        list(Compounding),
        format_func={period: shown(name) for period, name in _COMPOUNDING.items()}.__getitem__,
        default=Compounding.QUARTERLY,
        required=True,
        key="calculator_compounding",
        persist_state="session",
    )


def _show_loan(loan: Loan, currency: str) -> None:
    money = partial(format_money, currency=currency)
    totals = {
        t("Monthly instalment (EMI)"): loan.emi,
        t("Total interest"): loan.total_interest,
        t("Total repaid"): loan.total_paid,
    }
    html("advisor_totals", totals=totals, money=money)
    parts = {
        t("Principal"): [row.principal for row in loan.schedule],
        t("Interest"): [row.interest for row in loan.schedule],
    }
    _chart(parts, currency, t("What each instalment pays for"))
    columns = {
        t("Instalment"): [row.payment for row in loan.schedule],
        **parts,
        t("Still owed"): [row.balance for row in loan.schedule],
    }
    html("advisor_schedule", columns=columns, money=money)


def _show_savings(savings: Savings, currency: str) -> None:
    money = partial(format_money, currency=currency)
    paid_in, earned = t("Your deposits"), t("Interest or profit")
    totals = {
        t("Value at maturity"): savings.maturity.value,
        paid_in: savings.maturity.paid_in,
        earned: savings.maturity.earned,
    }
    html("advisor_totals", totals=totals, money=money)
    parts = {
        paid_in: [balance.paid_in for balance in savings.balances],
        earned: [balance.earned for balance in savings.balances],
    }
    _chart(parts, currency, t("How your savings grow"))
    columns = {**parts, t("Value so far"): [balance.value for balance in savings.balances]}
    html("advisor_schedule", columns=columns, money=money)


def _chart(parts: Mapping[str, list[Decimal]], currency: str, title: str) -> None:
    """Stacks the parts, each a sum for every month from the first."""
    points = [
        {"month": month, "part": part, "order": order, "sum": float(amount)}
        for order, (part, amounts) in enumerate(parts.items())
        for month, amount in enumerate(amounts, start=1)
    ]
    months = {"labelAngle": 0, "labelOverlap": True, "labelSeparation": 12}
    encoding = {
        "x": {"field": "month", "type": "ordinal", "title": t("Month"), "axis": months},
        "y": {"field": "sum", "type": "quantitative", "title": currency},
        "color": {"field": "part", "sort": None, "title": None, "legend": {"orient": "bottom"}},
        "order": {"field": "order"},
        "tooltip": [
            {"field": "month", "title": t("Month")},
            {"field": "sum", "type": "quantitative", "title": currency, "format": ",.2f"},
        ],
    }
    st.vega_lite_chart(points, {"title": title, "mark": "bar", "encoding": encoding})
