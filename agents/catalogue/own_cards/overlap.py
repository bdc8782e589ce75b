"""What each fact speaks of, so that two facts about the same thing can be compared."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from agents.catalogue.cards.facts import (
    EarnRule,
    Exclusions,
    Fees,
    Forex,
    Lounge,
    Perk,
    PerkKind,
    PointValue,
    Quoted,
)
from agents.catalogue.own_cards.draft import CardFact
from agents.catalogue.spending import ONLINE

_FEES = ("annual", "joining", "waiver_spend")
# Two sources seldom word `what` or `redemption` alike, so those are no sign of a difference.
_NOT_TERMS = {*Quoted.model_fields, "id", "source", "disputes", "what", "redemption", "topic"}


class Matter(NamedTuple):
    """Such as the annual fee, or what is earned at one merchant."""

    kind: str
    name: str = ""
    under: tuple[object, ...] = ()
    """What sets it apart from others of that name, such as the site that is paid through."""


_BASE_RATE = Matter("base rate")


def matters_of(fact: CardFact) -> list[Matter]:
    match fact:
        case Fees():
            stated = [Matter("fee", name) for name in _FEES if getattr(fact, name) is not None]
            return stated or [Matter("fee terms")]
        case Exclusions():
            return [
                *(Matter("category", each) for each in fact.categories),
                *(Matter("partly excluded", part.category) for part in fact.partly),
                *([_BASE_RATE] if fact.everything_else else []),
            ] or [Matter("exclusion terms")]
        case EarnRule():
            return _earned_on(fact)
        case Lounge():
            return [Matter("lounge", "domestic" if fact.scope == "airport" else fact.scope)]
        case Perk():
            return [_perk(fact)]
        case Forex():
            return [Matter("forex")]
        case PointValue():
            return [Matter("point value")]


def narrowed(fact: CardFact, matters: Collection[Matter]) -> CardFact:
    """The fact as far as it speaks of these matters, of which it must have at least one."""

    def named(kind: str, names: tuple[str, ...]) -> tuple[str, ...]:
        wanted = {each.name for each in matters if each.kind == kind}
        return tuple(name for name in names if name in wanted)

    update: dict[str, object] = {}
    match fact:
        case Fees():
            update = {name: None for name in _FEES if Matter("fee", name) not in matters}
        case Exclusions():
            update = {
                "categories": named("category", fact.categories),
                "partly": tuple(p for p in fact.partly if named("partly excluded", (p.category,))),
                "everything_else": fact.everything_else and _BASE_RATE in matters,
            }
        case EarnRule():
            update = {
                "merchants": named("merchant", fact.merchants),
                "categories": named("category", fact.categories),
            }
    return fact.model_copy(update=update)


def says_all_of(fact: CardFact, other: CardFact, matter: Matter) -> bool:
    """Whether, on this matter, `other` neither contradicts the fact nor adds to it."""
    return type(fact) is type(other) and _terms(fact, matter) >= _terms(other, matter)


def allows_others(fact: CardFact) -> bool:
    """A card has one annual fee and one base rate, but may have two welcome gifts."""
    match fact:
        case EarnRule():
            return not fact.is_base
        case Perk():
            return fact.kind is not PerkKind.FUEL_WAIVER
    return isinstance(fact, Lounge | PointValue)


def _earned_on(rule: EarnRule) -> list[Matter]:
    under = tuple(filter(None, (rule.through, rule.only, rule.choose)))
    places = [
        *(Matter("merchant", each, under) for each in rule.merchants),
        *(Matter("category", each, under) for each in rule.categories),
    ]
    if places or under:
        return places or [Matter("anywhere", under=under)]
    return [Matter("category", ONLINE) if rule.channel == "online" else _BASE_RATE]


def _perk(perk: Perk) -> Matter:
    match perk.kind:
        case PerkKind.COVER | PerkKind.SERVICE:
            return Matter(perk.kind, perk.topic or "")
        case PerkKind.MILESTONE:
            return Matter(perk.kind, under=(perk.needs_spend and perk.needs_spend.amount,))
        case PerkKind.DISCOUNT | PerkKind.CREDIT | PerkKind.LIMIT:
            places = frozenset(perk.merchants or perk.categories)
            return Matter(perk.kind, under=(places or perk.what,))
    return Matter(perk.kind)


def _terms(fact: CardFact, matter: Matter) -> set[tuple[object, ...]]:
    stated = narrowed(fact, [matter]).model_dump(exclude=_NOT_TERMS, exclude_defaults=True)
    if stated.get("scope") == "airport":
        del stated["scope"]
    if isinstance(cap := stated.get("cap"), dict) and "group" in cap:
        cap["group"] = "shared"
    return set(_leaves(stated))


def _leaves(value: Any, *path: str) -> Iterator[tuple[object, ...]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, *path, key)
    elif isinstance(value, tuple):
        for inner in value:
            yield from _leaves(inner, *path)
    else:
        yield (*path, value)
