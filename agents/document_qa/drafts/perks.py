"""Gifts, discounts, services and the worth of points, each in the document's own sentence."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from agents.catalogue.cards.facts import Perk, PerkKind, PointValue
from agents.catalogue.vocabulary import Period
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding, phrase
from agents.document_qa.drafts.quantities import (
    amount_in,
    first_amount,
    period_in,
    qualifying_spend,
)
from agents.document_qa.drafts.rates import rates_in
from agents.document_qa.drafts.reach import reach_of
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import Term, find, has, pattern, terms

_GIFTS = (PerkKind.WELCOME, PerkKind.RENEWAL, PerkKind.MILESTONE)
_GOES_ON = r"^(?:it|this|max\w*|min\w*|(?:the )?(?:offer|discount|benefit)|valid|applicable)\b"
_OFFER_DETAIL = (
    r"(?:{ceiling}|min).{0,60}(?:{money}|{count} (?:\w+ )?(?:tickets|times|rounds))|(?:once"
    r"|twice) {period}"
)
_POINTS = r"(?<![₹$])(?P<it>{number}) (?:[a-z]+ ){0,3}?{points}"
_WORTH_OF = (
    r"(?:worth|value of|vouchers? of) (?P<it>{money})|{money}(?= (?:\w+ ){0,4}(?:vouchers?"
    r"|{cashback}))"
)
_ALSO_CATEGORIES = ("movies", "dining")
_HAS_A_TERM = r"\d|{free}|expire|concierge|assistance|buy one|golf|bogo|spend|refunded"


def find_perks(reading: Reading) -> Iterator[Finding]:
    told: dict[tuple[str, tuple[str, ...]], list[set[Decimal | str]]] = {}
    quoted: set[int] = set()
    for clause in reading.clauses:
        if clause.at in quoted or not has(_HAS_A_TERM, clause.said) or not (term := _term(clause)):
            continue
        if term.gives and reading.has_many_cards and not clause.holders.cards:
            continue
        details = list(_details(clause, reading)) if term.topic != "rewards" else []
        quoted.update(details)
        parts = [_with_subject(term, clause), *map(reading.said, details)]
        said = "; ".join(parts)
        amounts = _what_is_given(term, said)
        earlier = told.setdefault((term.id, clause.holders.cards), [])
        if earlier and any(amounts <= other for other in earlier):
            continue
        # A fuller telling takes the place of the first, which is often a title.
        number = next((at for at, other in enumerate(earlier) if other <= amounts), len(earlier))
        earlier[number : number + 1] = [amounts]
        subject = f"{term.id}-{number + 1}" if term.several else term.id
        fact = _point_value(said) if term.id == "point-value" else _perk(term, subject, said)
        last = max(details, default=None)
        sureness = len(amounts) if term.gives else 0
        summary = sentence(*parts)
        yield Finding(
            term.kind, subject, term.worth, summary, clause, last, term.topic, fact, None, sureness
        )


def _what_is_given(term: Term, said: str) -> set[Decimal | str]:
    """What tells one perk from another of its kind."""
    if term.id == "free-extra":
        return set(pattern(r"(?<=mentary )\w+").findall(said.lower()))
    sizes = f"{{amount}}|{_POINTS}|(?:{{count}})(?= {{free}})"
    found = pattern("{money}" if term.id.startswith("point-value") else sizes).finditer(said)
    given: set[Decimal | str] = {amount_in(each[0]) for each in found}
    is_membership = term.gives in _GIFTS and has(r"{free} (?:\w+ ){0,4}membership", said)
    return given | {"membership"} if is_membership else given


def _term(clause: Clause) -> Term | None:
    said = clause.text
    for term in terms("perks"):
        is_about = not term.about or has(term.about, clause.context)
        if is_about and term.is_named_in(said) and term.is_met_by(said):
            return None if term.gives in _GIFTS and _is_a_rate(clause, term) else term
    return None


def _is_a_rate(clause: Clause, gift: Term) -> bool:
    """Points for every ₹100 are no gift, whatever heading they stand under."""
    named = gift.about and has(gift.about, clause.text)
    return not named and any(rate.per for rate in rates_in(clause.said))


def _with_subject(term: Term, clause: Clause) -> str:
    """With the words above it that say what it is about, if it does not say so itself."""
    if not term.about or has(term.about, clause.text):
        return clause.text
    if term.gives in _GIFTS:
        return f"{term.gives} benefit: {clause.text}"
    above = (clause.corner, clause.lead_in, clause.title)
    subject = next((each for each in above if has(term.about, each)), "")
    return f"{subject.rstrip(':?')}: {clause.text}"


def _details(clause: Clause, reading: Reading) -> Iterator[int]:
    """The places of the next sentences that only limit it."""
    for at in reading.following(clause, 3):
        said = reading.said(at)
        if reading.statements[at].row or not has(_GOES_ON, said):
            return
        if has(_OFFER_DETAIL, said):
            yield at


def _point_value(said: str) -> PointValue | None:
    values = pattern("{money}|{number} (?:paise|cents?)").findall(said)
    if len(values) != 1 or has("up to", said):
        return None
    if values[0][0] not in "₹$":
        return None
    use = find(r"(?:for|against|towards|on|as) (?!the\b)[^(),=₹$]{4,80}", without_names(said))
    form = find(r"{money} (?P<it>(?-i:[A-Z])[\w ]{3,40})\.?$", said)
    what = use[0].split(maxsplit=1)[1] if use else form["it"] if form else "rewards"
    what = pattern(r" redemption\b| at (?:the|a) (?:rate|value)\b.*").sub("", what)
    return PointValue(value=amount_in(values[0]), redemption=phrase(what))


def _perk(term: Term, perk_id: str, said: str) -> Perk | None:
    if term.gives is None:
        return None
    spend = qualifying_spend(said)
    if term.gives is PerkKind.MILESTONE and not spend:
        return None
    rest = pattern("{spend}").sub(" ", said) if spend else said
    fields: dict[str, Any] | None
    if term.gives is PerkKind.SERVICE:
        fields = {"what": phrase(term.what or term.id), "topic": term.topic}
    else:
        fields = _gift(term, said, rest) if term.gives in _GIFTS else _offer(term, rest)
    if fields is None:
        return None
    # The sentence itself stands for whatever in it no key holds.
    conditions = (phrase(said),)
    return Perk(id=perk_id, kind=term.gives, needs_spend=spend, conditions=conditions, **fields)


def _gift(term: Term, said: str, without_spend: str) -> dict[str, Any] | None:
    period = Period.ONCE if term.gives is PerkKind.WELCOME else period_in(said)
    if points := first_amount(_POINTS, without_spend):
        return {"points": points, "period": period}
    if not (gift := find("voucher|{cashback}|membership", said)):
        return None
    what = gift[0].lower() if has("{cashback}", gift[0]) else f"a {gift[0].lower()}"
    return {"what": phrase(what), "amount": first_amount(_WORTH_OF, said), "period": period}


def _offer(term: Term, said: str) -> dict[str, Any] | None:
    merchants = reach_of(without_names(said)).merchants
    percent = first_amount("{percent}", said)
    if not (merchants or term.topic in _ALSO_CATEGORIES) or has("up to {percent}", said):
        return None
    # Part of a second ticket is not a free one.
    if (term.gives is PerkKind.DISCOUNT) != bool(percent) or (percent or 0) > 100:
        return None
    most = r"{ceiling}(?: \w+){0,3}? (?P<it>{money})"
    return {
        "merchants": merchants,
        "categories": () if merchants else (term.topic,),
        "percent": percent,
        "up_to": first_amount(rf"{most}(?! {{period}})", said),
        "cap": first_amount(rf"{most} {{period}}", said),
        "times": first_amount(r"(?P<it>{count}) (?:times|free tickets)", said) or None,
        "period": period_in(said),
    }
