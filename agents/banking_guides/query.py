"""Reads which guides a question names, and what it asks of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

import regex
import Stemmer

from agents.banking_guides.guides import Fact, Guide, all_aspects, all_guides
from services.bundled import read_toml
from services.text.phrases import Found, PhraseMatcher
from services.text.words import words

Stems = tuple[str, ...]

_SCRIPT_CHANGE = regex.compile(r"(?<=[A-Za-z])(?=[\p{Tamil}\p{Devanagari}])")
_TAMIL_ENDING = regex.compile(
    r"(?<=..)(?:ம்|ங்கள|த்த|ு?க்கள|[ு்]?கள)?"
    r"(?:(?:ு?க்க|ிற்க)(?:ு|ான)|ின்|ில்|ால்|ும்|ை|ா|ு|்)?(?:[கசதப]்)?$"
)
_HINDI_PLURAL = regex.compile(r"(?<=..)(?:ों|ें|ओं|एं)$")
_FIGURE = regex.compile(r"(?!20[23]\d$)\d+k?")
"""Any but a calendar year."""

_UNCOVERED = "uncovered"


def stems(text: str) -> Stems:
    """The words, less their plural and case endings."""
    # A stemmer must not be shared between threads.
    stemmed = Stemmer.Stemmer("english", 0).stemWords(words(_SCRIPT_CHANGE.sub(" ", text)))
    return tuple(_HINDI_PLURAL.sub("", _TAMIL_ENDING.sub("", word, count=1)) for word in stemmed)


@dataclass(frozen=True)
class Query:
    guides: tuple[Guide, ...]
    aspects: tuple[str, ...]
    """Narrowest first."""
    hinted: bool
    """The aspects rest on loose words such as "how much"."""
    kinds: frozenset[str]
    """Which of "loan" and "investment" it speaks of."""
    uncovered: Stems
    """A subject that is known to have no guide, or an unheard-of kind of loan."""
    wants_overview: bool
    unknown: frozenset[str]
    """The stems that nothing above accounts for."""
    has_figures: bool = False
    """It gives a sum or a term of its own, to which no guide's fact is tailored."""
    has_term: bool = False
    wants_calculation: bool = False

    def facts_in(self, guide: Guide) -> list[Fact] | None:
        """The facts that answer: none for a general question, and None if the guide is silent."""
        strange = self.unknown - vocabulary_of(guide.id)
        aspects = self.aspects
        if guide.type == "investment" and "loan" in self.kinds and len(self.guides) == 1:
            aspects = ("borrowing",)
        if self.hinted:
            if strange and not self.wants_overview:
                return None
            aspects = tuple(filter(guide.facts_on, aspects)) or aspects
        if not aspects:
            return None if strange and not self.wants_overview else self._sharing_words(guide)
        if not guide.facts_on(aspects[0]):
            return None
        asked = (fact for aspect in aspects for fact in guide.facts_on(aspect))
        return list({id(fact): fact for fact in asked}.values())

    def _sharing_words(self, guide: Guide) -> list[Fact]:
        telling = self.unknown - _stems_in(guide.summary.values())
        return [fact for fact in guide.facts if telling & _stems_in(fact.text.values())]


def read_query(question: str) -> Query:
    text = stems(question)
    subjects = list(_subjects().longest(text))
    cues = list(_cues().longest(text))
    hints = list(_hints().longest(text))
    common = list(_common().longest(text))
    known = {place for found in chain(subjects, cues, hints, common) for place in found.places}
    unknown = {at for at, word in enumerate(text) if at not in known and not word[0].isdigit()}
    in_names = {place for found in subjects for place in found.places}

    def outside_names(matches: list[Found[str]]) -> set[str]:
        return {found.key for found in matches if not in_names.issuperset(found.places)}

    asked = outside_names(cues) or outside_names(hints)
    common_kinds = outside_names(common)
    figures = [at for at, word in enumerate(text) if at not in known and _FIGURE.fullmatch(word)]
    named = dict.fromkeys(found.key for found in subjects if found.key != _UNCOVERED)
    uncovered = [at for found in subjects if found.key == _UNCOVERED for at in found.places]
    if not named and not uncovered:
        # "A boat loan" names a kind. Hindi and Tamil put too much else before the noun to tell.
        before = (found.places[0] - 1 for found in common if text[found.places[0]] == "loan")
        uncovered = [at for at in before if at in unknown]
    guides = tuple(all_guides()[name] for name in named)
    of_an_emi = "emi" in named and any(guide.type == "loan" for guide in guides)
    implied = {"rate", "tenure"} if of_an_emi else set()
    has_term = any(_is_a_term(text, at) for at in figures)
    if has_term and any(guide.is_product for guide in guides):
        implied.add("tenure")
    if not outside_names(cues):
        asked = implied or asked
    return Query(
        guides=guides,
        aspects=tuple(aspect for aspect in all_aspects() if aspect in asked),
        hinted=bool(asked) and not (implied or outside_names(cues)),
        kinds=frozenset(common_kinds & {"loan", "investment"}),
        uncovered=tuple(text[at] for at in uncovered),
        wants_overview="overview" in common_kinds,
        unknown=frozenset(text[at] for at in unknown),
        has_figures=bool(figures),
        has_term=has_term,
        wants_calculation=of_an_emi
        or bool("emi" in named and figures)
        or "calculation" in common_kinds,
    )


def _is_a_term(text: Stems, at: int) -> bool:
    """As "for 1 year" is, and "5 years old" is not."""
    kinds = {found.places[0]: found.key for found in _spans().longest(text)}
    return kinds.get(at + 1) == "duration" and kinds.get(at + 2) != "of_age"


def find_guides(text: str) -> list[Guide]:
    """The guides that a text names by a whole-word alias, in any of the languages."""
    return list(read_query(text).guides)


def _stems_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(stems(" ".join(texts)))


@cache
def vocabulary_of(guide_id: str) -> frozenset[str]:
    guide = all_guides()[guide_id]
    parts = (guide.name, guide.summary, *(fact.text for fact in guide.facts))
    return _stems_in(text for part in parts for text in part.values())


def listed(*groups: str) -> Iterator[tuple[str, str]]:
    vocabulary = read_toml("banking/vocabulary.toml")
    return ((phrase, group) for group in groups for phrase in chain(*vocabulary[group].values()))


def matcher(meanings: Iterable[tuple[str, str]]) -> PhraseMatcher[str]:
    return PhraseMatcher((meaning, (stems(phrase),)) for phrase, meaning in meanings)


@cache
def _subjects() -> PhraseMatcher[str]:
    names = (
        (phrase, guide.id)
        for guide in all_guides().values()
        for phrase in chain(guide.name.values(), *guide.aliases.values())
    )
    return matcher(chain(names, listed(_UNCOVERED)))


@cache
def _cues() -> PhraseMatcher[str]:
    aspects = all_aspects().items()
    return matcher((cue, name) for name, aspect in aspects for cue in chain(*aspect.cues.values()))


@cache
def _hints() -> PhraseMatcher[str]:
    aspects = all_aspects().items()
    return matcher((cue, name) for name, aspect in aspects for cue in chain(*aspect.hints.values()))


@cache
def _common() -> PhraseMatcher[str]:
    return matcher(listed("loan", "investment", "overview", "calculation", "plain"))


@cache
def _spans() -> PhraseMatcher[str]:
    return matcher(listed("duration", "of_age"))
