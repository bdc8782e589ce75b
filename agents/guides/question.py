"""Puts a question into the English that the search models read."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import regex

from services.bundled import read_toml
from services.language import Language
from services.names import words
from services.topics import all_topics, topics_asked

_ENGLISH_SHARE = 0.9
# The reranker does not know that these everyday words mean what a bank's terms call otherwise.
_IN_A_BANKS_WORDS = {
    "forex": "foreign currency",
    "fx": "foreign currency",
    "petrol": "fuel",
    "diesel": "fuel",
}


def english_queries(question: str) -> list[str]:
    """What to search for, most exact first. Empty when the question is not understood."""
    lexicon, said = _lexicon(), words(question)
    latin = Language.ENGLISH.share_of(question) >= _ENGLISH_SHARE
    if latin and not _says(said, lexicon["markers"]):
        formal = regex.sub(r"\w+", lambda w: _IN_A_BANKS_WORDS.get(w[0].lower(), w[0]), question)
        return list(dict.fromkeys([question, formal]))

    topics = [all_topics()[topic_id] for topic_id in sorted(topics_asked(question))]
    subject = _first(said, lexicon["narrower"]) or " and ".join(
        lexicon["subjects"].get(topic.id, topic.labels[Language.ENGLISH].lower())
        for topic in topics
    )
    # A name typed in English amid Tamil or Hindi, such as a merchant's, is searched for as it is.
    names = [] if latin else [w for w in said if w.isascii() and w.isalpha() and w not in subject]
    subject = " ".join([*names, subject]).strip()
    if not subject:
        return [question] if latin else []
    aspect = _first(said, lexicon["aspects"])
    return [aspect.format(subject=subject), subject] if aspect else [subject]


@cache
def _lexicon() -> dict[str, Any]:
    return read_toml("guides/questions.toml")


def _first(said: list[str], meanings: Mapping[str, Iterable[str]]) -> str | None:
    return next((meaning for meaning, terms in meanings.items() if _says(said, terms)), None)


def _says(said: list[str], terms: Iterable[str]) -> bool:
    spaced = f" {' '.join(said)} "
    return any(
        f" {' '.join(words(term))}{'' if term[-1] == '*' else ' '}" in spaced for term in terms
    )
