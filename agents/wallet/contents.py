"""What a person keeps in a wallet. It has no field for a card's digits."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from agents.catalogue.cards.card import Card
from agents.catalogue.request_fields import Day
from agents.catalogue.vocabulary import Lifestyle
from services import bounds

Id = Annotated[str, Field(max_length=bounds.NAME_CHARS, pattern=r"^[a-z0-9_:-]+$")]
Money = Annotated[Decimal, Field(ge=0, le=bounds.MONTHLY_SPEND, decimal_places=2)]
Reply = Literal["yes", "no", "online", "shop"]


class Kept(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


class Use(Kept):
    """One lounge visit, voucher or ticket that was ticked off."""

    benefit: Id
    on: Day


class Spent(Kept):
    """A figure typed towards a spend rule. It counts only for the period that `on` lies in."""

    amount: Money
    on: Day


class HeldCard(Kept):
    id: Id
    redemption: Id | None = None
    """One of `held_cards.redemptions`. None for the most cash-like."""
    chosen: dict[Id, tuple[Id, ...]] = {}
    """By earn rule: the categories or merchants that the holder picked with the bank."""
    perks: dict[Id, Annotated[int, Field(ge=0, le=366)]] = {}
    """By lounge or perk: how many times a year the holder expects to use it."""
    lifetime_free: bool = False
    """Whether the bank gave this holder the card with no annual fee."""
    statement_day: Annotated[int, Field(ge=1, le=31)] | None = None
    anniversary: Day | None = None
    """The day on which the card was issued, or any later anniversary of it."""
    year_starts: Literal["january", "anniversary"] | None = None
    """When the yearly perks start again. None if the holder has not said."""
    statement_quarter_ends: Annotated[int, Field(ge=1, le=3)] | None = None
    """The first month of the year whose statement closes a statement quarter."""
    uses: dict[Id, Use] = {}
    """By a random id, so that two tabs' ticks never take each other's place."""
    spent: dict[Id, Spent] = {}
    """By the id of the spend rule's `Progress`."""


class Wallet(Kept):
    cards: Annotated[tuple[HeldCard, ...], Field(max_length=bounds.WALLET_CARDS)] = ()
    own_cards: dict[Id, Card] = {}
    """By id: those of `cards` that the person made from a document. Each stands in for ours."""
    replies: dict[Id, Reply] = {}
    """By the id of the `Question`."""
    context: Lifestyle | None = None
    monthly_spend: dict[Literal["INR", "USD"], dict[Id, Money]] = {}
    """By currency, then by category or merchant. Typical figures stand in for a missing one."""
