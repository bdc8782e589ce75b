"""The plain fields through which a person corrects a draft."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from agents.catalogue.cards.facts import (
    Benefit,
    EarnRule,
    Exclusions,
    Fees,
    Forex,
    Lounge,
    Perk,
    PerkKind,
    PointValue,
)
from agents.catalogue.cards.wording.grammar import Words
from agents.catalogue.own_cards.draft import Draft
from agents.catalogue.spending import categories, merchants
from agents.catalogue.vocabulary import Period
from services.language import Text, _

NO_CAP = "none"


@dataclass(frozen=True)
class Field:
    name: str
    """The fact's key, with a dot for a key within one, as in `cap.amount`."""
    label: Text
    holds: Literal["percent", "money", "number", "count", "text", "lines", "one", "several"]
    options: Mapping[str, Words] = field(default_factory=dict)
    required: bool = False


_PERIODS: dict[str, Words] = {
    Period.MONTH: _("Each month"),
    Period.STATEMENT_CYCLE: _("Each statement cycle"),
    Period.QUARTER: _("Each quarter"),
    Period.STATEMENT_QUARTER: _("Each statement quarter"),
    Period.HALF_YEAR: _("Every six months"),
    Period.YEAR: _("Each year"),
    Period.SEVERAL_YEARS: _("Every few years"),
    Period.ONCE: _("Only once"),
}
_CAP_UNITS = {
    NO_CAP: _("There is no cap"),
    "cashback": _("The cashback earned"),
    "points": _("The points earned"),
    "spend": _("The amount spent"),
}
_SCOPES = {
    "domestic": _("Airports at home"),
    "international": _("Airports abroad"),
    "airport": _("Airports, place not stated"),
    "railway": _("Railway stations"),
}
_PERIOD = Field("period", _("How often"), "one", _PERIODS)
_SPEND = Field("needs_spend.amount", _("Spend needed first"), "money")
_PERK_FIELDS = {
    each.name: each
    for each in (
        Field("what", _("What you get"), "text"),
        Field("percent", _("Rate (%)"), "percent"),
        Field("points", _("Number of points"), "number"),
        Field("amount", _("Amount or value"), "money"),
        Field("up_to", _("The most for one use"), "money"),
        Field("times", _("Number of uses"), "count"),
        Field("cap", _("The most in a period"), "money"),
        _PERIOD,
    )
}
_GIFT = ("what", "points", "amount", "period")
_USUAL_FOR = {
    PerkKind.DISCOUNT: ("percent", "amount", "up_to", "times", "cap", "period"),
    PerkKind.CREDIT: ("percent", "amount", "cap", "period"),
    PerkKind.SECOND_TICKET: ("up_to", "times", "period"),
    PerkKind.FREE_TICKET: ("up_to", "times", "period"),
    PerkKind.FUEL_WAIVER: ("percent", "cap", "period"),
    PerkKind.MILESTONE: _GIFT,
    PerkKind.WELCOME: _GIFT,
    PerkKind.RENEWAL: _GIFT,
    PerkKind.COVER: ("what", "amount"),
    PerkKind.SERVICE: ("what", "times", "period"),
    PerkKind.LIMIT: ("what", "amount"),
}


def fields_of(draft: Draft) -> list[Field]:
    """Those usual for its kind, and any other for which the draft has a value."""
    fact = draft.fact
    match fact:
        case None if draft.limit and draft.limit.cap:
            return list(_of_cap())
        case None if draft.limit and draft.limit.needs_spend:
            return [replace(_SPEND, required=True)]
        case None:
            return [Field("summary", _("What it says"), "text", required=True)]
        case EarnRule():
            fields = [*_of_rule(), *_places(), *_of_benefit(fact)]
        case Lounge():
            fields = [
                Field("scope", _("Which lounges"), "one", _SCOPES, required=True),
                Field("visits", _("Free visits (a number, or “unlimited”)"), "count"),
                _PERIOD,
                *_of_benefit(fact),
            ]
        case Perk():
            fields = [*_of_perk(fact), *_of_benefit(fact)]
        case Fees():
            fields = [
                Field("annual", _("Annual fee"), "money"),
                Field("joining", _("Joining fee"), "money"),
                Field("waiver_spend", _("Yearly spend that waives the annual fee"), "money"),
            ]
        case Exclusions():
            fields = [Field("categories", _("Nothing is earned on"), "several", _categories())]
        case Forex():
            fields = [Field("markup_percent", _("Rate (%)"), "percent", required=True)]
        case PointValue():
            fields = [Field("value", _("Value of one point"), "money", required=True)]
    return [*fields, Field("conditions", _("Other conditions, one a line"), "lines")]


def _of_rule() -> Iterator[Field]:
    yield Field("percent", _("Cashback (%)"), "percent")
    yield Field("points", _("Or points"), "number")
    yield Field("per", _("For each amount spent"), "money")
    yield from _of_cap()


def _of_cap() -> Iterator[Field]:
    yield Field("cap.unit", _("The cap is on"), "one", _CAP_UNITS)
    yield Field("cap.amount", _("Size of the cap"), "number")
    yield Field("cap.period", _("The cap starts again"), "one", _PERIODS)


def _of_perk(perk: Perk) -> Iterator[Field]:
    for name, each in _PERK_FIELDS.items():
        if name in _USUAL_FOR[perk.kind] or getattr(perk, name) is not None:
            yield each
    if perk.merchants or perk.categories or perk.kind in (PerkKind.DISCOUNT, PerkKind.CREDIT):
        yield from _places()


def _of_benefit(benefit: Benefit) -> Iterator[Field]:
    if benefit.through:
        yield Field("through", _("Only when paid through"), "one", _merchants())
    if benefit.needs_spend:
        yield _SPEND
    if benefit.min_payment:
        yield Field("min_payment", _("Smallest payment that counts"), "money")
    if benefit.max_payment:
        yield Field("max_payment", _("Largest payment that counts"), "money")
    if benefit.how_to_use:
        yield Field("how_to_use", _("How to claim it"), "text")


def _places() -> Iterator[Field]:
    yield Field("merchants", _("At these merchants"), "several", _merchants())
    yield Field("categories", _("On these kinds of spending"), "several", _categories())


def _merchants() -> dict[str, Words]:
    return {each.id: each.name for each in merchants().values()}


def _categories() -> dict[str, Words]:
    return {each.id: each.label for each in categories().values()}
