"""Reads a masked card number, keeping only its first and last four digits."""

import unicodedata
from dataclasses import dataclass

import regex

from agents.catalogue.vocabulary import Tier
from services import bounds
from services.safety.card_numbers import MASK
from services.text.words import ascii_digits

DEMO_TIERS = {
    "4000": Tier.SIGNATURE,
    "4111": Tier.CLASSIC,
    "4222": Tier.INFINITE,
    "4333": Tier.SIGNATURE,
    "4444": Tier.INFINITE,
}
MOST_DIGITS_SHOWN = 12
"""Eight leading digits and the last four: the most that a masked number may show."""

# A lone dot parts two groups; a run of dots stands for hidden digits.
_SPACING = regex.compile(r"[\s\p{Cf}\p{Pd}−]|(?<!\.\s?)\.(?!\s?\.)")
_MASKED = regex.compile(
    r"(?i:visa:?)?"
    rf"(?P<first>4\d{{3}})(?:\d{{0,4}}(?:{MASK}{{2,12}}|\.{{2,12}})|\d\d|)(?P<last>\d{{4}})"
)


@dataclass(frozen=True, repr=False)
class MaskedCard:
    first: str
    last: str

    @property
    def demo_tier(self) -> Tier | None:
        return DEMO_TIERS.get(self.first)

    @property
    def is_exact_demo(self) -> bool:
        """Real banks use the demo prefixes too, but hardly 4111…1111 or 4222…2222."""
        return self.first in DEMO_TIERS and self == demo_card(self.first)

    @property
    def masked(self) -> str:
        return f"{self.first}-****-****-{self.last}"


def demo_card(prefix: str) -> MaskedCard:
    return MaskedCard(prefix, prefix[-1] * 4)


def shows_too_many_digits(text: str) -> bool:
    return sum(character.isdigit() for character in text) > MOST_DIGITS_SHOWN


def parse_masked(text: str) -> MaskedCard | None:
    if len(text) > bounds.CARD_CHARS:
        return None
    compact = _SPACING.sub("", ascii_digits(unicodedata.normalize("NFKC", text)))
    match = _MASKED.fullmatch(compact)
    return MaskedCard(match["first"], match["last"]) if match else None
