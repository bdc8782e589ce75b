"""Which card a person says that their document is about."""

from dataclasses import dataclass
from hashlib import sha256

import regex
from anyascii import anyascii

from agents.catalogue.cards.card import OWN_PREFIX, Card
from agents.catalogue.cards.facts import Source
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.search import identify
from agents.catalogue.directories import known_issuers
from agents.catalogue.vocabulary import CardType, Tier
from services.safety.card_numbers import hide_card_numbers
from services.text.words import words

DOCUMENT = "your-document"
"""The document's key among the card's `sources`."""

_SLUG_CHARS = 50
_CLOSING_WORDS = regex.compile(r"(?i)(?:(?:^| )(?:credit|debit|prepaid))? card$")


@dataclass(frozen=True)
class Identity:
    """As the person typed it. Neither name is blank."""

    bank: str
    card_name: str
    card_type: CardType
    market: str
    tier: Tier | None = None

    @property
    def issuer(self) -> str:
        return known_issuers().exact(self.bank) or _tidy(self.bank)

    @property
    def product(self) -> str:
        return self.own_words or self.issuer

    @property
    def own_words(self) -> str:
        """The card's name without the bank's. Capital One's "Venture One" keeps its last word."""
        bank = f"{self.issuer} {_tidy(self.bank)}".split()
        word = rf"(?:{'|'.join(map(regex.escape, bank))})(?: |$)"
        repeated = rf"(?i)(?:^|(?<= )(?={regex.escape(bank[0])}(?: |$)))(?:{word})+"
        return regex.sub(repeated, "", _CLOSING_WORDS.sub("", _tidy(self.card_name))).strip()


def cards_like(identity: Identity) -> tuple[Card, ...]:
    """Those of ours that it may be. Only the person can say that it is."""
    found = identify(
        identity.product,
        issuer=identity.issuer,
        card_type=identity.card_type,
        market=identity.market,
    )
    near = [card for card in found.near if {*words(card.product)} & {*words(identity.product)}]
    alike = (found.card,) if found.card else found.choices or near
    return tuple(
        card
        for card in alike
        if (card.issuer, card.card_type, card.market)
        == (identity.issuer, identity.card_type, identity.market)
    )


def starting_card(card: Card | Identity, document: Source) -> Card:
    """One of ours, or a card with no facts, with the document as its last source."""
    if isinstance(card, Card):
        return card.model_copy(update={"sources": card.sources | {DOCUMENT: document}})
    name = _full_name(card)
    return Card.model_validate(
        {
            "id": _id(name),
            "issuer": card.issuer,
            "name": f"{name} (my own)" if _is_taken(name) else name,
            "product": card.product,
            "card_type": card.card_type,
            "market": card.market,
            "tier": card.tier,
            "grade": "B",
            "sources": {DOCUMENT: document},
        }
    )


def _tidy(typed: str) -> str:
    return hide_card_numbers(" ".join(typed.split()))


def _full_name(identity: Identity) -> str:
    return _tidy(f"{identity.issuer} {identity.own_words} {identity.card_type.title()} Card")


def _is_taken(name: str) -> bool:
    return any(card.name.casefold() == name.casefold() for card in all_cards().values())


def _id(name: str) -> str:
    """The same for the same name, so that making a card again replaces it."""
    spelt = anyascii(name.removesuffix(" Card")).lower().replace("+", " plus ")
    slug = "-".join(regex.findall(r"[a-z0-9]+", spelt))
    if len(slug) > _SLUG_CHARS:
        slug = f"{slug[:_SLUG_CHARS].rstrip('-')}-{sha256(slug.encode()).hexdigest()[:4]}"
    return OWN_PREFIX + slug
