"""The fuel surcharge waiver, with the payments that it holds for and its cap."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agents.catalogue.cards.facts import Cap, Perk, PerkKind
from agents.catalogue.own_cards.draft import Limit
from agents.catalogue.spending import merchants
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause, Holders
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.quantities import cap_in, first_amount, payment_range
from agents.document_qa.drafts.reach import reach_of
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern

_ID = "fuel-waiver"
_WAIVED = (
    r"waive|revers|refunded|(?:given|paid|credited) back|savings? on (?:the )?(?:fuel )?surcharge"
)
_DETAIL = r"(?:{ceiling}|min|between|from|applicable|valid).{0,70}{money}"
_WHERE = r"(?:pumps?|outlets?|stations?|machines?|terminals?)\b.{0,60}(?:qualify for|only\b)"
_PAYMENTS = (
    r"transactions? of {money} and max(?:imum)? of {money}|"
    r"(?:max(?:imum)?\.? (?:fuel )?(?:transactions?|of(?= {money} per (?:transaction|txn)))|"
    r"(?:transactions?|purchases?) (?:of )?up to)\D{0,20}{money}"
)
_SUBJECT = ("fuel|petrol", "surcharge", _WAIVED)
_RATE = (
    r"{percent} (?:(?:savings?|waiver) on (?:the )?)?(?:fuel )?surcharge"
    r"|(?:surcharge|waiver) of {percent}"
)
_NOT_WAIVED = r"not (?:be )?(?:waive|revers|appl|elig)"
_WORTH = 79


def find_fuel_waiver(reading: Reading) -> Iterator[Finding]:
    told: set[int] = set()
    amounts: set[str] = set()
    for clause in reading.clauses:
        about = clause.context
        if clause.at in told or not all(has(word, about) for word in _SUBJECT):
            continue
        if clause.holders.cards and has(r"(?:^|waiver )(?:not applicable|na)\W*$", clause.said):
            summary = "There is no fuel surcharge waiver."
            yield Finding("perk", _ID, _WORTH - 30, summary, clause, sureness=9)
            continue
        if clause.is_cell and has("{percent}", clause.label):
            # The rule heads a table of each card's cap.
            rule = pattern("^fuel surcharge waiver:? (?=.*waiver)").sub("", clause.label)
            yield _waiver(replace(clause, holders=Holders()), [rule], None)
        said = _said(clause)
        of_rewards = has("{rewards}", said) and not has(_RATE, said)
        if of_rewards or has("annual fee|gst on", said) or not has(_WAIVED, said):
            continue
        rate = find("{percent}", said)
        if rate and not has(_NOT_WAIVED, said[: max(rate.end(), 90)]):
            details = [] if clause.is_cell else list(_details(clause, reading))
            told.update(details)
            parts = [said, *map(reading.said, details)]
            amounts.update(() if reading.has_many_cards else _amounts("; ".join(parts)))
            holders = reading.holders_of(said) or clause.holders
            yield _waiver(replace(clause, holders=holders), parts, max(details, default=None))
        elif _amounts(said) - amounts and (_cap(said) or not reading.has_many_cards):
            amounts.update(() if reading.has_many_cards else _amounts(said))
            yield _limit(clause, said)


def _amounts(said: str) -> set[str]:
    return {amount.replace(",", "") for amount in pattern("{money}").findall(said)}


def _limit(clause: Clause, said: str) -> Finding:
    """A cap or a condition that stands apart from the waiver."""
    cap = _cap(said)
    limit = Limit(ids=(_ID,), cap=cap if cap and cap.unit == "cashback" else None)
    subject = "fuel cap" if cap else "fuel terms"
    return Finding("perk", subject, _WORTH - 8, sentence(said), clause, topic="fuel", limit=limit)


def _said(clause: Clause) -> str:
    period = find("{period}", clause.column)
    if period and has("^{money}$", clause.said) and has("{ceiling}", clause.column):
        return f"The fuel surcharge waiver is capped at {clause.said} {period[0]}"
    own = re.split(r"(?<=.)\bException", clause.said)[0]
    first, *notes = re.split(r" \d\) ", own)
    own = (
        sentence(first, *(note for note in notes if has(_WAIVED, note))).rstrip(".")
        if notes
        else own
    )
    if saving := find(r"^(?P<rate>{percent}) savings? on (?:fuel )?surcharge[^₹]*$", own):
        return f"You get a {saving['rate']} fuel surcharge waiver"
    if has("surcharge|fuel", own) and has(_WAIVED, own):
        return own
    return f"{clause.label or 'Fuel surcharge waiver'}: {own}" if has("{amount}", own) else own


def _waiver(clause: Clause, parts: list[str], last: int | None) -> Finding:
    """The telling with the most figures is the surest."""
    said = "; ".join(parts)
    sureness = len(pattern("{money}").findall(said))
    summary, perk = sentence(*parts), _perk(said)
    return Finding("perk", _ID, _WORTH, summary, clause, last, "fuel", perk, sureness=sureness)


def _details(clause: Clause, reading: Reading) -> Iterator[int]:
    for at in reading.following(clause, 3):
        said = reading.said(at)
        if (
            reading.statements[at].row
            or reading.holders_of(said)
            or has("{rewards}|{fee} of|lounge|cover", said)
        ):
            return
        if has(_DETAIL, said) or (has(_WHERE, said) and not has("{negation}", said)):
            yield at


def _cap(said: str) -> Cap | None:
    cap = cap_in(pattern(_PAYMENTS).sub(" ", said))
    return cap if cap and cap.unit != "points" and cap.period else None


def _perk(said: str) -> Perk:
    low, high = payment_range(said)
    cap = _cap(said)
    cap = cap if cap and cap.unit == "cashback" and not has("{rewards}", said) else None
    named = reach_of(without_names(said)).merchants
    percent = first_amount(_RATE, said) or first_amount("{percent}", said)
    return Perk(
        id=_ID,
        kind=PerkKind.FUEL_WAIVER,
        percent=percent if percent and percent < 10 else None,
        merchants=tuple(each for each in named if merchants()[each].category == "fuel"),
        min_payment=low,
        max_payment=high,
        cap=cap.amount if cap else None,
        period=cap.period if cap else None,
        conditions=(phrase("on select cards"),) if has("select cards", said) else (),
    )
