"""One real card, as its file in data/cards states it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from agents.catalogue.cards.facts import (
    Benefit,
    EarnRule,
    Exclusions,
    Fact,
    Fees,
    Forex,
    Lounge,
    Perk,
    PointValue,
    Quoted,
    Slug,
    Source,
)
from agents.catalogue.directories import known_issuers
from agents.catalogue.phrases import Entry, Phrase
from agents.catalogue.record import Record, Wording
from agents.catalogue.spending import MerchantId
from agents.catalogue.vocabulary import CardType, Tier
from services.language import Language
from services.runtime.lazy import once

OWN_PREFIX = "my-"
"""Starts the id of a card that a person made, unless it stands in for one of ours."""

_CURRENCIES = {"IN": "INR", "US": "USD"}
_RECORD_KEYS = {
    *Record.model_fields,
    *Quoted.model_fields,
    *(f"{name}_{language}" for name in Wording.model_fields for language in Language),
}


def _plainly_spaced(name: str) -> str:
    if not name.split():
        raise ValueError("it is empty")
    return " ".join(name.split())


_Name = Annotated[str, AfterValidator(_plainly_spaced)]


class WrittenRecord(Record, Quoted):
    """One of a card's `records`. With no `source_url`, it is from the card's document."""


class CardSummary(BaseModel):
    """Enough of a card to list it."""

    id: str
    issuer: str
    name: str
    card_type: CardType
    market: str
    tier: Tier | None


class Card(Entry):
    model_config = ConfigDict(ignored_types=(once,))

    id: Slug
    """The name of its file. It never changes."""
    issuer: _Name
    """As in data/issuers.toml, which may lack the bank of a card made from a document."""
    name: _Name
    """In full, and naming the bank, so that it can stand alone."""
    product: _Name
    """The name without the bank, "credit" or "card": what a catalogue's `card_name` would hold."""
    other_names: tuple[_Name, ...] = ()
    card_type: CardType
    market: Literal["IN", "US"]
    tier: Tier | None = None
    """Only where the product's name or the bank states it."""
    other_networks: tuple[str, ...] = ()
    status: Literal["open", "closed"] | None = None
    grade: Literal["A", "B", "C"]
    """How far its sources can be trusted. C is flagged as weak."""
    partners: tuple[MerchantId, ...] = ()
    """The merchants whose name a co-branded card carries."""
    replaces: tuple[str, ...] = ()
    """Bank-wide records in data/benefits that this card's own, newer facts take the place of."""
    notes: tuple[Phrase, ...] = ()
    """Sentences about the card as a whole."""

    sources: dict[str, Source] = Field(min_length=1)
    fees: Fees | None = None
    forex: Forex | None = None
    point_values: tuple[PointValue, ...] = ()
    """The most cash-like first. That one is used for estimates."""
    earn: tuple[EarnRule, ...] = ()
    exclusions: Exclusions | None = None
    lounges: tuple[Lounge, ...] = ()
    perks: tuple[Perk, ...] = ()
    records: tuple[WrittenRecord, ...] = ()
    """What no key above can hold, in a catalogue's columns and in its own words."""

    @field_validator("records", mode="before")
    @classmethod
    def _known_columns(cls, rows: Any) -> list[dict[str, Any]]:
        if not isinstance(rows, list | tuple) or not all(isinstance(row, dict) for row in rows):
            raise ValueError("each is a table, written as [[records]]")
        if unknown := sorted({key for row in rows for key in row} - _RECORD_KEYS):
            raise ValueError(f"unknown keys: {', '.join(unknown)}")
        if not all(row.get("id") for row in rows):
            raise ValueError("each needs an `id`")
        return [{"tiers": "all"} | row for row in rows]

    @model_validator(mode="after")
    def _sources_exist(self) -> Self:
        cited = {fact.source for fact in self.facts()}
        cited |= {dispute.source for fact in self.facts() for dispute in fact.disputes}
        if unknown := sorted(key for key in cited if key and key not in self.sources):
            raise ValueError(f"`sources` has no {', '.join(unknown)}")
        if not self.from_document and not all(record.source_url for record in self.records):
            raise ValueError("each of `records` needs a `source_url`")
        return self

    @model_validator(mode="after")
    def _issuer_is_spelt_as_listed(self) -> Self:
        if not self.from_document and known_issuers().exact(self.issuer) != self.issuer:
            raise ValueError(f'the issuer "{self.issuer}" is not a name in data/issuers.toml')
        return self

    @property
    def document(self) -> Source | None:
        """The first of its sources that a person uploaded."""
        return next((each for each in self.sources.values() if each.kind == "document"), None)

    @property
    def from_document(self) -> bool:
        return self.document is not None

    @property
    def currency(self) -> str:
        return _CURRENCIES[self.market]

    @property
    def summary(self) -> CardSummary:
        return CardSummary.model_validate(self, from_attributes=True)

    @once
    def base_rule(self) -> EarnRule | None:
        return next((rule for rule in self.earn if rule.is_base), None)

    def benefits(self) -> Iterator[Benefit]:
        yield from (*self.earn, *self.lounges, *self.perks)

    def facts(self) -> Iterator[Fact]:
        yield from filter(None, (self.fees, self.forex, self.exclusions))
        yield from (*self.point_values, *self.benefits())

    def source_of(self, fact: Fact) -> Source:
        return self.sources[fact.source or next(iter(self.sources))]

    def __hash__(self) -> int:
        return hash(self.id)
