"""Agent 1: turns the raw request into state."""

from collections.abc import Mapping

from langgraph.runtime import Runtime
from pydantic import ValidationError

from agents.benefits.errors import FullCardNumberError
from agents.benefits.masked_number import shows_too_many_digits
from agents.benefits.request import BenefitsRequest
from agents.benefits.state import BenefitsState, Context
from agents.catalogue.vocabulary import is_given
from agents.trace import Outcome
from services.errors import InvalidRequestError
from services.safety.card_numbers import contains_card_number

_UNTRACED = {"card_number", "card_id", "monthly_spend"}
"""An id is traced once it has proved to be one, since anything may be typed in its place."""


def build_state(state: BenefitsState, runtime: Runtime[Context]) -> Outcome:
    """Validate the request, and drop the raw copy of it."""
    request = _parse(state["raw"], runtime.context)
    understood = request.model_dump(mode="json", exclude=_UNTRACED, exclude_none=True)
    return Outcome(
        {"request": request, "raw": {}},
        "The request is valid.",
        input={
            "fields": [n for n in BenefitsRequest.model_fields if is_given(state["raw"].get(n))]
        },
        output=understood,
    )


def _parse(raw: Mapping[str, object], context: Context) -> BenefitsRequest:
    fields = {name: value for name, value in raw.items() if is_given(value)}
    card_number = fields.pop("card_number", None)
    if any(contains_card_number(str(value)) for value in fields.values()):
        raise FullCardNumberError
    fields.setdefault("as_of", context.today)
    if card_number is not None:
        fields["card_number"] = str(card_number)
    try:
        return BenefitsRequest.model_validate(fields)
    except ValidationError as error:
        # The full number is the fault that matters most, since the caller must clear it.
        if shows_too_many_digits(str(card_number)):
            raise FullCardNumberError from None
        raise InvalidRequestError.naming(error.errors()) from None
