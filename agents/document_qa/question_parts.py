"""Reads a Tamil or Hindi question into its subjects, aspects, names and kinds of spending."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from itertools import groupby
from typing import NamedTuple

import regex

from agents.catalogue.needs.mentions import Said
from agents.catalogue.needs.sentence import Word
from agents.catalogue.needs.spelling import stems
from agents.catalogue.needs.vocabulary import Kind, need_words
from agents.catalogue.spending import categories, merchants
from agents.document_qa.document_names import DocumentNames
from agents.document_qa.question_lexicon import question_lexicon
from services.text.phrases import PhraseMatcher, parse_term
from services.text.words import ascii_digits

_MARKET = "IN"
_TAMIL_ENDING_ON_LATIN = regex.compile(r"(?<=[A-Za-z0-9])(?=\p{Script=Tamil})")
_FIGURE = regex.compile(
    r"(?P<rate>\d[\d.]*) ?(?:%|प्रतिशत|சதவீத\w*)"
    r"|(?:₹|\b(?:rs|inr|रु|ரூ)\.?) ?(?P<rupees>\d(?:[\d,]*\d)?)"
    r"|(?P<rupees>\d[\d,]*) ?(?:रुप|ரூபா|rupay|rupee)\w*",
    regex.IGNORECASE,
)
_BUYING = ("shopping", "online")
"""Beside a merchant's name, these categories add nothing."""
_CREDIT_OR_DEBIT = frozenset({"credit", "debit", "क्रेडिट", "डेबिट", "கிரெடிட்", "டெபிட்"})


class _Role(IntEnum):
    """When two terms have as many words, the earlier role is meant."""

    OWN_SUBJECT = auto()
    MERCHANT = auto()
    ASPECT = auto()
    TOPIC = auto()
    CATEGORY = auto()
    FILLER = auto()


class _Term(NamedTuple):
    role: _Role
    id: str
    at: frozenset[int]


_ROLES = {Kind.MERCHANT: _Role.MERCHANT, Kind.TOPIC: _Role.TOPIC, Kind.CATEGORY: _Role.CATEGORY}


@dataclass(frozen=True)
class QuestionParts:
    subjects: set[str]
    aspects: set[str]
    categories: list[str]
    names: list[str]
    """Of merchants, and of whatever else is not called a card."""
    cards: list[str]
    figures: list[str]
    unread: list[str]


def read_question(question: str, document_words: Collection[str]) -> QuestionParts:
    text = _TAMIL_ENDING_ON_LATIN.sub(" ", ascii_digits(question))
    figures = [
        f"{found['rate']}%" if found["rate"] else f"₹{found['rupees']}"
        for found in _FIGURE.finditer(text)
    ]
    text = _FIGURE.sub(" ", text)
    said = Said(text, _MARKET)
    terms = _meant(said)
    named = _names(text, said.words, terms, DocumentNames(document_words))
    implied = {
        category
        for term in terms
        if term.role is _Role.MERCHANT
        for category in (*_BUYING, *categories()[merchants()[term.id].category].lineage())
    }
    terms = [term for term in terms if named.keys().isdisjoint(term.at)]
    read = set(named).union(*(term.at for term in terms))
    runs = list(_runs(named))

    def ids(*roles: _Role) -> list[str]:
        return list(dict.fromkeys(term.id for term in terms if term.role in roles))

    return QuestionParts(
        subjects=set(ids(_Role.OWN_SUBJECT, _Role.TOPIC)),
        aspects=set(ids(_Role.ASPECT)),
        categories=[key for key in ids(_Role.CATEGORY) if key not in implied],
        names=[name for name, last in runs if not _card_follows(said.words, last)],
        cards=[name for name, last in runs if _card_follows(said.words, last)],
        figures=figures,
        unread=[word.typed for at, word in enumerate(said.words) if at not in read],
    )


@cache
def _own_terms() -> PhraseMatcher[tuple[_Role, str]]:
    lexicon = question_lexicon()
    listed = {
        **{(_Role.OWN_SUBJECT, key): each.terms for key, each in lexicon.subjects.items()},
        **{(_Role.ASPECT, key): each.terms for key, each in lexicon.aspects.items()},
        (_Role.FILLER, ""): tuple(term.replace("_", " ") for term in lexicon.filler.split()),
    }
    entries = ((key, parse_term(term)) for key, terms in listed.items() for term in terms)
    return PhraseMatcher(entries, plurals=True)


def _candidates(said: Said) -> Iterator[_Term]:
    forms = [(word.typed, *word.forms, *stems(word.typed)) for word in said.words]
    for (role, key), (firsts, *others) in _own_terms().find(forms):
        for span in firsts:
            yield _Term(role, key, frozenset(span).union(*(spans[0] for spans in others)))
    for mention in said.mentions:
        is_subject = mention.kind is not Kind.TOPIC or mention.id in question_lexicon().subjects
        if mention.kind in _ROLES and is_subject:
            yield _Term(_ROLES[mention.kind], mention.id, mention.at)


def _meant(said: Said) -> list[_Term]:
    """The terms that keep their words, in the order said. Longer ones choose first."""
    taken: set[int] = set()
    meant = []
    for term in sorted(_candidates(said), key=lambda each: (-len(each.at), each.role)):
        if taken.isdisjoint(term.at):
            taken |= term.at
            meant.append(term)
    return sorted(meant, key=lambda term: min(term.at))


def _names(
    text: str, said: list[Word], terms: list[_Term], in_document: DocumentNames
) -> dict[int, str]:
    """The name at each position. A merchant's later words hold an empty one."""
    owners = {at: term for term in terms for at in term.at}
    named: dict[int, str] = {}
    for at, word in enumerate(said):
        term = owners.get(at)
        in_a_name = at - 1 in named or _card_follows(said, at)
        if term is None:
            listed = in_document.find(word.typed, surely_a_name=in_a_name)
            if name := listed or _typed_name(text, said, at):
                named[at] = name
        elif term.role is _Role.MERCHANT:
            named[at] = merchants()[term.id].name if at == min(term.at) else ""
        elif term.role in (_Role.TOPIC, _Role.CATEGORY) and len(term.at) == 1:
            # The Gold of "Regalia Gold" or of "Gold card" is no jewellery.
            doubtful = word.mended or (in_a_name and term.role is _Role.CATEGORY)
            if doubtful and (name := in_document.find(word.typed, surely_a_name=False)):
                named[at] = name
    return named


def _typed_name(text: str, said: list[Word], at: int) -> str | None:
    """A Latin word that nothing lists is a name if it has a capital or stands where names do."""
    written = text[said[at].start : said[at].end]
    if not (written.isascii() and written.isalpha()):
        return None
    following = said[at + 1].typed if at + 1 < len(said) else ""
    placed = following in need_words()["cues"]["after_merchant"] or _card_follows(said, at)
    if text.isascii():
        return written if written[0].isupper() and (at > 0 or placed) else None
    return written if written[0].isupper() or placed else None


def _runs(named: dict[int, str]) -> Iterator[tuple[str, int]]:
    """Adjacent words as one name, with the position of the last."""
    for _offset, run in groupby(enumerate(named), key=lambda each: each[1] - each[0]):
        positions = [at for _index, at in run]
        yield " ".join(filter(None, map(named.get, positions))), positions[-1]


def _card_follows(said: list[Word], at: int) -> bool:
    rest = (word for word in said[at + 1 :] if word.typed not in _CREDIT_OR_DEBIT)
    return (following := next(rest, None)) is not None and "card" in following.forms
