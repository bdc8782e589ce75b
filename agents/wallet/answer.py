"""What every answer of the wallet has, in the language that was asked for."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from agents.trace import Step


def to_cents(amount: Decimal) -> Decimal:
    # Adding 0 turns -0.00 into 0.00.
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP) + 0


Money = Annotated[Decimal, AfterValidator(to_cents)]
"""In JSON, a string with two decimals."""


class Sourced(BaseModel):
    source_url: str | None
    """None for a person's document."""
    source_date: str | None
    """As precise as the source is: 2026-10-27, 2026-10 or 2026."""
    source_note: str
    """What kind of source it is, its date, and whether it is old, weak or disputed."""


class WalletAnswer(BaseModel):
    notices: list[str] = []
    disclaimers: list[str] = []
    trace: list[Step] = []
