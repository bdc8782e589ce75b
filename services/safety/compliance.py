"""The last check on everything shown: answers, trace steps and late rewordings alike."""

from collections.abc import Mapping, Set
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import BaseModel

from services.errors import PayanError
from services.language import Text, _
from services.safety.card_numbers import contains_card_number
from services.safety.promises import soften

Shown = TypeVar("Shown", bound=BaseModel)

IDENTIFIERS = frozenset({"id", "chunk_id", "source_url", "card_name", "issuer"})

_LISTS = (list, tuple, set, frozenset)
_FRACTIONS = (float, Decimal)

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
    softer = {}
    for text in _unfamiliar_texts(fields):
        if contains_card_number(text):
            return None
        if (softened := soften(text)) == text:
            _remember(text)
        else:
            softer[text] = softened
    return type(shown).model_validate(_reworded(fields, softer, verbatim)) if softer else shown


def _unfamiliar_texts(fields: dict[str, Any]) -> set[str]:
    """Every name and value as text, but for those known to be harmless."""
    texts: set[str] = set()
    values: list[Any] = [fields]
    for value in values:  # It grows as containers are opened.
        if value is None:
            continue
        if isinstance(value, str):
            texts.add(value)
        elif isinstance(value, dict):
            texts.add(" and ".join(map(str, value)))
            values += value.values()
        elif isinstance(value, _LISTS):
            values += value
        else:
            # The decimals of a score such as 13/30 are sixteen digits, but no card.
            texts.add(f"{value:.0f}" if isinstance(value, _FRACTIONS) else str(value))
    return {text for text in texts if hash(text) not in _harmless}


def _remember(text: str) -> None:
    if len(_harmless) >= _REMEMBERED:
        _harmless.clear()
    _harmless.add(hash(text))


def _reworded(value: object, softer: Mapping[str, str], verbatim: Set[str]) -> object:
    if isinstance(value, dict):
        return {k: v if k in verbatim else _reworded(v, softer, verbatim) for k, v in value.items()}
    if isinstance(value, _LISTS):
        return [_reworded(item, softer, verbatim) for item in value]
    return softer.get(value, value) if isinstance(value, str) else value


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
