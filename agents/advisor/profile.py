"""What the advisor knows about a customer. It holds a Shariah preference, never a religion."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from agents.banking_guides.guides import Circumstance
from services.text.words import words

Slot = Literal["age", "income_monthly", "employment_type", "deposit"]
Employment = Literal["salaried", "self-employed", "student", "unemployed", "retired"]

YOUNGEST, OLDEST = 1, 120
LARGEST_SUM = Decimal(10**11)
LOWEST_SCORE, HIGHEST_SCORE = 300, 900
MONTHS_A_YEAR = 12

_CENT = Decimal("0.01")
_MUSLIM = (["muslim"], ["islam"])


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("a number is needed")
    return value


def _to_the_cent(value: Decimal) -> Decimal:
    """Rounded down, so that rounding never carries an income over a threshold."""
    return Decimal(int(value)) if value % 1 < _CENT else value - value % _CENT


_Whole = Annotated[int, BeforeValidator(_not_a_flag)]
_Sum = Annotated[Decimal, Field(ge=0, le=LARGEST_SUM), AfterValidator(_to_the_cent)]


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True)

    age: Annotated[_Whole, Field(ge=YOUNGEST, le=OLDEST)] | None = None
    income_monthly: _Sum | None = None
    employment_type: Employment | None = None
    deposit: _Sum | None = None
    credit_score: Annotated[_Whole, Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)] | None = None
    shariah_only: bool = False
    not_salaried: bool = False
    """All that is known of their work, until `employment_type` is."""
    circumstances: tuple[Circumstance, ...] = ()
    """What they have told us that some product is only for."""
    ruled_out: tuple[Circumstance, ...] = ()

    def knows(self, slot: Slot) -> bool:
        return getattr(self, slot) is not None or (slot == "employment_type" and self.not_salaried)

    @property
    def income_yearly(self) -> Decimal | None:
        return None if self.income_monthly is None else self.income_monthly * MONTHS_A_YEAR

    @classmethod
    def from_context(cls, user_context: Mapping[str, Any] | None) -> Self:
        """The valid fields of a caller's context. `model_fields_set` names the ones given."""
        given = dict(user_context or {})
        if isinstance(nested := given.get("profile"), Mapping):
            given |= nested
        if isinstance(work := given.get("employment_type"), str):
            given["employment_type"] = "-".join(words(work))
        valid = {name: cls.checked(name, given.get(name)) for name in cls.model_fields}
        yearly = cls.checked("income_monthly", given.get("income_yearly"))
        if valid["income_monthly"] is None and yearly is not None:
            valid["income_monthly"] = yearly / MONTHS_A_YEAR
        if valid["shariah_only"] is None and words(str(given.get("religion"))) in _MUSLIM:
            valid["shariah_only"] = True
        return cls(**{name: value for name, value in valid.items() if value is not None})

    @classmethod
    def checked(cls, name: str, value: object) -> Any:
        """The value as that field would hold it, or None if the field cannot."""
        with suppress(ValidationError):
            return getattr(cls.model_validate({name: value}), name)
        return None

    def updated(self, values: Mapping[str, Any]) -> Self:
        return self.model_validate(self.model_dump(exclude_unset=True) | dict(values))
