"""Earn rules: each rate once, completed by what the document says of it elsewhere."""

from dataclasses import replace

from agents.document_qa.drafts.earn_rule import earn_rule
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.narrowing import narrowed
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.stated_rates import Earning, earnings_in
from agents.document_qa.drafts.tidying import sentence
from agents.document_qa.drafts.vocabulary import find, has

_MOST_RULES = 80
_WORTH, _WORTH_UNTYPED = 96, 92


def find_earnings(reading: Reading) -> dict[str, Earning]:
    """Each rule once, by its id."""
    found = [
        narrowed(earning, reading)
        for clause in reading.clauses
        if has(r"\d", clause.said) and has("{rewards}|% back", clause.context)
        for earning in earnings_in(clause)
        if clause.holders.cards or not reading.has_many_cards or has("all ", clause.context)
    ]
    kept: list[Earning] = []
    for earning in sorted(found, key=lambda each: (-each.sureness, each.rate.is_multiple)):
        if len(kept) < _MOST_RULES and not any(_restates(earning, other) for other in kept):
            kept.append(earning)
    return {f"earn-{n}": _multiplied(each, kept, reading) for n, each in enumerate(kept, 1)}


def earn_finding(rule_id: str, earning: Earning, capped: bool) -> Finding:
    """`capped` is whether a cap on it is stated elsewhere."""
    rule = earn_rule(rule_id, earning)
    summary = earning.summary
    if capped and not earning.cap:
        summary = sentence(f"{summary.rstrip('.')}, subject to a cap")
    topic = "cashback" if has("{cashback}", earning.summary) else "rewards"
    worth = _WORTH if rule else _WORTH_UNTYPED
    finding = Finding("earn", rule_id, worth, summary, earning.clause, earning.last, topic, rule)
    return replace(finding, apart=earning.apart)


def _multiplied(earning: Earning, earnings: list[Earning], reading: Reading) -> Earning:
    """10X is 10 points where the card gives 1 point for everything else."""
    bases = [
        each
        for each in earnings
        if each.rate.per and each.reach.is_everything
        if each.clause.holders == earning.clause.holders
    ]
    block = reading.statements[earning.clause.at].block
    bases = [each for each in bases if reading.statements[each.clause.at].block == block] or bases
    if not earning.rate.times or len(bases) != 1 or bases[0].rate.points != 1:
        return earning
    (base,), text = bases, earning.rate.text
    if not (per := find("{money}", base.rate.text)):
        return earning
    runs_on = (
        reading.statements[base.clause.at].block == block and base.clause.at > earning.clause.at
    )
    return replace(
        earning,
        rate=replace(base.rate, text=text, points=earning.rate.times),
        summary=earning.summary.replace(text, f"{text} for every {per[0]} spent", 1),
        last=base.clause.at if runs_on else earning.last,
        apart=earning.apart if runs_on else (*earning.apart, base.clause.at),
    )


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
    its_own = earning.cap or "upi" in reach.words
    vague = not earning.sureness or (other.clause.is_cell and reach.unknown and not its_own)
    return same_rate and bool(vague or shared or reach == other.reach)
