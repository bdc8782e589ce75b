"""Sentences that each exclude one more spend in the same words, as one finding."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from agents.catalogue.cards.facts import Exclusions
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.tidying import listed, sentence

_SHARED_WORDS = 6


def with_exclusions_joined(findings: Iterable[Finding]) -> list[Finding]:
    groups: dict[object, list[Finding]] = {}
    for place, finding in enumerate(findings):
        is_plain = isinstance(finding.fact, Exclusions) and not (
            finding.fact.partly or finding.last
        )
        opening = (finding.clause.holders, *finding.summary.split()[:_SHARED_WORDS])
        groups.setdefault(opening if is_plain else place, []).append(finding)
    return [_as_one(alike) if len(alike) > 1 else alike[0] for alike in groups.values()]


def _as_one(alike: list[Finding]) -> Finding:
    said = [each.summary.rstrip(".").split() for each in alike]
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*said, strict=False))))
    spends = listed([" ".join(words[shared:]) for words in said], "or")
    facts = (each.fact for each in alike if isinstance(each.fact, Exclusions))
    categories = dict.fromkeys(category for fact in facts for category in fact.categories)
    places = [at for each in alike for at in (each.clause.at, *each.apart)]
    return replace(
        alike[0],
        summary=sentence(" ".join([*said[0][:shared], spends])),
        fact=Exclusions(categories=tuple(categories)),
        apart=tuple(places[1:]),
    )
