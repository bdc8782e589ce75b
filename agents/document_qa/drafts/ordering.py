"""Chooses among the findings: no subject twice, the right card's, and the most valuable first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from agents.catalogue.own_cards.draft import Draft
from agents.document_qa.drafts.clauses import Holders
from agents.document_qa.drafts.doubts import is_doubtful
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.grounding import headings_for, quote_for
from agents.document_qa.drafts.joining import with_exclusions_joined
from agents.document_qa.drafts.polishing import polished
from agents.document_qa.drafts.reading import Reading
from agents.document_qa.drafts.tidying import listed, run_on
from agents.document_qa.drafts.variants import naming_variants
from services.amounts.figures import figures
from services.safety.card_numbers import hide_card_numbers

MOST_DRAFTS = 40
# In a document of many cards, what holds for a few comes after what holds for all.
_FOR_A_FEW = 38


def choose(findings: Iterable[Finding], reading: Reading, card: str | None) -> list[Draft]:
    named = naming_variants(findings, reading.clauses)
    quoted = (
        finding
        for finding in (replace(each, summary=polished(each.summary)) for each in named)
        if not is_doubtful(finding.summary) and quote_for(finding, reading.statements)
    )
    quoted = (replace(each, apart=(*each.apart, *each.clause.asides)) for each in quoted)

    def preference(finding: Finding) -> tuple[int, bool, int]:
        return -finding.sureness, _is_in_anothers_row(finding, reading, card), finding.clause.at

    kept = _distinct(sorted(quoted, key=preference))
    kept.sort(key=lambda each: each.clause.at)
    if not reading.has_many_cards:
        chosen = kept
    elif card:
        chosen = with_exclusions_joined(_for_card(kept, card))
    else:
        chosen = list(_for_all_cards(kept, reading))
    chosen.sort(key=lambda each: -each.worth)
    drafts = filter(None, (_draft(each, reading) for each in _said_once(chosen)))
    return list(drafts)[:MOST_DRAFTS]


def _is_in_anothers_row(finding: Finding, reading: Reading, card: str | None) -> bool:
    statement = reading.statements[finding.clause.at]
    holders = reading.holders_of(statement.text) if card and statement.row else None
    return bool(card and holders and not holders.include(card))


def _said_once(findings: list[Finding]) -> Iterator[Finding]:
    """A sentence comes again only to give the card another kind of fact."""
    told: dict[str, set[object]] = {}
    for finding in findings:
        gives = {type(each) for each in (finding.fact, finding.limit) if each}
        if finding.summary not in told or gives - told[finding.summary]:
            yield finding
        told.setdefault(finding.summary, set()).update(gives)


def _held_by(finding: Finding, holders: Holders) -> Finding:
    return replace(finding, clause=replace(finding.clause, holders=holders))


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Each card keeps the first finding on a subject, and so do the cards at large."""
    told: set[tuple[str, str]] = set()
    kept = []
    for finding in findings:
        holders = finding.clause.holders
        fresh = [card for card in holders.cards or ("",) if (finding.subject, card) not in told]
        told.update((finding.subject, card) for card in fresh)
        if fresh:
            kept.append(_held_by(finding, replace(holders, cards=tuple(filter(None, fresh)))))
    return kept


def _for_card(findings: list[Finding], card: str) -> Iterator[Finding]:
    own = {each.subject for each in findings if card in each.clause.holders.cards}
    for finding in findings:
        holders = finding.clause.holders
        if card in holders.cards:
            yield _held_by(finding, Holders((card,)))
        elif holders.include(card) and finding.subject not in own:
            yield _held_by(finding, Holders())


def _for_all_cards(findings: list[Finding], reading: Reading) -> Iterator[Finding]:
    seen: Counter[str] = Counter()
    for finding in _joined([each for each in findings if each.clause.holders.cards], reading):
        holders = finding.clause.holders.cards
        for_most = 2 * len(holders) > len(reading.cards)
        lower = 0 if for_most else _FOR_A_FEW + seen[finding.subject] // 2
        seen[finding.subject] += 1
        summary = finding.summary
        if reading.holders_of(summary) != Holders(holders):
            summary = f"On {listed(holders)}, {run_on(summary)}"
        yield replace(finding, summary=summary, worth=finding.worth - lower)
    for finding in (each for each in findings if not each.clause.holders.cards):
        same = (each for each in findings if each.subject == finding.subject)
        own = {card for each in same for card in each.clause.holders.cards}
        yield _for_the_rest(finding, own, reading)


def _joined(findings: list[Finding], reading: Reading) -> Iterable[Finding]:
    """Those that say the same of several cards, as one. Rows that touch are quoted together."""
    joined: dict[tuple[str, ...], Finding] = {}
    for finding in findings:
        own = finding.clause.holders.cards
        # A figure in a name, as in "6E Rewards", is only in that card's own row.
        key = (finding.subject, finding.summary, *filter(figures, own))
        first = joined.setdefault(key, finding)
        last, at = first.last or first.clause.at, finding.clause.at
        if at == last + 1 and reading.statements[at].page == reading.statements[last].page:
            first = replace(first, last=finding.last or at)
        cards = dict.fromkeys((*first.clause.holders.cards, *own))
        joined[key] = _held_by(first, Holders(tuple(cards)))
    return joined.values()


def _for_the_rest(finding: Finding, own: set[str], reading: Reading) -> Finding:
    holders = finding.clause.holders
    if not (own or holders.default):
        return finding
    rest = tuple(card for card in reading.cards if holders.include(card) and card not in own)
    summary = finding.summary
    if holders.but and not own and finding.clause.asides:
        summary = f"Except on {listed(holders.but)}, {run_on(summary)}"
    elif not reading.holders_of(summary):
        summary = f"On all cards but those with their own terms, {run_on(summary)}"
    return _held_by(replace(finding, summary=summary), Holders(rest))


def _draft(finding: Finding, reading: Reading) -> Draft | None:
    quote = quote_for(finding, reading.statements)
    if quote is None:
        return None
    return Draft(
        kind=finding.kind,
        summary=hide_card_numbers(finding.summary),
        quote=hide_card_numbers(quote),
        page=reading.statements[finding.clause.at].page,
        headings=hide_card_numbers(headings_for(quote, reading.statements[finding.clause.at])),
        cards=finding.clause.holders.cards,
        topic=finding.topic,
        fact=finding.fact,
        limit=finding.limit,
    )
