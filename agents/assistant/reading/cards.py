"""What a message says of a card: its name, tier, bank and type, and a city or a need."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import regex

from agents.assistant.cues import first_cued, has_cue, other_words
from agents.assistant.messages import Json
from agents.assistant.reading.vocabulary import phrases
from agents.catalogue.cards.mentions import Mention
from agents.catalogue.directories import known_cities, known_issuers
from agents.catalogue.vocabulary import CardType, Lifestyle, Tier
from agents.catalogue.wishes import read_need
from services import bounds
from services.bundled import read_toml
from services.safety.card_numbers import HIDDEN
from services.text.names import Directory
from services.text.words import words

_NAME_WORDS = 5
_TIERS = Directory({tier.value: () for tier in Tier})
_WORD = regex.compile(r"[\p{L}\p{M}\p{Cf}'’]+")
_NUMBER = regex.compile(rf"(?i)(?:\bend(?:ing|s)(?: in| with)? )?{regex.escape(HIDDEN)}")
_LAST_DIGITS = regex.compile(
    r"(?i)\(?(?:\bend(?:ing|s)(?: in| with)? |\blast (?:4|four)(?: digits)?:? |\bx{2,}|[*•]+|\()"
    r"\d{4}\b(?![,.]\d)\)?"
)
_FIGURE = regex.compile(r"[₹$]?[\p{N}][\p{N},.]*(?:k\b)?")


@dataclass(frozen=True)
class CardTalk:
    """A message, parted into a card's name and the rest."""

    text: str
    mention: Mention | None

    @property
    def name(self) -> str | None:
        """As typed, whether or not it is a card that we know. A bank alone is none."""
        return self.mention.name if self.mention and not self.mention.bank_only else None

    @property
    def rest(self) -> str:
        return self.mention.rest if self.mention and self.name else self.text

    @property
    def is_a_banking_task(self) -> bool:
        """Whether it asks for something to be done about a card, rather than what it gives."""
        following = words(self.mention.after)[:1] if self.mention else []
        is_of_account = any(has_cue(word, "card_account") for word in following)
        if has_cue(self.rest, "banking_task", "myself_applying") or is_a_complaint(self.rest):
            return True
        return is_of_account and not has_cue(self.rest, "asking", "card_terms")

    def details(self) -> Json:
        """Values from closed lists only, so that no digit of a card can be remembered."""
        names, rest = _take_names(self.text)
        tier = _tier_in(rest)
        if tier == Tier.GOLD and not self._gold_is_a_tier():
            tier = None
        found = names | {
            "card_tier": tier,
            "card_type": first_cued(rest, [kind.value for kind in CardType]),
            "user_context": first_cued(self.rest, [kind.value for kind in Lifestyle]),
        }
        return {key: value for key, value in found.items() if value}

    def need(self, market: str) -> str | None:
        """The person's own words, so that a merchant or a "not" survives. It has no digits."""
        text = self.mention.rest if self.mention else self.text
        idle = ["asking", "visa", "student", *CardType, self.details().get("card_tier", "asking")]
        kept = _WORD.sub(
            lambda word: "" if has_cue(_TIERS.find(word[0]) or word[0], *idle) else word[0],
            _FIGURE.sub(" ", _NUMBER.sub(" ", text)),
        )
        need = " ".join(kept.split())[: bounds.NEED_CHARS]
        reading = read_need(need, market)
        return need if reading.wanted or reading.unwanted else None

    def more_words(self, *cues: str) -> list[str]:
        """What it says besides describing a card: "block" in "block my SBI card"."""
        _names, rest = _take_names(self.rest)
        return other_words(rest, *Tier, *CardType, "about_card", "correction", *cues)

    def _gold_is_a_tier(self) -> bool:
        """Not in "can I buy gold with it?"."""
        return not self.more_words("unsure", "asking") or not has_cue(self.rest, "buying")


def is_a_complaint(text: str) -> bool:
    return phrases("cards", "complaint").found_in(text)


def without_card_digits(text: str) -> str:
    """The 9753 of "my card ending 9753" is no amount, and is not to be kept."""
    return _LAST_DIGITS.sub(" ", _NUMBER.sub(" ", text))


def _tier_in(text: str) -> str | None:
    return first_cued(text, [tier.value for tier in reversed(Tier)])


def _take_names(text: str) -> tuple[Json, str]:
    """The Gold of "Regalia Gold" is not a tier."""
    issuer, rest = _take(words(text), known_issuers())
    card_name, rest = _take(rest, _products(issuer))
    city, rest = _take(rest, known_cities())
    respelt = " ".join(_TIERS.find(word) or word for word in rest)
    return {"issuer": issuer, "card_name": card_name, "location": city}, respelt


@cache
def _products(issuer: str | None) -> Directory:
    """Products that a catalogue's records name, though no card file describes them."""
    return Directory(dict.fromkeys(read_toml("products.toml").get(issuer or "", {}), ()))


def _take(said: list[str], directory: Directory) -> tuple[str | None, list[str]]:
    for start, end in _spans(len(said)):
        if name := directory.exact(" ".join(said[start:end])):
            return name, said[:start] + said[end:]
    return None, said


def _spans(count: int) -> Iterator[tuple[int, int]]:
    """Longest first: the State Bank of India is not the Bank of India."""
    for length in range(_NAME_WORDS, 0, -1):
        for start in range(count - length + 1):
            yield start, start + length
