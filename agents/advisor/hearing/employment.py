"""How the speaker makes a living."""

from collections.abc import Iterator, Sequence
from typing import get_args

from agents.advisor.hearing.marks import WORD, Clause, about_others, is_denied
from agents.advisor.hearing.roles import is_condition, is_past
from agents.advisor.profile import Employment

# "Business" answers the question, but says nothing in "a loan to start a business".
_HINTS = {"job": "salaried", "trade": "self-employed"}
# The first of each pair is the whole truth: "a retired employee", "a student with no job".
_OVERRIDES = (("retired", "salaried"), ("retired", "unemployed"), ("student", "unemployed"))


def employments(clauses: Sequence[Clause], *, asked: bool) -> set[str]:
    """Every kind of employment that the speaker claims. More than one needs a question."""
    said = set(_claims(clauses, asked))
    stated = said & set(get_args(Employment))
    found = stated or {_HINTS[kind] for kind in said}
    return found - {weaker for stronger, weaker in _OVERRIDES if stronger in found}


def _claims(clauses: Sequence[Clause], asked: bool) -> Iterator[str]:
    theirs = about_others(clauses)
    for clause in clauses:
        takes_hints = not clause.has("loan", "for") and (asked or not clause.has(WORD))
        for at, mark in enumerate(clause):
            is_claim = mark.kind in get_args(Employment) or (takes_hints and mark.kind in _HINTS)
            is_theirs = mark in theirs or (
                clause.kind_at(at + 1) == "other" and not clause.has("i_am")
            )
            is_withdrawn = is_denied(clause, at) or is_past(clause, at)
            if is_claim and not (is_theirs or is_withdrawn or is_condition(clause, at)):
                yield mark.kind
