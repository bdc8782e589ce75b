"""Puts a Tamil or Hindi question into English, which is all that the search models read."""

from collections.abc import Collection
from dataclasses import dataclass

import regex

from agents.catalogue.spending import categories
from agents.document_qa.question_lexicon import UNNAMED, Subject, question_lexicon
from agents.document_qa.question_parts import QuestionParts, read_question
from services.language import Language
from services.text.words import words

_NOT_LATIN = regex.compile(r"[^\P{L}\p{Script=Latin}]")


@dataclass(frozen=True)
class Translation:
    text: str
    """One complete English question."""
    whole: bool
    """False when something that was asked is missing from `text`."""


def english_question(question: str, document_words: Collection[str]) -> Translation | None:
    """The question in English, or None if it is not understood.

    `document_words` are the document's capitalised words or names, as it writes them.
    """
    if _is_english(question):
        return Translation(question, whole=True)
    parts = read_question(question, document_words)
    lexicon = question_lexicon()
    named = (key for key, each in lexicon.subjects.items() if key in parts.subjects and each.name)
    main = next(named, UNNAMED)
    subject = lexicon.subjects[main]
    others, aspects = _beside(main, parts)
    spending = [_label(key) for key in parts.categories if key not in subject.includes]
    spending += [other.spent_on for other in others if other.spent_on]
    on = _on(parts, [] if subject.whatever_is_bought else spending)
    wording, worded = _wording(subject, aspects)
    if main == UNNAMED and not ("charge" in worded or (on and (aspects or not parts.unread))):
        return None

    dropped = [lexicon.aspects[key] for key in aspects - worded - subject.includes]
    lost = (
        parts.unread
        or (spending and subject.whatever_is_bought)
        or not all(other.spent_on for other in others)
        or any(not aspect.weak or (aspect.ask and not worded) for aspect in dropped)
    )
    return Translation(wording.format(subject=subject.name, on=on), whole=not lost)


def _is_english(question: str) -> bool:
    said = words(question)
    return (
        any(not word.isdigit() for word in said)
        and not _NOT_LATIN.search(question)
        and set(question_lexicon().markers.split()).isdisjoint(said)
    )


def _beside(main: str, parts: QuestionParts) -> tuple[list[Subject], set[str]]:
    """The other subjects, and the aspects, as they are meant beside the main subject."""
    subjects = question_lexicon().subjects
    subject = subjects[main]
    others, aspects = parts.subjects - {main} - subject.includes, parts.aspects
    if "offer" in others and "charge" in subject.includes:
        # Both languages call a fee's waiver its discount.
        others, aspects = others - {"offer"}, aspects | {"waiver"}
    earned_on = "whether" in subject.asks and (parts.categories or parts.names)
    if "excluded" in aspects and (earned_on or "charge" in subject.includes):
        # "Is there no cashback on fuel?" asks whether there is.
        aspects = aspects - {"excluded"} | {"whether"}
    if earned_on and parts.categories:
        # The fees of "cashback on school fees" are what is paid for.
        aspects = aspects - {"charge"}
    return [subjects[key] for key in sorted(others)], aspects


def _wording(subject: Subject, asked: set[str]) -> tuple[str, set[str]]:
    """The wording for the most telling aspect, and the aspects that it covers."""
    for key, aspect in question_lexicon().aspects.items():
        if key not in asked:
            continue
        if own := [each for each in subject.asks if {key} <= set(each.split()) <= asked]:
            fullest = max(own, key=len)
            return subject.asks[fullest], set(fullest.split())
        if aspect.ask and subject.name and key not in subject.includes:
            return aspect.ask, {key}
    return subject.ask, set()


def _on(parts: QuestionParts, spent_on: list[str]) -> str:
    """Such as " on groceries at Amazon with the Select card"."""
    spending = " and ".join(dict.fromkeys(spent_on))
    names = " and ".join(parts.names)
    cards = " and ".join(f"the {name} card" for name in parts.cards)
    said = [
        ("on", spending),
        ("at" if spending else "on", names),
        ("with" if spending or names else "on", cards),
        *(("at" if figure.endswith("%") else "for", figure) for figure in parts.figures),
    ]
    return "".join(f" {preposition} {what}" for preposition, what in said if what)


def _label(category_id: str) -> str:
    label = categories()[category_id].label.render(Language.ENGLISH)
    return label if label[:2].isupper() else label[0].lower() + label[1:]
