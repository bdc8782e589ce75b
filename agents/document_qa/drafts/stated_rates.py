"""Reads a cell or a sentence as rates, each with what it is earned on and any cap beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from agents.catalogue.cards.facts import Cap
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.quantities import amount_in, cap_in
from agents.document_qa.drafts.rates import Rate, rate_in_cell, rates_in
from agents.document_qa.drafts.reach import Reach, reach_of, reaches_of
from agents.document_qa.drafts.tidying import run_on, sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern
from services.runtime.lazy import once

_GIVES = (
    r"(?:earns?|earning|gets?|getting|receives?|enjoy|avail|entitled to|eligible for|offers?"
    r"|gives?|awarded|accrue|rewarded with)\b"
)
_HOUSEKEEPING = (
    r"(?:not|never|cannot|no longer)\b(?! (?:capped|limited))|calculated"
    r"|will continue|computed|posted|reflect|revers"
    r"|beyond"
    r"|(?:post|after) (?:the |reaching|this)|in addition to the|qualify\b(?! to earn)|considered"
    r"|round(?:ed|ing)"
    r"|rede(?:em|mption)|credited (?:with)?in|{fee} of|^if\b|^in case"
)
_SCOPE = r"^(?:, |[^,;]{0,30}? )??(?:on|at|for|across|when|via|through|towards|in) (?P<scope>.+)"
_SCOPE_ENDS = (
    r"\(?{ceiling}|subject to|with (?:a|no) (?:cap|max|limit|upper)|\(unlimited|w\.e\.f|[;]"
    r"|, (?:where|which)\b|\. |\(no cap| – (?!(?-i:[A-Z])[^,]{2,25}, )"
    r"|(?:you )?(?:will )?(?:earns?|gets?) "
)
_CAP_FIRST = r"^,? \(?{ceiling} {money} {period}[,)]?(?= (?:on|at) )"
_UNCAPPED = r"unlimited|no (?:upper )?(?:cap|limit)|uncapped|without (?:any )?(?:cap|limit)"
_ONLY_GRANTS = (
    r"^(?:the |a )?(?:primary )?(?:you|card ?(?:holder|member)|customer)(?:s|\(s\))? "
    r"(?:(?:will|shall|can|are|is|be|qualify to) )*" + _GIVES + "(?: an?)?$"
)
_WHO = r"^(?:for|with effect from|effective) [^,]{3,50}, "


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
    apart: tuple[int, ...] = ()
    min_payment: Decimal | None = None
    choose: int | None = None
    """How many of the merchants in its scope the holder picks."""

    @once
    def reach(self) -> Reach:
        return reaches_of(without_names(self.scope))[0]


def earnings_in(clause: Clause) -> Iterator[Earning]:
    if not clause.is_cell:
        yield from _in_sentence(clause)
    elif len(clause.lines) > 1 and len(rates_in(clause.said)) > 1:
        first, *others = clause.lines
        yield from _in_cell(replace(clause, said=first))
        for line in others:
            yield from _in_sentence(replace(clause, said=line, label="", column=""))
    else:
        yield from _in_cell(clause)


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
    if has("posted|credited|reflect", rest):
        return
    scope += " spends" if has("^(?:online|offline|domestic|international)$", scope) else ""
    own = _scope(rest)
    if own and reach_of(scope).is_everything:
        scope, rest = own, rest.partition(own)[2]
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
    if cap_in(before):
        return
    passive = has(r"(?:be|is|are) (?:earned|awarded|given|accrued|received)|you earn", said)
    granted = passive or has(_GIVES, before) or not before or before.endswith((":", "–", "-"))
    states_a_cap = has("(?:is|are|be) capped", said) and not has(f"{_GIVES}$", before)
    sureness = int(granted and said == clause.said and not states_a_cap)
    for rate, following in zip(rates, [*rates[1:], None], strict=True):
        after = said[rate.end : following.start if following else None]
        after = re.sub(
            r"[ ,;]*(?:\b(?:and|plus|while)|&|[-–])?(?: earn| get| (?i:additional))? ?$", "", after
        )
        scope = _scope(pattern(_CAP_FIRST).sub("", after))
        scope = scope or (_scope_before(before) if rate is rates[0] else "")
        alone = len(rates) == 1
        summary = _summary(clause, before, rate, after) if alone else f"Earn {rate.text}{after}"
        is_base = (alone or (rate is rates[0] and not after)) and not has("if |when ", after)
        if not scope and not (rate.per and granted and is_base):
            continue
        above = (clause.label or clause.lead_in or clause.title).rstrip(":?")
        if not scope and alone and _names_spends(above):
            scope, summary = above, summary if above in summary else f"{above}: {run_on(summary)}"
        cap = _cap(said if alone else after, rate)
        yield Earning(rate, scope, sentence(summary), clause, cap, sureness)


def _summary(clause: Clause, before: str, rate: Rate, after: str) -> str:
    """Composed, unless the words around the rate say more than that it is earned."""
    own_verb = has("{verb}", re.sub(r"\([^()]*\)|, (?:where|which) .*", "", after))
    if (before and not has(_ONLY_GRANTS, before)) or (own_verb and not before):
        return clause.text
    earned = pattern(r"(?:will be |are |is )?(?:earned|awarded) ").sub("", rate.text)
    return f"Earn {earned}{after}"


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
    before = pattern(_WHO).sub("", before)
    found = find(r"^(?P<scope>.{3,140}?)(?: ?[:–-]| (?:will |shall )?earns?) *$", before)
    is_person = found and has(
        r"you|card ?(?:holder|member)|customer|^earn|^base|to$", found["scope"]
    )
    return found["scope"] if found and not is_person else ""


def _cap(text: str, rate: Rate) -> Cap | Literal["none"] | None:
    cap = cap_in(text.replace(rate.text, " "))
    return cap or ("none" if has(_UNCAPPED, text) else None)
