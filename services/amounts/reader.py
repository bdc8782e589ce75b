import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal


@dataclass(frozen=True)
class Amount:
    value: Decimal
    start: int
    end: int
    currency: str | None


@dataclass(frozen=True)
class Unclear:
    reason: Literal["range", "several", "negative", "foreign", "too_precise"]


def find_amounts(text: str) -> list[Amount]:
    return [Amount(Decimal(m[0]), *m.span(), None) for m in re.finditer(r"\b\d+\b", text)]


def read_amount(text: str, ignore: Iterable[str] = ()) -> Decimal | Unclear | None:
    found = find_amounts(text)
    return Unclear("several") if len(found) > 1 else found[0].value if found else None
