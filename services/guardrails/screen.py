from dataclasses import dataclass
from typing import Literal

from services.card_numbers import hide_card_numbers
from services.language import Language, Text


@dataclass(frozen=True)
class Screened:
    text: str
    blocked: Literal["abuse", "injection"] | None = None
    masked: frozenset[str] = frozenset()
    warning: Text | None = None
    refusal: Text | None = None
    wrong_language: bool = False


def screen_message(text: str) -> Screened:
    return Screened(hide_card_numbers(text))


def screen_reply(text: str, language: Language) -> Screened:
    return Screened(hide_card_numbers(text), wrong_language=not language.share_of(text))
