"""A card as it is for one holder: with their redemption, their picks and their memberships."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import regex

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Cap, EarnRule, Fees, PointValue
from agents.wallet.contents import HeldCard, Reply
from services.language import Language

LIFETIME_FREE = Fees(annual=Decimal(0))
"""It rests on the holder's word, and on no source."""


@dataclass(frozen=True)
class Holding:
    card: Card
    """Its first point value is the holder's, and its rules are those that hold for them."""
    held: HeldCard


def hold(card: Card, held: HeldCard, replies: Mapping[str, Reply]) -> Holding:
    """A redemption or a pick that the card no longer has is left out."""
    point = redemptions(card).get(held.redemption or "")
    values = sorted(card.point_values, key=lambda each: each is not point)
    usual = card.point_values[0].value if point else None
    scale = point.value / usual if point and usual else Decimal(1)
    rules = (
        _in_money(_as_member(_as_picked(rule, held.chosen.get(rule.id, ())), replies), scale)
        for rule in card.earn
    )
    # A copy would keep the cached base rule.
    fields: dict[str, Any] = {name: getattr(card, name) for name in Card.model_fields}
    fields |= {"point_values": tuple(values), "earn": tuple(rules)}
    if held.lifetime_free:
        fields["fees"] = LIFETIME_FREE
    return Holding(Card.model_construct(**fields), held)


def redemptions(card: Card) -> dict[str, PointValue]:
    """By an id made from the English wording, such as `statement-credit`."""
    return {
        "-".join(regex.findall("[a-z0-9]+", each.redemption.render(Language.ENGLISH).lower())): each
        for each in card.point_values
    }


def main_currency(holdings: Sequence[Holding]) -> str:
    """That of most of the cards, and of the first card in a tie."""
    return Counter(each.card.currency for each in holdings).most_common(1)[0][0]


def _as_picked(rule: EarnRule, picks: Sequence[str]) -> EarnRule:
    picked = [each for each in (*rule.categories, *rule.merchants) if each in picks]
    if not rule.choose or not 0 < len(picked) <= rule.choose:
        return rule
    return rule.model_copy(
        update={
            "categories": tuple(each for each in rule.categories if each in picked),
            "merchants": tuple(each for each in rule.merchants if each in picked),
            "choose": None,
        }
    )


def _as_member(rule: EarnRule, replies: Mapping[str, Reply]) -> EarnRule:
    higher = rule.higher
    reply = replies.get(higher.membership or "") if higher else None
    if higher is None or reply not in ("yes", "no"):
        return rule
    if reply == "no":
        return rule.model_copy(update={"higher": None})
    return rule.model_copy(
        update={
            "percent": higher.percent,
            "points": higher.points,
            "higher": None,
            "conditions": (higher.when, *rule.conditions),
        }
    )


def _in_money(rule: EarnRule, scale: Decimal) -> EarnRule:
    """A percentage that is capped in points is paid in points, at their most cash-like value."""
    if rule.percent is None or not (isinstance(rule.cap, Cap) and rule.cap.unit == "points"):
        return rule
    return rule.model_copy(update={"percent": rule.percent * scale})
