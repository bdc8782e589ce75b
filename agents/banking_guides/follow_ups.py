"""Completes a question from the last one: "and the tenure?", "what about a gold loan?"."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

import regex
from pydantic import BaseModel, ConfigDict

from agents.banking_guides.guides import Guide, all_guides
from agents.banking_guides.query import (
    Query,
    Stems,
    find_guides,
    listed,
    matcher,
    read_query,
    stems,
    vocabulary_of,
)
from services.text.phrases import PhraseMatcher
from services.text.words import words

_CUES = (
    *("linking", "pointing", "asking", "own_money", "elsewhere"),
    *("more", "applying", "denying", "conversational"),
)
_CLAUSE_END = regex.compile(r"[,;.।]|\bbut\b")
# What can be asked about a fraud or a failed payment. Its interest rate cannot.
_OF_A_TROUBLE = {
    *("refund", "liability", "shared_secret", "attempts", "tenure", "processing_time"),
    *("fees", "penalty", "documents", "hours", "safety"),
}
_LOAN_WORDS = ("loan", "लोन", "கடன்")


class Subject(BaseModel):
    """What the last answer was about. It is plain JSON, and holds none of the customer's words."""

    model_config = ConfigDict(frozen=True)

    guides: tuple[str, ...] = ()
    aspects: tuple[str, ...] = ()

    def held(self) -> tuple[Guide, ...]:
        """A guide may have been removed since the conversation was stored."""
        return tuple(all_guides()[name] for name in self.guides if name in all_guides())


@dataclass(frozen=True)
class FollowUp:
    query: Query
    """As if the subject had been named."""
    strange_words: list[str]
    """Those that neither the question's form nor the guide accounts for."""
    may_be_own_money: bool
    """As "how much do I have?" may, or anything with a figure in it."""
    is_question: bool = True


def same_subject(question: str, guides: tuple[Guide, ...]) -> FollowUp | None:
    """A question about a detail, or about "it", that names no subject of its own."""
    question = _without_denials(question)
    query, text = read_query(question), stems(question)
    cues, cued = _cues_in(text)
    if query.guides or query.uncovered or _changes_subject(query, cues, guides):
        return None
    if "loan" in query.kinds and {guide.type for guide in guides} == {"investment"}:
        query = replace(query, aspects=("borrowing",), hinted=False)
    has_figures = any(stem.isdigit() for stem in text)
    is_question = "asking" in cues or "?" in question
    if has_figures and (query.hinted or not is_question):
        return None
    tries_a_figure = query.has_figures and cues & {"asking", "pointing"} and "own_money" not in cues
    if tries_a_figure and not query.aspects and len(guides) == 1 and guides[0].is_product:
        query = replace(query, aspects=("tenure" if query.has_term else "amount",), hinted=True)
    unknown = query.unknown - cued
    strange = unknown.difference(*(vocabulary_of(guide.id) for guide in guides))
    if strange and (query.hinted or not query.aspects):
        return None
    if "more" in cues and not query.aspects:
        every = dict.fromkeys(fact.aspects[0] for fact in guides[0].facts) if guides else {}
        query = replace(query, aspects=tuple(every))
    elif "applying" in cues and is_question and not query.aspects:
        query = replace(query, aspects=("step",))
    elif not (query.aspects or cues >= {"pointing", "asking"}):
        return None
    return FollowUp(
        replace(query, guides=guides, unknown=unknown - strange),
        [word for word in words(question) if strange.intersection(stems(word))],
        may_be_own_money="own_money" in cues or has_figures or bool(unknown),
        is_question=is_question,
    )


def same_detail(question: str, subject: Subject) -> FollowUp | None:
    """Only another guide is named, so the last question is asked of that one."""
    query, text = read_query(question), stems(question)
    cues, cued = _cues_in(text)
    if query.aspects or query.uncovered or not ("linking" in cues or question.endswith("?")):
        return None
    rest = [word for word in words(question) if not cued.issuperset(stems(word))]
    if query.guides:
        is_bare = all(stem in cued or stem in _names(query.guides) for stem in text)
        guides = query.guides if is_bare else ()
    else:
        guides = _loans_called(rest) if {g.type for g in subject.held()} == {"loan"} else ()
    if not guides or cues & {"asking", "own_money", "elsewhere", "denying", "applying", "more"}:
        return None
    aspects = tuple(each for each in subject.aspects if any(g.facts_on(each) for g in guides))
    asked = replace(query, guides=guides, aspects=aspects, unknown=frozenset())
    return FollowUp(asked, [], may_be_own_money=False)


def _without_denials(question: str) -> str:
    """A lone clause stays, since "is it not taxed?" withdraws nothing."""
    clauses = _CLAUSE_END.split(question)
    kept = ",".join(each for each in clauses if "denying" not in _cues_in(stems(each))[0])
    return kept if kept != question and read_query(kept).aspects else question


def _changes_subject(query: Query, cues: Collection[str], guides: tuple[Guide, ...]) -> bool:
    """As "which loans are there?" does, and "a loan against it" does not."""
    kinds = {guide.type for guide in guides}
    if kinds == {"support"}:
        return bool(query.kinds) or not _OF_A_TROUBLE.issuperset(query.aspects)
    if "elsewhere" in cues:
        return True
    if "pointing" in cues:
        return False
    if "loan" in query.kinds and "loan" not in kinds:
        return True
    return bool(query.kinds) and query.wants_overview


def _loans_called(said: list[str]) -> tuple[Guide, ...]:
    """After one loan, "and gold?" means a gold loan."""
    if len(said) != 1:
        return ()
    return tuple(guide for loan in _LOAN_WORDS for guide in find_guides(f"{said[0]} {loan}"))[:1]


def _names(guides: tuple[Guide, ...]) -> set[str]:
    spellings = (guide.name.values() for guide in guides)
    aliases = (each for guide in guides for each in guide.aliases.values())
    return {stem for group in (*spellings, *aliases) for name in group for stem in stems(name)}


def _cues_in(text: Stems) -> tuple[set[str], set[str]]:
    """The kinds of cue that are present, and their stems."""
    found = list(_cues().longest(text))
    return {each.key for each in found}, {text[at] for each in found for at in each.places}


@cache
def _cues() -> PhraseMatcher[str]:
    return matcher(listed(*_CUES))
