"""Earn rules: a rate, what it is earned on, and a cap that is stated with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from agents.catalogue.cards.facts import Cap
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.earn_rule import earn_rule
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.lists import item_places, items_at
from agents.document_qa.drafts.quantities import amount_in, cap_in
from agents.document_qa.drafts.rates import Rate, rate_in_cell, rates_in
from agents.document_qa.drafts.reach import Reach, reach_of, split_at_exceptions
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import listed, run_on, sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern
from services.runtime.lazy import once

_GIVES = (
    r"(?:earns?|earning|gets?|getting|receives?|enjoy|avail|entitled to|eligible for|offers?"
    r"|gives?|awarded|accrue|rewarded with)\b"
)
_HOUSEKEEPING = (
    r"(?:not|never|cannot)\b(?! (?:capped|limited))|calculated"
    r"|will continue|computed|posted|reflect|revers"
    r"|beyond"
    r"|(?:post|after) (?:the |reaching|this)|in addition to the|qualify\b|considered|round"
    r"(?:ed|ing)"
    r"|rede(?:em|mption)|credited (?:with)?in|{fee} of|^if\b|^in case"
)
_SCOPE = r"^(?:, |[^,;]{0,30}? )??(?:on|at|for|across|when|via|through|towards|in) (?P<scope>.+)"
_SCOPE_ENDS = (
    r"\(?{ceiling}|subject to|with (?:a|no) (?:cap|max|limit|upper)|\(unlimited|w\.e\.f|[;]"
    r"|\. |\(no cap| – |(?:you )?(?:will )?(?:earns?|gets?) "
)
_UNCAPPED = r"unlimited|no (?:upper )?(?:cap|limit)|uncapped|without (?:any )?(?:cap|limit)"
_MOST_RULES = 80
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
    last: int | None = None

    @once
    def reach(self) -> Reach:
        return reach_of(split_at_exceptions(without_names(self.scope))[0])


def find_earnings(reading: Reading) -> dict[str, Earning]:
    """Each rule once, by its id."""
    found = [
        _with_items(earning, reading)
        for clause in reading.clauses
        if has(r"\d", clause.said) and has("{rewards}|% back", clause.context)
        for earning in (_in_cell(clause) if clause.is_cell else _in_sentence(clause))
        if clause.holders.cards or not reading.has_many_cards or has("all ", clause.context)
    ]
    kept: list[Earning] = []
    for earning in sorted(found, key=lambda each: (-each.sureness, each.rate.is_multiple)):
        if len(kept) < _MOST_RULES and not any(_restates(earning, other) for other in kept):
            kept.append(earning)
    return {f"earn-{n}": _multiplied(each, kept, reading) for n, each in enumerate(kept, 1)}


def earn_finding(rule_id: str, earning: Earning, capped: bool) -> Finding:
    """`capped` is whether a cap on it is stated elsewhere."""
    rule = earn_rule(rule_id, earning.rate, earning.scope, earning.summary, earning.cap)
    summary = earning.summary
    if capped and not earning.cap:
        summary = sentence(f"{summary.rstrip('.')}, subject to a cap")
    topic = "cashback" if has("{cashback}", earning.summary) else "rewards"
    worth = _WORTH if rule else _WORTH_UNTYPED
    return Finding("earn", rule_id, worth, summary, earning.clause, earning.last, topic, rule)


def _with_items(earning: Earning, reading: Reading) -> Earning:
    """For "5% cashback on the following:", whose scope is the list under it."""
    if not has("following|below", earning.scope):
        return earning
    places = list(item_places(earning.clause, reading))
    if not (items := items_at(places, reading)):
        return replace(earning, sureness=0)
    summary = sentence(f"{earning.summary.rstrip('.')}: {listed(items)}")
    return replace(earning, scope=listed(items), summary=summary, last=places[-1])


def _multiplied(earning: Earning, earnings: list[Earning], reading: Reading) -> Earning:
    """10X is 10 points where the same table gives 1 point for everything else."""
    own = reading.statements[earning.clause.at]
    for base in earnings if earning.rate.times and earning.clause.is_cell else ():
        theirs = reading.statements[base.clause.at]
        per = find("{money}", base.rate.text)
        beside = (theirs.block, base.clause.holders) == (own.block, earning.clause.holders)
        if per and beside and base.rate.points == 1 and base.reach.is_everything:
            text = earning.rate.text
            return replace(
                earning,
                rate=replace(base.rate, text=text, points=earning.rate.times),
                summary=earning.summary.replace(text, f"{text} for every {per[0]} spent", 1),
                last=max(base.clause.at, earning.clause.at),
            )
    return earning


def _restates(earning: Earning, other: Earning) -> bool:
    if not earning.clause.holders.meet(other.clause.holders):
        return False
    reach, same_rate = earning.reach, earning.rate.key == other.rate.key
    shared = reach.words & other.reach.words
    if earning.clause.is_cell or earning.clause.at == other.clause.at:
        return same_rate and reach == other.reach
    if earning.rate.is_multiple and not same_rate:
        return bool(shared) and other.rate.per is not None
    if not earning.sureness and earning.cap and shared:
        return True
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
        clause.named_column
        if across and has("{rewards}|^$", label) and not has("{rewards}", column)
        else label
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
    summary = (
        f"Earn {run_on(rate.text)} on {run_on(scope)}{rest}" if scope else f"Earn {rate.text}{rest}"
    )
    yield Earning(rate, scope, sentence(summary), clause, _cap(rest, rate), sureness=2)


def _with_unit(heading: str, cell: str) -> str:
    """A cap, with what its heading alone says of it."""
    cell = pattern("^up to ").sub("", cell)
    if re.fullmatch(r"[\d,]+", cell) and (unit := find("{points}", heading)):
        cell = f"{cell} {unit[0]}"
    period = find("{period}", heading)
    return f"{cell} {period[0].lower()}" if period and not has("{period}", cell) else cell


def _in_sentence(clause: Clause) -> Iterator[Earning]:
    said = pattern(r"\W*terms (?:&|and) conditions$").sub("", clause.said)
    rates = rates_in(said)
    if (
        not rates
        or has(_HOUSEKEEPING, re.sub(r"\([^()]*\)", "", said))
        or has("{negation}|{except}", clause.lead_in)
    ):
        return
    before = said[: rates[0].start].strip()
    passive = has(r"(?:be|is|are) (?:earned|awarded|given|accrued|received)|you earn", said)
    granted = passive or has(_GIVES, before) or not before or before.endswith((":", "–", "-"))
    sureness = int(granted and said == clause.said and not has("(?:is|are|be) capped", said))
    for rate, following in zip(rates, [*rates[1:], None], strict=True):
        after = said[rate.end : following.start if following else None]
        after = re.sub(r"[ ,;]*(?:\b(?:and|plus|while)|&)?(?: earn| get)? ?$", "", after)
        scope = _scope(after) or (_scope_before(before) if rate is rates[0] else "")
        alone = len(rates) == 1
        summary = clause.text if alone and (before or passive) else f"Earn {rate.text}{after}"
        if not scope and not (rate.per and granted and alone):
            continue
        above = (clause.label or clause.lead_in or clause.title).rstrip(":?")
        if not scope and _names_spends(above):
            scope, summary = above, summary if above in summary else f"{above}: {run_on(summary)}"
        cap = _cap(said if alone else after, rate)
        yield Earning(rate, scope, sentence(summary), clause, cap, sureness)


def _names_spends(text: str) -> bool:
    reach = reach_of(without_names(text))
    return bool(reach.categories or reach.merchants) or has("accelerated|partner|bonus", text)


def _scope(after: str) -> str:
    found = find(_SCOPE, after.strip())
    if not found or has(_SCOPE_ENDS, after.strip()[: found.start("scope")]):
        return ""
    end = find(_SCOPE_ENDS, found["scope"])
    return found["scope"][: end.start() if end else None].strip(" .,(")


def _scope_before(before: str) -> str:
    """As in "Dining: 5% cashback", and "Spends on dining earn 5% cashback"."""
    found = find(r"^(?P<scope>.{3,90}?)(?: ?[:–-]| (?:will |shall )?earns?) *$", before)
    is_person = found and has(r"you|card ?(?:holder|member)|customer|^earn|^base", found["scope"])
    return found["scope"] if found and not is_person else ""


def _cap(text: str, rate: Rate) -> Cap | Literal["none"] | None:
    cap = cap_in(text.replace(rate.text, " "))
    return cap or ("none" if has(_UNCAPPED, text) else None)
