"""An estimate, with the words that show what it assumes."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from agents.catalogue.budget import Budget
from services.amounts.money import format_money
from services.language import Text, _

MONTHLY = 12.0
RARELY = 0.25
"""Uses a year of what is for a mishap, or comes only once."""


@dataclass(frozen=True)
class Worth:
    yearly: Decimal | None = None
    """None when it cannot be estimated."""
    clause: Text | None = None
    assumptions: tuple[Text, ...] = ()
    uses: float | None = None
    """How many times a year this person would use it."""
    nominal: Decimal = Decimal(0)
    """Stands in for an unknown `yearly` when benefits are put in order. It is never shown."""
    routine: bool = False
    """What nearly any card gives, so that it is seldom the reason to pay with this one."""
    secondary: bool = False
    """On a co-branded card, which people carry for its partner, whatever is not at the partner."""

    @property
    def weight(self) -> Decimal:
        return self.nominal if self.yearly is None else self.yearly


def whole(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal(1), ROUND_HALF_UP)


def money(amount: Decimal, budget: Budget) -> str:
    return format_money(whole(amount), budget.assumed.currency)


def at_spend(yearly: Decimal, spend: Decimal, budget: Budget) -> Worth:
    if not spend:
        return out_of_reach(_("nothing unless you spend on this"))
    clause = _(
        "about {worth} a year if you spend {spend} a month",
        worth=money(yearly, budget),
        spend=money(spend, budget),
    )
    return Worth(whole(yearly), clause)


def in_full(yearly: Decimal, budget: Budget) -> Worth:
    clause = _("about {worth} a year if you use it in full", worth=money(yearly, budget))
    return Worth(whole(yearly), clause)


def out_of_reach(clause: Text) -> Worth:
    return Worth(Decimal(0), clause, uses=0)
