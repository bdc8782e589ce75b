"""The bank counts in whole paise and in Indian calendar days."""

from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

BANK_ZONE = ZoneInfo("Asia/Kolkata")
PAISA = Decimal("0.01")


def banking_day(moment: datetime) -> date:
    return moment.astimezone(BANK_ZONE).date()


def to_paise(rupees: Decimal | int) -> int:
    return int(rupees * 100)


def to_rupees(paise: int) -> Decimal:
    """Always with two decimals, so that `str` gives "500.00"."""
    return paise * PAISA
