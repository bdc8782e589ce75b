"""The fuel surcharge waiver, with the payments that it holds for and its cap."""

from collections.abc import Iterator

from agents.catalogue.cards.facts import Cap, Perk, PerkKind
from agents.catalogue.own_cards.draft import Limit
from agents.catalogue.spending import merchants
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause, Reading
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.quantities import cap_in, first_amount, payment_range
from agents.document_qa.drafts.reach import reach_of
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import has, pattern

_ID = "fuel-waiver"
_WAIVED = r"waive|revers|refunded"
_DETAIL = r"(?:{ceiling}|min|between|from|applicable|valid).{0,70}{money}"
_PAYMENTS = r"(?:max(?:imum)?\.? (?:\w+ )?(?:transactions?|of)|(?:transactions?|purchases?) (?:of )?up to)\D{0,20}{money}"
_WORTH = 79


def find_fuel_waiver(reading: Reading) -> Iterator[Finding]:
    told: set[int] = set()
    capped = False
    for clause in reading.clauses:
        about = clause.context
        if clause.at in told or not (has("fuel|petrol", about) and has(_WAIVED, about)):
            continue
        said = (
            clause.text
            if has("surcharge", clause.text)
            else f"Fuel surcharge waiver: {clause.text}"
        )
        if clause.is_cell and has("fuel", clause.said) and has(_WAIVED, clause.said):
            said = clause.said
        if not has("surcharge", about) or has("{rewards}|annual fee|gst on", clause.said):
            continue
        if clause.holders.cards and has(
            r"(?:^|waiver )(?:not applicable|n\.?a\.?)\W*$", clause.said
        ):
            yield Finding(
                "perk", _ID, _WORTH - 30, "There is no fuel surcharge waiver.", clause, sureness=9
            )
        elif (
            has("{percent}", clause.said)
            and has(_WAIVED, clause.text)
            and not has(r"not (?:be )?(?:waive|revers|appl|elig)", clause.said[:90])
        ):
            details = [] if clause.is_cell else list(_details(clause, reading))
            told.update(details)
            parts = [said, *map(reading.said, details)]
            perk = _perk("; ".join(parts))
            capped = capped or (perk.cap is not None and not reading.has_many_cards)
            sureness = len(pattern("{money}").findall(" ".join(parts)))
            last = max(details, default=None)
            yield Finding(
                "perk", _ID, _WORTH, sentence(*parts), clause, last, "fuel", perk, None, sureness
            )
        elif not capped and has(_WAIVED, clause.text) and (cap := _cap(said)):
            limit = Limit(ids=(_ID,), cap=cap) if cap.unit == "cashback" else None
            yield Finding(
                "perk", "fuel cap", _WORTH - 8, sentence(said), clause, topic="fuel", limit=limit
            )


def _details(clause: Clause, reading: Reading) -> Iterator[int]:
    for at in reading.following(clause, 3):
        said = reading.said(at)
        if (
            reading.statements[at].row
            or reading.holders_of(said)
            or has("{rewards}|{fee} of|lounge|cover", said)
        ):
            return
        if has(_DETAIL, said):
            yield at


def _cap(said: str) -> Cap | None:
    cap = cap_in(pattern(_PAYMENTS).sub(" ", said))
    return cap if cap and cap.unit != "points" and cap.period else None


def _perk(said: str) -> Perk:
    low, high = payment_range(said)
    cap = _cap(said)
    cap = cap if cap and cap.unit == "cashback" else None
    named = reach_of(without_names(said)).merchants
    percent = first_amount("{percent}", said)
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
