"""Earn rules: a rate, what it is earned on, and a cap that is stated with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from agents.catalogue.cards.facts import Cap, EarnRule
from agents.catalogue.spending import ONLINE, merchants
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause, Reading
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.quantities import amount_in, cap_in
from agents.document_qa.drafts.rates import Rate, rate_in_cell, rates_in
from agents.document_qa.drafts.reach import Reach, reach_of, split_at_exceptions
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern

_GIVES = r"(?:earns?|earning|gets?|getting|receives?|enjoy|avail|entitled to|eligible for|offers?|gives?|awarded|accrue|rewarded with)\b"
_HOUSEKEEPING = (
    r"(?:not|never|cannot)\b(?! (?:capped|limited))|calculated|computed|posted|reflect|revers|beyond"
    r"|(?:post|after) (?:the |reaching|this)|in addition to the|qualify|considered|round(?:ed|ing)"
    r"|rede(?:em|mption)|credited (?:with)?in|{fee} of|surcharge|(?:is|are|be) capped|^if\b|^in case"
)
_SCOPE = r"^(?:[^,;]{0,30}? )??(?:on|at|for|across|when|via|through|towards|in) (?P<scope>.+)"
_SCOPE_ENDS = r"\(?{ceiling}|subject to|with (?:a|no) (?:cap|max|limit|upper)|\(unlimited|w\.e\.f|[;]|\. |\(no cap| – "
_UNCAPPED = r"unlimited|no (?:upper )?(?:cap|limit)|uncapped|without (?:any )?(?:cap|limit)"
_NOT_THE_TOTAL = r"additional|extra|bonus|incremental|up to {number}(?:%|X| \w+ \w+ (?:per|for|on))"
_WORTH, _WORTH_UNTYPED = 96, 92


@dataclass(frozen=True)
class Earning:
    rate: Rate
    scope: str
    summary: str
    clause: Clause
    cap: Cap | Literal["none"] | None = None
    sureness: int = 0
    """2 for a table's row, 1 for a sentence that grants it, 0 for one that mentions it."""

    @property
    def reach(self) -> Reach:
        return reach_of(split_at_exceptions(without_names(self.scope))[0])


def find_earnings(reading: Reading) -> dict[str, Earning]:
    """Each rule once, by its id."""
    found = [
        earning
        for clause in reading.clauses
        if has(r"\d", clause.said) and has("{rewards}|% back", clause.context)
        for earning in (_in_cell(clause) if clause.is_cell else _in_sentence(clause))
        if clause.holders.cards or not reading.has_many_cards or has("all ", clause.context)
    ]
    kept: list[Earning] = []
    for earning in sorted(found, key=lambda each: (-each.sureness, each.rate.is_multiple)):
        if not any(_restates(earning, other) for other in kept):
            kept.append(earning)
    return {f"earn-{number}": earning for number, earning in enumerate(kept, 1)}


def earn_finding(rule_id: str, earning: Earning) -> Finding:
    rule = _rule(rule_id, earning)
    topic = "cashback" if has("{cashback}", earning.summary) else "rewards"
    worth = _WORTH if rule else _WORTH_UNTYPED
    return Finding("earn", rule_id, worth, earning.summary, earning.clause, topic=topic, fact=rule)


def _restates(earning: Earning, other: Earning) -> bool:
    if not earning.clause.holders.meet(other.clause.holders):
        return False
    reach, same_rate = earning.reach, earning.rate.key == other.rate.key
    shared = reach.words & other.reach.words
    if earning.clause.is_cell or earning.clause.at == other.clause.at:
        return same_rate and reach == other.reach
    if earning.rate.is_multiple and not same_rate:
        return bool(shared) and other.rate.per is not None
    vague = not earning.sureness or (other.clause.is_cell and bool(reach.unknown))
    return same_rate and bool(vague or shared or reach == other.reach)


def _in_cell(clause: Clause) -> Iterator[Earning]:
    label, column = clause.label, clause.column
    if has("{ceiling}|{fee}|rede(?:em|mption)|milestone|welcome|mark[ -]?up", column):
        return
    if has("{fee}|surcharge|rede(?:em|mption)|milestone|welcome|^(?:total|max)", label):
        return
    if not (rate := rate_in_cell(clause)):
        yield from _in_sentence(clause)
        return
    if not amount_in(rate.text):
        return
    # The spends may head the columns, with a row for the rate.
    across = reach_of(pattern("{rewards}|rate|earn").sub("", label)).is_everything
    scope = (
        column if across and has("{rewards}|^$", label) and not has("{rewards}", column) else label
    )
    scope = pattern(r"^{percent} (?:\w+ )?{rewards} (?:on|at|for) |^{rewards} on ").sub("", scope)
    rest = clause.said[rate.end :].rstrip(".")
    if not scope and (own := find(_SCOPE, rest.strip())):
        scope, rest = own["scope"], ""
    limit = next((pair for pair in clause.beside if has(r"cap\b|capping|max|limit", pair[0])), None)
    if limit and has(r"^(?:up to )?(?:{money}|{number})", limit[1]):
        rest += f", up to {_with_unit(*limit)}"
    elif limit and has(_UNCAPPED, limit[1]):
        rest += ", with no cap"
    summary = f"Earn {rate.text} on {scope}{rest}" if scope else f"Earn {rate.text}{rest}"
    yield Earning(rate, scope, sentence(summary), clause, _cap(rest, rate), sureness=2)


