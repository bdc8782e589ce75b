"""Turns a rate and the words for what it is earned on into a rule that can be ranked."""

from typing import Any

from agents.catalogue.cards.facts import EarnRule
from agents.catalogue.spending import ABROAD, ONLINE, merchants
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.finding import phrase
from agents.document_qa.drafts.quantities import first_amount
from agents.document_qa.drafts.reach import Reach, reaches_of
from agents.document_qa.drafts.stated_rates import Earning
from agents.document_qa.drafts.vocabulary import has, pattern

_NOT_THE_TOTAL = (
    r"additional|extra|bonus|incremental|up to {number}(?:%|X| \w+ \w+ (?:per|for|on) (?:every"
    r"|[₹$]))"
    r"|{spend}|first {duration}|prime member"
)
_CANNOT_BE_TOLD = (
    r"choice|choose|selected|preferred|upi\b|non[ -](?!emi)|outside|weekend|birthday|contactless"
)
_EACH_SPEND = r"(?:every|each) (?:[a-z]+ ){1,3}(?:of|worth) (?=[₹$]\d{1,3}(?!,?\d))"
_AT_LEAST = r"(?:purchases?|transactions?) of (?P<it>{money}) (?:or more|and above)"
_TOLD_BY_CHANNEL = {"offline", "pos", "domestic"}
_MOST_PERCENT = 50
_MOST_UNKNOWN_WORDS = 2


def earn_rule(rule_id: str, earning: Earning) -> EarnRule | None:
    """None unless the card model can hold both the rate and what it applies to."""
    rate, scope = earning.rate, earning.scope
    said = pattern(_EACH_SPEND).sub("every ", earning.summary)
    if rate.is_multiple or has(_NOT_THE_TOTAL, said) or has(_CANNOT_BE_TOLD, scope):
        return None
    if not (0 < rate.percent <= _MOST_PERCENT if rate.percent else rate.points and rate.per):
        return None
    reach, excepted = reaches_of(without_names(scope))
    unknown = set(reach.unknown) - _TOLD_BY_CHANNEL
    places = _places(reach, scope)
    narrowed = places["categories"] and len(unknown) <= _MOST_UNKNOWN_WORDS
    narrowed = narrowed and not has("partner|select|participating", scope)
    if unknown and not (reach.merchants or narrowed):
        return None
    told = f"you choose from {scope}" if earning.choose else f"on {scope}"
    return EarnRule(
        id=rule_id,
        percent=rate.percent,
        points=rate.points,
        per=rate.per,
        cap=earning.cap,
        choose=earning.choose,
        min_payment=earning.min_payment or first_amount(_AT_LEAST, scope),
        except_categories=excepted.categories,
        except_merchants=excepted.merchants,
        conditions=(phrase(told),) if earning.choose or reach.unknown or excepted.unknown else (),
        **places,
    )


def _places(reach: Reach, scope: str) -> dict[str, Any]:
    categories = [each for each in reach.categories if each != ABROAD or not has("domestic", scope)]
    places: dict[str, Any] = {"merchants": reach.merchants}
    online, offline = ONLINE in categories, has("offline", scope)
    if online and (offline or reach.merchants or len(categories) > 1):
        categories.remove(ONLINE)
        places["channel"] = None if offline else "online"
    elif offline:
        places["channel"] = "offline"
    if reach.merchants and has(r" (?:on|at|via|through|from) (?:the )?(?-i:[A-Z ])", scope):
        # "Flights on MakeMyTrip" is not all flights, and "fuel at BPCL" is only BPCL.
        merchant = merchants()[reach.merchants[0]]
        if len(reach.merchants) == 1 and categories and categories != [merchant.category]:
            return places | {"merchants": (), "through": merchant.id, "categories": categories}
        categories = []
    if len(reach.merchants) == 1 and merchants()[reach.merchants[0]].portal and not categories:
        places |= {"merchants": (), "through": reach.merchants[0]}
    return places | {"categories": categories}
