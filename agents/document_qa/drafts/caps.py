"""Caps that are stated apart from their rates, and the rules that each one limits."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from agents.catalogue.cards.facts import Cap
from agents.catalogue.own_cards.draft import Limit
from agents.document_qa.card_names import without_names
from agents.document_qa.drafts.clauses import Clause
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.quantities import cap_in
from agents.document_qa.drafts.rates import rates_in
from agents.document_qa.drafts.reach import reach_of, split_at_exceptions
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.stated_rates import Earning
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import find, has, pattern

_OF_SOMETHING_ELSE = (
    r"rede(?:em|mption)|surcharge|waiver|discount|lounge|voucher|transfer|conver[st]|{fee} of"
    r"|milestone|welcome|beyond|credit limit|working days|insured|reimburs"
)
_NO_CAP = (
    r"no (?:upper |maximum )?(?:limit|cap|capping) (?:on|to|for) (?:the )?(?:\w+ ){0,3}{rewards}"
)
_ITEM = r"^(?P<scope>[^:\d]{3,60}?) ?[:–-][ -]*(?P<size>(?:{money}|{number} (?:\w+ )?{rewards}).*)"
_SMALLEST = r"^(?:the )?minimum (?:transaction|purchase)[^₹$]{0,70}{rewards}[^₹$]{0,40}{money}"
_WORTH = 88
_NEAR = 3


def find_caps(reading: Reading, earnings: Mapping[str, Earning]) -> Iterator[Finding]:
    ruled = {earning.clause.at for earning in earnings.values() if earning.cap}
    stated = [
        (clause, said, cap)
        for clause in map(_up_to_the_cap, reading.clauses)
        if clause.at not in ruled and has("{ceiling}", clause.context)
        if (said := _cap_sentence(clause)) and (cap := cap_in(said))
    ]
    for clause, said, cap in stated:
        if finding := _finding(clause, said, cap, earnings):
            yield finding
    yield from _smallest_payments(reading, earnings)
    if not stated and not any(isinstance(each.cap, Cap) for each in earnings.values()):
        for clause in reading.clauses:
            if has(_NO_CAP, clause.said) and not has(_OF_SOMETHING_ELSE, clause.said):
                limit = Limit(ids=tuple(_limited(clause, earnings) or earnings), cap="none")
                yield Finding("earn", "no cap", _WORTH, sentence(clause.text), clause, limit=limit)


def _smallest_payments(reading: Reading, earnings: Mapping[str, Earning]) -> Iterator[Finding]:
    """For one rate, as in "the minimum transaction for 5% cashback is ₹2,000"."""
    told = {at for earning in earnings.values() for at in earning.apart}
    for clause in reading.clauses:
        said = clause.text
        if clause.at in told or not has(_SMALLEST, said) or has(_OF_SOMETHING_ELSE, said):
            continue
        if _rates_named(said) and (ids := tuple(_limited(clause, earnings))):
            subject, limit = f"smallest payment for {ids}", Limit(ids=ids)
            yield Finding("earn", subject, _WORTH, sentence(said), clause, limit=limit)


def _up_to_the_cap(clause: Clause) -> Clause:
    """Without what it goes on to say of spends beyond the cap."""
    rest = find(
        r"[;,] (?:and )?(?:beyond|thereafter|(?:after|post) (?:which|this|that))", clause.said
    )
    return replace(clause, said=clause.said[: rest.start()]) if rest else clause


def _cap_sentence(clause: Clause) -> str | None:
    if has(_OF_SOMETHING_ELSE, clause.text) or not has("{rewards}", clause.context):
        return None
    if has("{ceiling}", clause.text) and has("{rewards}", clause.text):
        parts = pattern(r" - |\. ").split(clause.said) if len(rates_in(clause.said)) > 1 else []
        return next((part for part in reversed(parts) if cap_in(part)), clause.text)
    above = clause.lead_in or clause.title
    of_spends = has("^{money}$", clause.said) and has("spend|transaction", clause.column)
    if of_spends and has("{rewards}.*capped", above) and not has(_OF_SOMETHING_ELSE, above):
        period = find("{period}", above)
        limit = f"spends of up to {clause.said} {period[0] if period else ''}"
        return f"For {clause.column.lower()}, rewards are earned only on {limit}"
    item = find(_ITEM, f"{clause.label}: {clause.said}" if clause.is_cell else clause.said)
    if item and has("cap", f"{above} {clause.column}") and has("{rewards}", item["size"]):
        is_earned = not has(_OF_SOMETHING_ELSE, above)
        return f"Rewards on {item['scope']} are capped at {item['size']}" if is_earned else None
    return None


def _finding(
    clause: Clause, said: str, cap: Cap, earnings: Mapping[str, Earning]
) -> Finding | None:
    reach = reach_of(split_at_exceptions(without_names(said))[0])
    limited = _limited(clause, earnings)
    held = [each.cap for each in (limited or earnings).values() if isinstance(each.cap, Cap)]
    if any(own.amount == cap.amount for own in held) and (limited or not reach.categories):
        return None
    if len(limited) > 1 and not has("each|separately", said.replace("each statement", "")):
        cap = cap.model_copy(update={"group": f"cap-{clause.at}"})
    if has(r"additional|incremental|accelerated|bonus|\(\dX\)", said):
        cap = cap.model_copy(update={"extra_only": True})
    categories = () if limited or reach.merchants or _rates_named(said) else reach.categories
    limit = Limit(ids=tuple(limited), categories=categories, cap=cap)
    on = sorted(limited) or sorted({*reach.categories, *reach.merchants}) or has("upi", said)
    return Finding(
        "earn",
        f"cap of {cap.amount} on {on}",
        _WORTH if limited else _WORTH - 16,
        sentence(said),
        clause,
        topic="cashback" if cap.unit == "cashback" else "rewards",
        limit=limit if limited or categories else None,
    )


def _limited(clause: Clause, earnings: Mapping[str, Earning]) -> dict[str, Earning]:
    """The rules that it names by their rate or their scope, or else those that it follows."""
    rules = {i: each for i, each in earnings.items() if each.clause.holders.meet(clause.holders)}
    said = without_names(clause.text)
    reach = reach_of(split_at_exceptions(said)[0])
    places = {*reach.categories, *reach.merchants, *({"upi"} & reach.words)}
    rates = _rates_named(said)
    by_rate = {i: each for i, each in rules.items() if rates & _rates_named(each.summary)}
    if places:
        named = by_rate if by_rate or has("{percent}", said) else rules
        there = {i: each for i, each in named.items() if places & each.reach.words}
        return there or {i: each for i, each in by_rate.items() if each.choose}
    base = {i: each for i, each in (by_rate or rules).items() if each.reach.is_everything}
    if by_rate or has("{percent}", said):
        by_words = {i: each for i, each in by_rate.items() if reach.words & each.reach.words}
        return by_words or (by_rate and base) or by_rate
    if has("other (?:spends|purchases|categories)|base", said):
        return base
    if rates or has("accelerated|additional|incremental", said):
        rules = {i: each for i, each in rules.items() if i not in base}
    in_points = has("{points}", said)
    rules = {i: each for i, each in rules.items() if in_points != bool(each.rate.percent)} or rules
    if has("total|overall|all ", said):
        return rules
    section = {i: each for i, each in rules.items() if each.clause.heading == clause.heading}
    return _just_before(clause, section) or section or rules


def _rates_named(text: str) -> set[str]:
    return {rate.upper() for rate in pattern(r"{percent}|{number}X\b").findall(text)}


def _just_before(clause: Clause, rules: Mapping[str, Earning]) -> dict[str, Earning]:
    """The unbroken run of rules that it closely follows."""
    run: dict[str, Earning] = {}
    start, gap = clause.at, _NEAR
    for rule_id, rule in sorted(rules.items(), key=lambda pair: -pair[1].clause.at):
        if rule.clause.at <= clause.at and start - (rule.last or rule.clause.at) <= gap:
            run[rule_id], start, gap = rule, rule.clause.at, 1
    return dict(sorted(run.items()))
