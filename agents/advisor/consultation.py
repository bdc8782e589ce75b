"""What the advisor remembers between turns. It is plain JSON, so any store can keep it."""

from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict

from agents.advisor.limits import Limits
from agents.advisor.parsing.request import Request
from agents.advisor.product import Category, Market, ProductType
from agents.advisor.profile import Profile, Slot

Intent = Literal["eligibility", "compare", "explain", "explore"]
Question = Slot | Literal["product_type"]

SUMS: tuple[Slot, ...] = ("income_monthly", "deposit")


class Goal(BaseModel):
    """A request, kept without its words so that a later turn can answer it again."""

    model_config = ConfigDict(frozen=True)

    intent: Intent
    category: Category | None = None
    types: tuple[ProductType, ...] = ()
    named: tuple[str, ...] = ()
    """The ids of particular products."""
    islamic: bool = False
    wishes: tuple[str, ...] = ()
    limits: Limits = Limits()
    saving: bool = False
    """Deposits and investments both answer it."""
    partial: bool = False
    """Some of its words went unused, so no answer may claim to fit it."""

    @property
    def has_subject(self) -> bool:
        return bool(self.category or self.types or self.named or self.saving)

    @property
    def places_money(self) -> bool:
        return self.saving or self.category in ("deposit", "investment")

    def as_request(self) -> Request:
        return Request(
            intent=self.intent,
            category=self.category,
            types=self.types,
            islamic=self.islamic,
            wishes=frozenset(self.wishes),
            market=None,
        )


class Consultation(BaseModel):
    model_config = ConfigDict(frozen=True)

    profile: Profile = Profile()
    other: Profile | None = None
    """Whoever the advice is for, while that is not the customer."""
    relation: str | None = None
    """The customer's word for that person, to tell them from the next one."""
    market: Market = "IN"
    goal: Goal | None = None
    """The last request about products. An explanation is an aside, and leaves it standing."""
    asked: Question | None = None
    """The question that awaits an answer."""
    answered: Slot | None = None
    """The slot that was filled last, to which a bare correction refers."""
    refused: tuple[Slot, ...] = ()
    shown: tuple[str, ...] = ()
    """The ids of the products in the last answer, for "compare them"."""
    given: dict[str, Any] = {}
    """The caller's context as last seen. Only a change in it overrides what the customer said."""

    @property
    def slot_asked(self) -> Slot | None:
        return None if self.asked == "product_type" else self.asked

    @property
    def advised(self) -> Profile:
        """Of whoever would hold the product. The money and the preference may be the customer's."""
        own, other = self.profile, self.other
        if other is None:
            return own
        deposit = own.deposit if other.deposit is None else other.deposit
        return other.model_copy(update={"deposit": deposit, "shariah_only": own.shariah_only})

    def told(self, values: dict[str, Any]) -> "Consultation":
        """With details of whoever is being advised."""
        if self.other is None:
            return self.but(profile=self.profile.updated(values))
        preference = {name: values[name] for name in values.keys() & {"shariah_only"}}
        return self.but(other=self.other.updated(values), profile=self.profile.updated(preference))

    def but(self, **changes: Any) -> "Consultation":
        return self.model_copy(update=changes)

    def in_market(self, market: Market) -> "Consultation":
        """Sums are in a market's currency, and products its own, so neither carries over."""
        if market == self.market:
            return self
        sums = {"loan": None, "instalment": None}
        limits = self.goal.limits.model_copy(update=sums) if self.goal else Limits()
        return self.but(
            market=market,
            profile=self.profile.updated(dict.fromkeys(SUMS)),
            other=self.other and self.other.updated(dict.fromkeys(SUMS)),
            goal=self.goal and self.goal.model_copy(update={"named": (), "limits": limits}),
            shown=(),
        )

    def with_context(self, user_context: dict[str, Any]) -> "Consultation":
        given = Profile.from_context(user_context).model_dump(mode="json", exclude_unset=True)
        market = _MARKETS.get(str(user_context.get("market")).strip().upper())
        moved = self.in_market(market) if market and market != self.given.get("market") else self
        unknown = {slot for slot in get_args(Slot) if not moved.profile.knows(slot)}
        fresh = {
            name: value
            for name, value in given.items()
            if value != self.given.get(name) or name in unknown
        }
        seen = self.given | given | ({"market": market} if market else {})
        return moved.but(profile=moved.profile.updated(fresh), given=seen)


_MARKETS: dict[str, Market] = {"IN": "IN", "BD": "BD"}
