"""The last check on everything shown: answers, trace steps and late rewordings alike."""

from collections.abc import Set
from decimal import Decimal
from typing import TypeVar

from pydantic import BaseModel

from services.card_numbers import contains_card_number
from services.errors import PayanError
from services.language import Text, _
from services.promises import soften

Shown = TypeVar("Shown", bound=BaseModel)

IDENTIFIERS = frozenset({"id", "chunk_id", "source_url", "card_name", "issuer"})

_REMEMBERED = 16_384
_harmless: set[int] = set()
"""Hashes of texts that passed unchanged, as most of a catalogue's do in answer after answer.

The texts themselves are not kept, since some are a visitor's own.
"""

TERMS_APPLY = _("Terms and conditions apply. Benefits subject to cardholder agreement.")
AWARENESS_ONLY = _(
    "This is an awareness-only system. No transactions or account actions are performed."
)


class ComplianceRejectedError(PayanError):
    code = "COMPLIANCE_REJECTED"
    text = _("Response blocked for security compliance.")


def approve(shown: Shown, *, verbatim: Set[str] = IDENTIFIERS) -> Shown | None:
    """The value with its promises softened, or None if any field holds a card number.

    Fields named in `verbatim` are checked but never reworded.
    """
    fields = shown.model_dump()
    try:
        vetted = _vet(fields, verbatim)
    except ComplianceRejectedError:
        return None
    return shown if vetted == fields else type(shown).model_validate(vetted)


def _vet(value: object, verbatim: Set[str], reword: bool = True) -> object:
    if value is None or (isinstance(value, str) and hash(value) in _harmless):
        return value
    if isinstance(value, dict):
        _vet(" and ".join(map(str, value)), verbatim, reword=False)
        return {k: _vet(v, verbatim, reword and k not in verbatim) for k, v in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_vet(item, verbatim, reword) for item in value]
    if isinstance(value, str):
        softened = _vet_text(value)
        return softened if reword else value
    # The decimals of a score such as 13/30 are sixteen digits, but no card.
    _vet(f"{value:.0f}" if isinstance(value, float | Decimal) else str(value), verbatim)
    return value


def _vet_text(text: str) -> str:
    if contains_card_number(text):
        raise ComplianceRejectedError
    softened = soften(text)
    if softened == text:
        if len(_harmless) >= _REMEMBERED:
            _harmless.clear()
        _harmless.add(hash(text))
    return softened


def disclaimers(*, remote_model: bool, shared_server: bool) -> list[Text]:
    """The three disclaimers. The third says where the answer was really made."""
    if remote_model:
        where = _(
            "Wording may be sent to a language model on another machine. "
            "No card data is sent, stored or logged."
        )
    elif shared_server:
        where = _("Generated locally on the Payan server. No card data is stored or logged.")
    else:
        where = _("Generated locally. No card data is stored or logged.")
    return [TERMS_APPLY, AWARENESS_ONLY, where]
