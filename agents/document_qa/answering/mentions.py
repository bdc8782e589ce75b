"""What a text mentions and what a question needs, in one form: ideas, and the stems of words."""

import re
from collections.abc import Iterable

from agents.document_qa.answering.glossary import ideas_written
from agents.document_qa.answering.question import Question
from services.text.words import words
from vectorstore.keywords import stems_of

ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_ON_ANYTHING = re.compile(r"(?i)\b(?:every|per) (?:₹|Rs\.?|INR) ?\d+\W*(?:spen[td]s?)?\W*$")
_PLURAL_INITIALS = re.compile(r"(?<=[A-Z]{2})s\b")


def mentions(text: str) -> set[str]:
    """A web address mentions nothing, whatever words it is made of."""
    text = ADDRESS.sub("", text)
    ideas = ideas_written(text) | ({"other_spends"} if _ON_ANYTHING.search(text) else set())
    return ideas | as_words(stems_of(words(_PLURAL_INITIALS.sub("", text))))


def needs(question: Question) -> set[str]:
    return question.essential_ids | as_words(question.words)


def as_words(stems: Iterable[str]) -> set[str]:
    """Quoted, to keep them apart from the ids of ideas."""
    return {f'"{stem}"' for stem in stems}
