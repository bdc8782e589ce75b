"""Lounge visits, the spend that unlocks them, and their other terms."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from agents.catalogue.cards.facts import Lounge
from agents.catalogue.own_cards.draft import Limit
from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.quantities import (
    amount_in,
    period_in,
    qualifying_spend,
    spend_amount,
)
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import run_on, sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern, terms

Scope = Literal["domestic", "international", "airport", "railway"]

_LOUNGE = "lounge|priority pass"
_VISITS = (
    r"(?<!type )(?<!step )(?P<count>{count}|unlimited)\)?(?: ?-)? (?:\(\w+\) )?"
    r"(?:(?!hours?|days?|months?|years?|(?:of|or|per|is)\b|transactions?|entry)[\w/&-]+ ){0,6}?"
    r"(?:visits?|access(?:es)?|lounges?|entries|vouchers?)\b"
)
_UNLIMITED = r"(?:lounges?|visits|access)\b[^.;₹$]{0,40}(?:[:–-]| is| are|access) unlimited"
_NO_ALLOWANCE = (
    r"{negation}|exceed|beyond|after (?:the )?(?:first|{count})|more than {count}|over {count}"
    r"|unchanged"
    r"|charged|exempt|type \d|step \d|^if |^once "
)
_SCOPES: dict[Scope, str] = {
    "railway": "rail|irctc",
    "domestic": r"domestic|within india|in india\b",
    "international": (
        "international(?! terminal)|(?<!none )outside india|overseas|abroad|priority pass"
    ),
}
_SAYS_MORE = r"{verb}|{money}|avail|priority pass|select|[(:]"
_NEXT_WORDS = 30
_OPENING = 4
_WORTH = 87


def find_lounges(reading: Reading) -> Iterator[Finding]:
    opening = " ".join(each.text for each in reading.statements[:_OPENING] if len(each.text) < 120)
    throughout = has(_LOUNGE, opening)
    clauses = [
        clause
        for clause in reading.clauses
        if throughout or has(_LOUNGE, f"{clause.heading} {clause.context}")
    ]
    titled = _scopes(reading.statements[0].text) if throughout else []
    visits = [finding for clause in clauses for finding in _visits(clause, titled)]
    placed = {each.subject for each in visits if "airport" not in each.subject}
    # Without its place, a count only repeats the one that has it.
    visits = [each for each in visits if not placed & _with_places(each.subject)]
    others = list(_terms(clauses, visits))
    gated = {
        each
        for term in others
        if term.subject == "lounge-spend" and term.limit
        for each in term.limit.ids
    }
    for each in visits:
        untold = each.subject in gated and not has("spen[dt]", each.summary)
        condition = ", subject to a spend condition" if untold else ""
        yield replace(each, summary=each.summary.rstrip(".") + condition)
    yield from others


def _terms(clauses: list[Clause], visits: list[Finding]) -> Iterator[Finding]:
    lounges = [(each, each.fact) for each in visits if isinstance(each.fact, Lounge)]
    counted = {each.clause.at for each in visits}
    for clause in clauses:
        said = clause.text
        term = next(
            (t for t in terms("lounges") if t.is_named_in(said) and t.is_met_by(said)), None
        )
        if not term or clause.at in counted:
            continue
        meeting = [fact for each, fact in lounges if each.clause.holders.meet(clause.holders)]
        scopes = _scopes(said) or _scopes(clause.title)
        meant = [each for each in meeting if not scopes or each.scope in (*scopes, "airport")]
        ids, limit = tuple(dict.fromkeys(each.id for each in meant)), None
        if term.id == "lounge-spend":
            amount = spend_amount(said)
            if any(each.needs_spend and each.needs_spend.amount == amount for each in meant):
                continue
            spend = qualifying_spend(said)
            limit = Limit(ids=ids, needs_spend=spend) if ids else None
        elif term.id == "lounge-entry" and ids:
            limit = Limit(ids=ids, how_to_use=phrase(said))
        elif term.id == "lounge-check" and (charge := find("{money}", said)):
            returned = has("revers|refund", said) and not has("{negation}|non[ -]", said)
            said = f"The lounge charges {charge[0]} to validate the card"
            said += ", and the charge is reversed" if returned else ""
        summary = sentence(said if has(_LOUNGE, said) else f"For lounge access: {run_on(said)}")
        yield Finding("lounge", term.id, term.worth, summary, clause, topic="lounge", limit=limit)


def _visits(clause: Clause, titled: list[Scope]) -> Iterator[Finding]:
    said = clause.text
    if clause.is_cell and has(r"^(?:{count}|unlimited)(?: ?\(.*| {period}.*)?$", clause.said):
        named = f"{clause.label} {clause.column}"
        if has("visit|access|lounge|domestic|international", named) and not has(
            r"{fee}|spend|no\.$|terminal", clause.column
        ):
            counts = [(clause.said.split()[0], named)]
            yield from _findings(clause, said, counts, titled)
        return
    matches = list(pattern(_VISITS).finditer(said))
    if not matches and has(_UNLIMITED, said) and not has(_NO_ALLOWANCE, said):
        yield from _findings(clause, said, [("unlimited", said)], titled)
    if not matches or has(_NO_ALLOWANCE, said[: matches[0].end() + _NEXT_WORDS].split("(")[0]):
        return
    if not has("{free}|{period}|unlimited|entitled|eligible", said):
        return
    ends = [*(found.start() for found in matches[1:]), len(said)]
    counts = [
        (found["count"], said[found.start() : end])
        for found, end in zip(matches, ends, strict=True)
    ]
    yield from _findings(clause, said, counts, titled)


def _findings(
    clause: Clause, said: str, counts: list[tuple[str, str]], titled: list[Scope]
) -> Iterator[Finding]:
    """One for each kind of lounge that has its own count. `titled` are those of the whole guide."""
    scoped = [(count, part) for count, part in counts if _scopes(part) and not has("guest", part)]
    apart = len({tuple(_scopes(part)) for _count, part in scoped}) > 1
    whole = sentence(said if has(_LOUNGE, said) else f"Lounge access: {said}")
    for count, part in scoped if apart else counts[:1]:
        scopes = _scopes(part) or _scopes(said) or _scopes(clause.lead_in) or _scopes(clause.title)
        scopes = scopes or titled
        scope: Scope = scopes[0] if len(scopes) == 1 or "railway" in scopes else "airport"
        visits = "unlimited" if count.lower() == "unlimited" else int(amount_in(count))
        if has("guest", part[:50]):
            yield Finding("lounge", "guest visits", _WORTH - 20, whole, clause, topic="lounge")
        elif visits:
            spend = qualifying_spend(said)
            lounge = Lounge(
                id=f"lounge-{scope}-{visits}",
                scope=scope,
                visits=visits,
                period=period_in(_without_spend(part)) or period_in(_without_spend(said)),
                needs_spend=spend,
                conditions=(phrase(said),) if not spend and has("{money}", said) else (),
            )
            summary = _alone(part, said) if apart else whole
            if not (clause.is_cell or has(_SAYS_MORE, said)):
                summary = _composed(lounge)
            finding = Finding(
                "lounge", lounge.id, _WORTH, summary, clause, topic="lounge", fact=lounge
            )
            unclear = not apart and said.count("; ") > (len(counts) == 1)
            sureness = bool(lounge.period) + bool(spend)
            yield replace(finding, fact=None if unclear else lounge, sureness=sureness)


def _composed(lounge: Lounge) -> str:
    """For a title or a label, which is no sentence."""
    visits = "visit" if lounge.visits == 1 else "visits"
    period = f" a {lounge.period.replace('_', ' ')}" if lounge.period else ""
    return f"You get {lounge.visits} {lounge.scope} lounge {visits}{period}."


def _without_spend(text: str) -> str:
    return pattern("{spend}(?: or more)?(?: {period})?").sub(" ", text)


def _alone(part: str, said: str) -> str:
    """One of a sentence's counts, with the period and the spend that they share."""
    part = re.sub(r"[ ,;+&]*(?:and)? *$", "", part.rstrip("."))
    part = re.sub(r"(?<=lounge )access\b", "visit" if amount_in(part) == 1 else "visits", part)
    shared = [find(template, said) for template in ("{period}", r"{spend}[^,;.–-]*")]
    period, spend = (found[0] if found and found[0] not in part else "" for found in shared)
    period = "" if has("{period}", part) or period in spend else period
    return sentence(" ".join(filter(None, ("You get", part, period, spend and f"on {spend}"))))


def _scopes(text: str) -> list[Scope]:
    scopes = [scope for scope, said in _SCOPES.items() if has(said, text)]
    in_india = has("within india", text) and not has("outside india|priority pass", text)
    return [scope for scope in scopes if not (in_india and scope == "international")]


def _with_places(lounge_id: str) -> set[str]:
    return {lounge_id.replace("airport", scope) for scope in _SCOPES} - {lounge_id}
