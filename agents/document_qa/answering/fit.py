"""How well a line fits a question, by rule: what it lacks, and what else it is about."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from agents.document_qa.answering.glossary import all_ideas, ideas_written
from agents.document_qa.answering.line import Line
from agents.document_qa.answering.question import Question
from agents.document_qa.answering.wanted import Wanted, refuses
from agents.document_qa.card_names import cards_named, is_default
from services.text.words import words
from vectorstore.keywords import stems_of
from vectorstore.statements import HEADING_SEPARATOR

_OWN_NAME = re.compile(r"(?:[A-Z][\w+]* ){1,5}(?i:credit |debit )?(?:Card|card)\b")
_ALL_SPENDING = re.compile(r"(?i)\b(?:retail|purchases,|purchases (?:and|&))")
_BESIDE_PURCHASES = {"cash", "balance_transfer", "emi"}
_MISTAKEN_FOR_EARNINGS = {"fee", "insurance", "discount", "interest", "credit_limit", "waiver"}
_LONGEST_ENTRY = 300
"""A longer row is prose in a frame."""
_ECHO = 5
"""How distant a line counts as when the sentence before it answers alone."""
_AMOUNTS = (Wanted.AMOUNT, Wanted.EARNING)
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_SEVERAL = re.compile(r",| and | & ")
_CONDITIONAL = re.compile(
    r"(?i)^[*#^$†]|^\W*(?:if|in case|in the event|where|when)\b|\bfor (?:the )?first \d"
)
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
    """How many of them only its surroundings have."""
    helpful: int
    """How many of the question's optional ideas and figures it has."""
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
    conditional: bool
    """Whether its figure is for some event, or in a footnote."""
    cards: tuple[str, ...]
    """Those that it is limited to, in a document that covers many."""
    is_default: bool


def fit_of(line: Line, question: Question, around: str, title: str, cards: Sequence[str]) -> Fit:
    """`around` is the rest of the line's paragraph, and `title` the document's."""
    statement, text = line.statement, line.text
    heading = statement.heading.rpartition(HEADING_SEPARATOR)[2]
    body, lead_in, headed, wide = (
        _mentions(part if len(cards) > 1 else _OWN_NAME.sub("card", part))
        for part in (line.body, line.lead_in, heading, f"{statement.heading}. {around}")
    )
    own, everywhere = body | lead_in, _mentions(title) & set(all_ideas())
    needed = _needed(question)
    optional = {idea.id for idea in question.ideas if idea.soft} | _marked(question.card_words)
    # A title such as "Joining, annual and add-on fees" does not make each row about all three.
    above = [
        said - everywhere
        for said, part in ((lead_in, line.lead_in), (headed, heading))
        if not (said & needed and _SEVERAL.search(part))
    ]
    earns_nothing = "exclusion" in own and "earn" in question.idea_ids and needed != {"earn"}
    listed = bool(line.lead_in and body & needed - {"earn"}) or text.count(",") > 2
    limited_to = _EXCEPTION.sub("", text if line.rows else f"{heading}. {text}")
    absent = needed - own - headed - wide - everywhere
    plain = _marked(question.words - question.names)
    of_kind = _is_of_kind(text, question) or (earns_nothing and question.wanted in _AMOUNTS)
    special = _special(body, question, text)
    refers_back = line.lead_in.endswith(".") and not (line.rows or earns_nothing)
    adds_nothing = refers_back and needed <= lead_in and _is_of_kind(line.lead_in, question)
    adds_nothing &= not (needed & body and _is_of_kind(line.body, question))
    open_ended = question.wanted in (Wanted.ANYTHING, Wanted.STEPS)
    asks_if_earns = question.wanted in (Wanted.YES_OR_NO, Wanted.EARNING)
    tabled = bool(line.rows) and not open_ended and len(line.body) <= _LONGEST_ENTRY
    entry = tabled or (earns_nothing and asks_if_earns and listed)
    return Fit(
        missing=frozenset(absent - plain),
        unmatched=frozenset(absent & plain),
        distant=len(needed - own - absent)
        + len(needed - own - headed - absent)
        + _ECHO * adds_nothing,
        helpful=len(optional & own) + len(question.figures & set(words(text.replace(",", "")))),
        special=special,
        special_above=_special(set().union(*above), question, text),
        of_kind=of_kind,
        is_entry=of_kind and entry and bool(needed) and needed <= own and not special,
        conditional=question.wanted.is_figure and bool(_CONDITIONAL.search(statement.text)),
        cards=cards_named(limited_to, cards) if len(cards) > 1 else (),
        is_default=is_default(text),
    )


def needs_met(text: str, question: Question) -> set[str]:
    return _needed(question) & _mentions(text)


def _needed(question: Question) -> set[str]:
    return {idea.id for idea in question.ideas if not idea.soft} | _marked(question.words)


@cache
def _narrow() -> frozenset[str]:
    return frozenset(idea.id for idea in all_ideas().values() if idea.narrows)


def _mentions(text: str) -> set[str]:
    """Its ideas, and its words' stems."""
    text = _ADDRESS.sub("", text)
    singular = re.sub(r"(?<=[A-Z]{2})s\b", "", text)
    return ideas_written(text) | _marked(stems_of(words(singular)))


def _marked(stems: Iterable[str]) -> set[str]:
    """Apart from the ids of ideas."""
    return {f'"{stem}"' for stem in stems}


def _is_of_kind(text: str, question: Question) -> bool:
    text = _ADDRESS.sub("www.", text)
    if text.endswith(("www.", "www..")) and len(text.split()) < 6:
        return question.wanted is Wanted.STEPS
    if question.wanted is not Wanted.YES_OR_NO:
        return question.wanted.is_in(text)
    # "Is there a fee?" is not settled by "a fee may apply".
    kinds = {Wanted(idea.wants) for idea in question.ideas if idea.wants}
    return not kinds or refuses(text) or any(kind.is_in(text) for kind in kinds)


def _special(mentions: set[str], question: Question, text: str) -> frozenset[str]:
    asked, narrow = question.idea_ids, mentions & _narrow()
    unasked = narrow - asked
    if _ALL_SPENDING.search(text):
        unasked -= _BESIDE_PURCHASES
    # In a list that has the case asked about, the others are only its neighbours.
    listed = len(narrow) > 2 and (narrow & asked - {"earn"} or "exclusion" in mentions)
    if listed or "exclusion" in mentions & asked:
        unasked &= {"earn"}
    elif question.wanted is Wanted.EARNING and "fee" in mentions - asked:
        unasked.add("fee")
    if "fee" in asked & mentions:
        unasked.discard("interest")
    if "tax" in asked:
        unasked.discard("government")
    # What earns nothing is easily taken for what is charged or covered.
    if not asked & _MISTAKEN_FOR_EARNINGS:
        unasked.discard("earn")
    return frozenset(unasked)