def _with_unit(heading: str, cell: str) -> str:
    """A cap, with what its heading alone says of it."""
    cell = pattern("^up to ").sub("", cell)
    if re.fullmatch(r"[\d,]+", cell) and (unit := find("{points}", heading)):
        cell = f"{cell} {unit[0]}"
    period = find("{period}", heading)
    return f"{cell} {period[0].lower()}" if period and not has("{period}", cell) else cell


def _in_sentence(clause: Clause) -> Iterator[Earning]:
    said = clause.said
    rates = rates_in(said)
    if not rates or has(_HOUSEKEEPING, said) or has("{negation}|{except}", clause.lead_in):
        return
    before = said[: rates[0].start]
    granted = has(_GIVES, before) or not before.strip() or before.rstrip().endswith((":", "–", "-"))
    granted = granted or has(r"(?:be|is|are) (?:earned|awarded|given|accrued)", said)
    for rate, following in zip(rates, [*rates[1:], None], strict=True):
        after = said[rate.end : following.start if following else None]
        after = re.sub(r"[ ,;]*(?:and|&|plus|while)?(?: earn| get)? *$", "", after)
        scope = _scope(after) or (_scope_before(before) if rate is rates[0] else "")
        if not scope and not (rate.per and granted and len(rates) == 1):
            continue
        if not scope and not reach_of(clause.lead_in or clause.title).is_everything:
            above = reach_of(clause.lead_in or clause.title)
            scope = (clause.lead_in or clause.title) if above.categories or above.merchants else ""
        alone = len(rates) == 1 and bool(before.strip())
        summary = clause.text if alone else f"Earn {said[rate.start : rate.end]}{after}"
        is_title = has("terms (?:&|and) conditions$", said)
        sureness = int(granted and not is_title)
        whole = said if len(rates) == 1 else after
        yield Earning(rate, scope, sentence(summary), clause, _cap(whole, rate), sureness)


def _scope(after: str) -> str:
    found = find(_SCOPE, after.strip())
    if not found or has(_SCOPE_ENDS, after.strip()[: found.start("scope")]):
        return ""
    end = find(_SCOPE_ENDS, found["scope"])
    return found["scope"][: end.start() if end else None].strip(" .,(")


def _scope_before(before: str) -> str:
    """As in "Dining: 5% cashback", and "Spends on dining earn 5% cashback"."""
    found = find(r"^(?P<scope>.{3,90}?)(?: ?[:–-]| (?:will |shall )?earns?) *$", before)
    is_person = found and has(r"you|card ?(?:holder|member)|customer|^earn", found["scope"])
    return found["scope"] if found and not is_person else ""


def _cap(text: str, rate: Rate) -> Cap | Literal["none"] | None:
    cap = cap_in(text.replace(rate.text, " "))
    return cap or ("none" if has(_UNCAPPED, text) else None)


def _rule(rule_id: str, earning: Earning) -> EarnRule | None:
    """None unless the card model can hold both the rate and what it applies to."""
    rate, reach = earning.rate, earning.reach
    if rate.is_multiple or has(_NOT_THE_TOTAL, earning.summary) or has("{spend}", _rest(earning)):
        return None
    if has(
        r"choice|choose|select(?:ed)?\b|upi\b|non[ -](?!emi)|outside|weekend|birthday",
        earning.scope,
    ):
        return None
    fields: dict[str, Any] = {"categories": reach.categories, "merchants": reach.merchants}
    unknown = set(reach.unknown) - {"offline", "pos", "domestic"}
    if unknown and not (reach.merchants or (reach.categories and len(unknown) < 3)):
        return None
    if has("offline", earning.scope) and ONLINE in reach.categories:
        fields["categories"] = tuple(each for each in reach.categories if each != ONLINE)
    elif has("offline", earning.scope):
        fields["channel"] = "offline"
    elif ONLINE in reach.categories and (len(reach.categories) > 1 or reach.merchants):
        fields["categories"] = tuple(each for each in reach.categories if each != ONLINE)
        fields["channel"] = "online"
    if has("domestic", earning.scope):
        fields["categories"] = tuple(each for each in fields["categories"] if each != "abroad")
    if len(reach.merchants) == 1 and (fields["categories"] or _is_portal(reach.merchants[0])):
        narrower = fields["categories"] and merchants()[reach.merchants[0]].category == "fuel"
        fields |= (
            {"categories": ()} if narrower else {"merchants": (), "through": reach.merchants[0]}
        )
    excepted = reach_of(split_at_exceptions(earning.scope)[1])
    amount = rate.percent or rate.points or Decimal(0)
    if not 0 < amount <= (rate.per or 100) * (1 if rate.percent else 30):
        return None
    return EarnRule(
        id=rule_id,
        percent=rate.percent,
        points=rate.points,
        per=rate.per,
        cap=earning.cap,
        except_categories=excepted.categories,
        except_merchants=excepted.merchants,
        conditions=(phrase(f"on {earning.scope}"),) if reach.unknown or excepted.unknown else (),
        **fields,
    )


def _rest(earning: Earning) -> str:
    return pattern(r"(?:every|each|per|up to) (?:spends? of )?{money}").sub(" ", earning.summary)


def _is_portal(merchant: str) -> bool:
    return merchants()[merchant].portal
