"""A fact in the words that the finder would use for it, before it belongs to any card."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import (
    Cap,
    EarnRule,
    Exclusions,
    Fees,
    Forex,
    Lounge,
    Perk,
    PointValue,
)
from agents.catalogue.cards.wording.conditions import conditions_of, qualifying_spend_text
from agents.catalogue.cards.wording.grammar import Told, heading, money, sentences
from agents.catalogue.cards.wording.lounges import tell_lounge
from agents.catalogue.cards.wording.perks import tell_perk
from agents.catalogue.cards.wording.rates import cap_text, tell_rule
from agents.catalogue.cards.wording.terms import (
    tell_exclusions,
    tell_fees,
    tell_forex,
    tell_point_values,
)
from agents.catalogue.own_cards.draft import CardFact, Limit
from agents.catalogue.record import Wording
from services.language import Language, Text, _

_NO_POINT_VALUE = _("our sources do not say what a point is worth")
"""Another fact may say it."""


def preview(card: Card, fact: CardFact, beside: Sequence[CardFact], language: Language) -> Wording:
    """With no figure but the fact's own, since it is shown as what one quote says.

    The facts beside it decide only whether a base rate is "on everything".
    """
    told = _told(_holding_only(card, fact, beside), fact)
    details = [each for each in told.details if each != _NO_POINT_VALUE]
    if isinstance(fact, EarnRule) and isinstance(fact.cap, Cap) and fact.cap.group:
        details.append(_("the cap is shared with other rates"))
    rest = [*details, *conditions_of(card, fact), getattr(fact, "how_to_use", None)]
    return Wording.model_construct(
        title=heading(told.title, language), description=sentences(rest, language)
    )


def limit_text(card: Card, limit: Limit) -> Text | None:
    """None for a limit that has no figure, and is told in its document's words."""
    if limit.needs_spend:
        return qualifying_spend_text(card, limit.needs_spend)
    return cap_text(card, EarnRule(id="any", percent=Decimal(0), cap=limit.cap))


def _holding_only(card: Card, fact: CardFact, beside: Sequence[CardFact]) -> Card:
    rules = [each for each in (*beside, *card.earn) if isinstance(each, EarnRule)]
    is_base = isinstance(fact, EarnRule) and fact.is_base
    facts: dict[str, Any] = {
        "earn": tuple(
            rule.model_copy(update={"cap": None}) for rule in rules if is_base and not rule.is_base
        ),
        "point_values": (fact,) if isinstance(fact, PointValue) else (),
        "exclusions": None,
    }
    return Card.model_construct(**dict(card) | facts)


def _told(card: Card, fact: CardFact) -> Told:
    match fact:
        case EarnRule():
            return tell_rule(card, fact)
        case Lounge():
            return tell_lounge(card, fact)
        case Perk():
            return tell_perk(card, fact)
        case Fees(annual=None) if fact.joining is not None or fact.waiver_spend:
            return _other_fees(card, fact)
        case Fees():
            return tell_fees(card, fact)
        case Forex():
            return tell_forex(fact)
        case Exclusions():
            return tell_exclusions(card, fact)
        case PointValue():
            return tell_point_values(card)


def _other_fees(card: Card, fees: Fees) -> Told:
    """The finder would open with the annual fee being unknown, but another fact may give it."""
    said = []
    if fees.joining:
        said.append(_("the joining fee is {amount}", amount=money(card, fees.joining)))
    elif fees.joining == 0:
        said.append(_("there is no joining fee"))
    if fees.waiver_spend:
        spend = money(card, fees.waiver_spend)
        said.append(_("the annual fee is waived if you spend {amount} in a year", amount=spend))
    return Told(said[0], [*said[1:], *fees.conditions])
