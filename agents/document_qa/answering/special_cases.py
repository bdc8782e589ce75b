"""Whether a line is about less than was asked: the interest on loans, or a fee's upper bound."""

import re

from agents.document_qa.answering.glossary import narrow_ideas
from agents.document_qa.answering.mentions import as_words, mentions
from agents.document_qa.answering.question import Question
from agents.document_qa.answering.wanted import Wanted
from vectorstore.statements import without_marker

_GAINS = {"earn", "points", "cashback"}
_BESIDE_PURCHASES = {"cash", "balance_transfer", "emi"}
_MISTAKEN_FOR_EARNINGS = {"fee", "insurance", "discount", "interest", "credit_limit", "waiver"}
_SOME_SPENDING = {"dining", "groceries", "movies", "trip", "railway", "higher_rate"}
_BOUNDS = {"minimum", "cap", "greatest", "minimum_due"}

_ALL_SPENDING = re.compile(r"(?i)\b(?:retail|purchases,|purchases (?:and|&))")
_OF_TAX = re.compile(r"(?i)(?:\d+% )?(?:GST|goods and service)")
_BOUND = re.compile(r"(?i)(?:the )?(?:minimum|maximum)\b")
_HEDGED = re.compile(r"(?i)\b(?:(?:can|may) (?:change|vary|increase)|(?:shall|will) not)\b")
_FOOTNOTE_OR_WHAT_IF = re.compile(
    r"(?i)^[*#^$†]|^\W*(?:if(?! you )|in case|in the event|where|when)\b|\bfor (?:the )?first \d"
)


def special_cases(mentioned: set[str], question: Question, text: str) -> frozenset[str]:
    """Those that are mentioned and were not asked about. `text` is the whole line."""
    asked = question.idea_ids
    narrow = mentioned & narrow_ideas()
    cases = narrow - asked - _taken_for_granted(mentioned, question, text)
    # In a list that has the case asked about, the others are only its neighbours.
    sought = mentioned & asked - _GAINS if "earn" in asked else narrow & asked
    if "exclusion" in mentioned & asked or (
        len(narrow) > 2 and (sought or "exclusion" in mentioned)
    ):
        cases = cases & {"earn"} | _beside_the_name(text, question)
    elif question.wanted is Wanted.EARNING and "fee" in mentioned - asked:
        cases.add("fee")
    if question.wanted is Wanted.EARNING and question.is_bare and " | " not in text:
        cases |= set() if "other_spends" in mentioned else mentioned & _SOME_SPENDING - asked
    if "tax" not in asked and _OF_TAX.match(text):
        cases.add("tax")
    return frozenset(cases)


def is_conditional(text: str, question: Question) -> bool:
    """Whether it is a footnote, a bound or a what-if, where a plain statement was asked for."""
    if _BOUND.match(without_marker(text)):
        return not question.idea_ids & _BOUNDS
    if question.wanted.is_figure and "earn" not in question.idea_ids and _HEDGED.search(text):
        return True
    plain = question.wanted.is_figure or question.is_bare
    return plain and bool(_FOOTNOTE_OR_WHAT_IF.search(text))


def _beside_the_name(text: str, question: Question) -> set[str]:
    """In a list, "gift cards on Myntra" is not all of Myntra."""
    entries = (mentions(entry) for entry in re.split(r"[,;:|]| [-–] ", text))
    named = (entry for entry in entries if entry & as_words(question.names))
    return min(((e & narrow_ideas()) - question.idea_ids for e in named), key=len, default=set())


def _taken_for_granted(mentioned: set[str], question: Question, text: str) -> set[str]:
    asked = question.idea_ids
    granted = {
        # What earns nothing is easily taken for what is charged or covered, and for little else.
        "earn": not asked & _MISTAKEN_FOR_EARNINGS,
        "interest": "fee" in asked & mentioned,
        "abroad": "domestic" in mentioned,
        "government": "tax" in asked,
        "redeem": question.wanted is Wanted.WORTH,
        "fuel": "waiver" in asked and "surcharge" in question.text.lower(),
    } | dict.fromkeys(_BESIDE_PURCHASES, bool(_ALL_SPENDING.search(text)))
    return {case for case, holds in granted.items() if holds}
