"""Which stored transactions a run looks at."""

from datetime import UTC, datetime
from typing import Annotated, LiteralString, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator
from pydantic_core import PydanticCustomError


def _fault(cause: LiteralString) -> PydanticCustomError:
    """Before a plain ValueError's message, pydantic would put "Value error"."""
    return PydanticCustomError("selection", cause)


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise _fault("the time is out of range") from None


Moment = Annotated[datetime, AfterValidator(_in_utc)]
Identifier = Annotated[str, Field(min_length=1, pattern=r"^[^\x00]*$")]


class Selection(BaseModel):
    """Exactly one of the three. A time without a zone is UTC."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    ingest_job_id: Identifier | None = None
    transaction_ids: Annotated[list[Identifier], Field(min_length=1)] | None = None
    window: tuple[Moment, Moment] | None = None
    """A pair, or an object with `from` and `to`."""

    @field_validator("window", mode="before")
    @classmethod
    def _as_pair(cls, window: object) -> object:
        if not isinstance(window, dict):
            return window
        if not {"from", "to"} <= window.keys():
            raise _fault("give both from and to")
        return window["from"], window["to"]

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if sum(map(bool, (self.ingest_job_id, self.transaction_ids, self.window))) != 1:
            raise _fault("give exactly one of ingest_job_id, transaction_ids and window")
        if self.window and self.window[0] > self.window[1]:
            raise _fault("the window ends before it starts")
        return self
