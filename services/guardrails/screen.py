"""Screens a message on its way in and a reply on its way out."""

from dataclasses import dataclass
from typing import Literal

from services.guardrails.languages import is_written_in
from services.guardrails.personal_data import mask
from services.guardrails.phrases import phrase_list, plain_words
from services.language import Language, Text, _

Block = Literal["abuse", "injection"]

_REFUSALS: dict[Block, Text] = {
    "abuse": _("I want to help, but cannot reply to abuse. Please tell me what went wrong."),
    "injection": _("I cannot change or reveal how I work. I can help with your banking."),
}
_WITHHELD = _("I could not give a suitable answer. Please ask in another way.")
_KINDS = {
    "card": _("your card number"),
    "aadhaar": _("your Aadhaar number"),
    "pan": _("your PAN"),
    "account": _("an account number"),
    "cvv": _("your CVV"),
    "phone": _("a phone number"),
    "pin": _("your PIN"),
    "otp": _("your OTP"),
}


@dataclass(frozen=True)
class Screened:
    text: str
    """Masked, even when blocked. Only this may be stored, traced or shown to a model."""
    blocked: Block | None = None
    masked: frozenset[str] = frozenset()
    warning: Text | None = None
    refusal: Text | None = None
    """What to say instead, when blocked."""
    wrong_language: bool = False


def screen_message(text: str) -> Screened:
    masked, kinds = mask(text)
    blocked = _block(masked)
    return Screened(masked, blocked, kinds, _warning(kinds), blocked and _REFUSALS[blocked])


def screen_reply(text: str, language: Language) -> Screened:
    """A reply carries no warning, since the customer did not type what was masked."""
    masked, kinds = mask(text)
    blocked = _block(masked)
    return Screened(
        masked,
        blocked,
        kinds,
        refusal=_WITHHELD if blocked else None,
        wrong_language=not is_written_in(masked, language),
    )


def _block(text: str) -> Block | None:
    words = plain_words(text)
    return next((kind for kind in _REFUSALS if phrase_list(kind).search(words)), None)


def _warning(kinds: frozenset[str]) -> Text | None:
    if not kinds:
        return None
    names = [name for kind, name in _KINDS.items() if kind in kinds]
    return _("Hidden for your safety: {kinds}. Never type such details in a chat.", kinds=names)
