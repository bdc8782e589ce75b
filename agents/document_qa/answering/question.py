"""An English question, read as what a line must hold to answer it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agents.catalogue.spending import merchants
from agents.document_qa.answering.glossary import Idea, glossary_words, ideas_asked, light_words
from agents.document_qa.answering.wanted import Wanted, wanted_by
from agents.document_qa.card_names import bank_pattern, cards_named
from services.text.words import words
from vectorstore.keywords import stems_of

_SHORTEST_MENDED = 7
_NAME = re.compile(r"(?<=[\w,] )(?:[A-Z][A-Za-z]{2,}|\d+X\b)")
_GIFT = re.compile(r"welcome|joining|sign(?:ing)? up|milestone|bonus|rede(?:em|mption)")
"""Such points come as a number, not at a rate."""
_MOST_EXACT_FIRST = (Wanted.EMAIL, Wanted.PHONE, Wanted.WORTH, Wanted.RATE, Wanted.TIME)


@dataclass(frozen=True)
class Question:
    text: str
    in_banks_words: str
    """The models do not know that petrol is fuel, or that a bounced cheque is a returned one."""
    wanted: Wanted
    ideas: tuple[Idea, ...]
    words: frozenset[str]
    """The stems of its other words that matter."""
    names: frozenset[str]
    """Those for which no other word will do: a shop, a place, or what qualifies an idea."""
    card_words: frozenset[str]
    """The stems of a lone card's name, which may be a shop's name too."""
    figures: frozenset[str]
    cards: tuple[str, ...]
    """Those that it names, of a document that covers many."""

    @property
    def idea_ids(self) -> set[str]:
        return {key for idea in self.ideas for key in (idea.id, *idea.implies)}

    @property
    def essential_ids(self) -> set[str]:
        """Of the ideas that a line cannot answer without."""
        return {idea.id for idea in self.ideas if not idea.soft}

    def names_one_of(self, cards: Sequence[str]) -> bool:
        return not set(self.cards).isdisjoint(cards)

    @property
    def is_about_its_figure(self) -> bool:
        """As "Does a ₹80 purchase earn?" is, which no line can settle without the amount."""
        others = self.essential_ids - {"earn"} or self.words
        return bool(self.figures) and not others and self.wanted is not Wanted.EARNING

    @property
    def is_bare(self) -> bool:
        """Whether it names one subject and nothing about it: "Do I get lounge access?"."""
        return not self.words and len(self.essential_ids) == 1

    @property
    def is_empty(self) -> bool:
        return not (self.ideas or self.words or self.card_words or self.cards)

    @property
    def is_doubly_negative(self) -> bool:
        return bool(re.search(r"(?i)(?:not|n['’]t) (?:be )?(?:excluded|ineligible)", self.text))

    @property
    def asks_which_cards(self) -> bool:
        return bool(re.search(r"(?i)\b(?:which|what) (?:credit )?cards?\b", self.text))


def read_question(text: str, cards: Sequence[str], vocabulary: Collection[str]) -> Question:
    """`vocabulary` is every word of the document, against which slips are mended."""
    typed = words(re.sub(r"(?<=\d),(?=\d)", "", bank_pattern().sub(" ", text)))
    said = _joined([_mended(word, vocabulary) for word in typed], vocabulary)
    named = cards_named(text, cards) if len(cards) > 1 else ()
    in_names = {word for card in (named if len(cards) > 1 else cards) for word in words(card)}
    plain = ["" if named and word in in_names else word for word in said]
    found = list(ideas_asked(plain))
    ideas = tuple(dict.fromkeys(idea for idea, _places in found))
    used = {at for _idea, places in found for at in places}
    left = {word for at, word in enumerate(plain) if word and at not in used and not _light(word)}
    # "Duplicate statement" is no statement fee, and "identity theft" no theft.
    exact = {min(places) for idea, places in found if not idea.soft}
    names = _names(text, left) | {plain[at - 1] for at in exact if at} & _unlike_verbs(left)
    figures = {word for word in left - names if word[0].isdigit()}
    lone = {word for word in left & in_names if not _before_card(word, said, in_names)}
    return Question(
        text=text,
        in_banks_words=_reworded(said, found),
        wanted=_wanted(text, ideas),
        ideas=ideas,
        words=frozenset(stems_of(left - figures - in_names)),
        names=frozenset(stems_of(names - in_names)),
        card_words=frozenset(stems_of(lone)),
        figures=frozenset(figures),
        cards=named,
    )


def _light(word: str) -> bool:
    return word in light_words() or re.sub(r"(?:ing|ed|s)$", "", word) in light_words()


def _unlike_verbs(said: set[str]) -> set[str]:
    return {word for word in said if not word.endswith(("ed", "s")) and not word[0].isdigit()}


def _names(text: str, left: set[str]) -> set[str]:
    # Capitals mark names only where other words go without them.
    capitalised = _NAME.findall(text) if re.search(r"\b[a-z]", text) else []
    return left & ({name.lower() for name in capitalised} | _merchant_words())


@cache
def _merchant_words() -> frozenset[str]:
    names = (name for each in merchants().values() for name in (each.name, *each.names))
    return frozenset("".join(words(name)) for name in names)


def _mended(word: str, vocabulary: Collection[str]) -> str:
    if len(word) < _SHORTEST_MENDED or word in vocabulary or word in glossary_words():
        return word
    alike = [each for each in (*glossary_words(), *vocabulary) if each[0] == word[0]]
    near = process.extractOne(word, sorted(alike), scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else word


def _joined(said: list[str], vocabulary: Collection[str]) -> list[str]:
    """Makes "Tata Play" the document's "TataPlay"."""
    joined = said[:1]
    for before, word in pairwise(said):
        name = before not in glossary_words() or word not in glossary_words()
        apart = before in vocabulary and word in vocabulary
        if name and not apart and joined[-1] == before and before + word in vocabulary:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _before_card(word: str, said: list[str], in_names: set[str]) -> bool:
    following = (each for each in said[said.index(word) :] if each not in in_names)
    return next(following, "") in ("card", "credit", "debit")


def _reworded(said: list[str], found: list[tuple[Idea, frozenset[int]]]) -> str:
    reworded = list(said)
    for idea, places in found:
        if idea.is_exact:
            for at in places:
                reworded[at] = ""
            reworded[max(places)] = idea.written[0]
    return " ".join(filter(None, reworded)) + "?"


def _wanted(text: str, ideas: Sequence[Idea]) -> Wanted:
    said, by_form = text.lower(), wanted_by(text)
    by_ideas = {idea.wants for idea in ideas if idea.wants}
    if not any(idea.id == "earn" for idea in ideas) and Wanted.WORTH in by_ideas:
        by_ideas = by_ideas - {Wanted.WORTH} | {Wanted.AMOUNT}
    exact = next((wanted for wanted in _MOST_EXACT_FIRST if wanted in by_ideas), None)
    earning = any(idea.id == "earn" for idea in ideas) and not by_ideas
    if earning and by_form is Wanted.AMOUNT and not _GIFT.search(said):
        return Wanted.EARNING
    if by_form is Wanted.AMOUNT:
        return exact if exact in (Wanted.RATE, Wanted.WORTH) else by_form
    if by_form is Wanted.STEPS and exact in (Wanted.PHONE, Wanted.EMAIL):
        return exact
    if by_form:
        return by_form
    if by_ideas:
        return exact or Wanted.AMOUNT
    if earning and (" rate" in said or not re.match(r"wh|how|if\b", said) or "what is the" in said):
        return Wanted.EARNING
    return Wanted.AMOUNT if " rate" in said else Wanted.ANYTHING
