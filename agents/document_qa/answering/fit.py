"""How well a line fits a question, by rule: what it lacks, and what else it is about."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from agents.document_qa.answering.line import Line
from agents.document_qa.answering.mentions import ADDRESS, as_words, mentions, needs
from agents.document_qa.answering.question import Question
from agents.document_qa.answering.special_cases import is_conditional, special_cases
from agents.document_qa.answering.wanted import Wanted, refuses
from agents.document_qa.card_names import cards_named, is_default
from agents.document_qa.terms import Terms
from services.text.words import words

_LONGEST_ENTRY = 300
"""A longer row is prose in a frame."""
_WORDS_OF_A_LINK = 5

_OWN_NAME = re.compile(r"(?:[A-Z][\w+]* ){1,5}(?i:credit |debit )?(?:Card|card)\b")
_SEVERAL = re.compile(r",\s| and | & ")
_ASIDE = re.compile(r"(?i)[(\[] ?(?:except|excluding|other than)\b(?:[^()\[\]]|\([^()]*\))*[)\]]")
_EXCEPTION = re.compile(
    r"(?i)\((?:excluding|except|not applicable)[^)]*\)|\b(?:except|excluding) .*"
)


@dataclass(frozen=True)
class Fit:
    missing: frozenset[str]
    """The ideas and names of the question that neither the line nor its surroundings have."""
    unmatched: frozenset[str]
    """The same of its other words, which the line may well put another way."""
    distant: int
    """One for each that only its heading has, and two for each that is further off."""
    helpful: int
    """How many of the question's optional ideas it has."""
    figures: int
    """How many of the question's figures it has."""
    special: frozenset[str]
    """The special cases that it is about and the question is not."""
    special_above: frozenset[str]
    """The same, of its heading and lead-in."""
    of_kind: bool
    """Whether it holds the kind of thing that was asked for."""
    is_entry: bool
    """Whether it is the very row of a table, or entry in a list of exclusions, that was asked for.

    A bank states a figure most plainly there, and the models, which learnt from prose, miss it.
    """
    is_echo: bool
    """Whether it only refers back to a sentence that answers by itself."""
    conditional: bool
    cards: tuple[str, ...]
    """Those that it is limited to, in a document that covers many."""
    excepted: tuple[str, ...]
    is_default: bool
    """Whether it is for "all other cards"."""


@dataclass(frozen=True)
class _Mentioned:
    """What is mentioned where, from the line outwards."""

    body: set[str]
    lead_in: set[str]
    heading: set[str]
    around: set[str]
    title: set[str]

    @property
    def own(self) -> set[str]:
        return self.body | self.lead_in


def fit_of(line: Line, question: Question, terms: Terms) -> Fit:
    text, found, needed = line.text, _mentioned(line, question, terms), needs(question)
    # A figure is a fee only where the line or its heading calls it one.
    absent = needed - found.own - found.heading - ((found.around | found.title) - {"fee"})
    elsewhere = needed - found.own - absent
    plain = as_words(question.words - question.names)
    optional = {idea.id for idea in question.ideas if idea.soft} | as_words(question.card_words)
    excluded = "exclusion" in found.own and "earn" in question.idea_ids and needed != {"earn"}
    # "None" is an amount too.
    of_kind = _is_of_kind(text, question) or (
        excluded and question.wanted in (Wanted.AMOUNT, Wanted.EARNING)
    )
    special = special_cases(found.body, question, text) - (found.title - {"earn"})
    whole = of_kind and bool(needed) and needed <= found.own and not special
    cards, excepted = _cards(line, terms)
    return Fit(
        missing=frozenset(absent - plain),
        unmatched=frozenset(absent & plain),
        distant=len(elsewhere) + len(elsewhere - found.heading),
        helpful=len(optional & found.own),
        figures=len(question.figures & set(words(text.replace(",", "")))),
        special=special,
        special_above=special_cases(_above(line, found, needed), question, text),
        of_kind=of_kind,
        is_entry=whole and _is_entry(line, found, question, excluded=excluded),
        is_echo=not excluded and _is_echo(line, found, question),
        conditional=is_conditional(line.statement.text, question),
        cards=cards,
        excepted=excepted,
        is_default=is_default(text),
    )


def _mentioned(line: Line, question: Question, terms: Terms) -> _Mentioned:
    def of(text: str) -> set[str]:
        # "The Swiggy Credit Card earns 1% elsewhere" is not about Swiggy.
        return mentions(text if len(terms.cards) > 1 else _OWN_NAME.sub("card", text))

    statement, body, lead_in = line.statement, line.body, line.lead_in
    if "earn" in question.idea_ids and "exclusion" not in question.idea_ids:
        # "2 points on all spends (except fuel)" does not give the rate on fuel.
        body, lead_in = _ASIDE.sub("", body), _ASIDE.sub("", lead_in)
    around = ". ".join([statement.heading, *terms.earlier(statement)])
    title = terms.title_ideas
    return _Mentioned(of(body), of(lead_in), of(statement.nearest_heading), of(around), title)


def _above(line: Line, found: _Mentioned, needed: set[str]) -> set[str]:
    """A title such as "Joining, annual and add-on fees" does not make each row about all three."""
    titles = ((found.lead_in, line.lead_in), (found.heading, line.statement.nearest_heading))
    single = (said for said, text in titles if not (said & needed and _SEVERAL.search(text)))
    return set().union(*single) - found.title


def _is_of_kind(text: str, question: Question) -> bool:
    if ADDRESS.search(text) and len(text.split()) <= _WORDS_OF_A_LINK:
        return question.wanted is Wanted.STEPS
    text = ADDRESS.sub("www.", text)
    if question.wanted is not Wanted.YES_OR_NO:
        return question.wanted.is_in(text)
    # "Is there a fee?" is not settled by "a fee may apply".
    kinds = {idea.wants for idea in question.ideas if idea.wants}
    return not kinds or refuses(text) or any(kind.is_in(text) for kind in kinds)


def _is_entry(line: Line, found: _Mentioned, question: Question, *, excluded: bool) -> bool:
    if excluded and question.wanted in (Wanted.YES_OR_NO, Wanted.EARNING):
        item = bool(line.lead_in and found.body & needs(question) - {"earn"})
        if item or line.text.count(",") > 2:
            return True
    open_ended = question.wanted in (Wanted.ANYTHING, Wanted.STEPS)
    return bool(line.rows) and not open_ended and len(line.body) <= _LONGEST_ENTRY


def _is_echo(line: Line, found: _Mentioned, question: Question) -> bool:
    needed = needs(question)
    if line.rows or not line.lead_in.endswith(".") or not needed <= found.lead_in:
        return False
    adds = bool(needed & found.body) and _is_of_kind(line.body, question)
    return _is_of_kind(line.lead_in, question) and not adds


def _cards(line: Line, terms: Terms) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that it names, and those that it names only to leave out."""
    if len(terms.cards) <= 1:
        return (), ()
    cells = [part for row in line.rows for pair in row.labelled for part in pair]
    parts = [line.lead_in, *(cells or [line.statement.nearest_heading, line.body])]

    def named_in(texts: Iterable[str]) -> tuple[str, ...]:
        each = (cards_named(text, terms.cards) for text in texts if text)
        # The bank's own name fits every card, and so names none.
        some = (cards for cards in each if len(cards) < len(terms.cards))
        return tuple(dict.fromkeys(card for cards in some for card in cards))

    excepted = (found for part in parts for found in _EXCEPTION.findall(part))
    return named_in(_EXCEPTION.sub("", part) for part in parts), named_in(excepted)
