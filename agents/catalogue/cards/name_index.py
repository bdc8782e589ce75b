"""Every card's names, cut into words, and what each typed word could stand for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.name_sounds import (
    consonants,
    is_slip,
    sound,
    spelling,
    without_case_ending,
)
from agents.catalogue.directories import known_issuers
from agents.catalogue.vocabulary import CardType, Tier
from services.bundled import read_toml
from services.runtime.lazy import once
from services.text.words import words

TIERS = frozenset(tier.casefold() for tier in Tier)
_BANK_WORDS = frozenset({"bank", "card", "cards", "வங்கி", "பேங்க்", "बैंक"})
_LONGEST_SPAN = 6
_LONGEST_WORD = 40
_INNER_CAPITAL = regex.compile(r"(?<=\p{Ll}{2})(?=\p{Lu})")


class Term(NamedTuple):
    kind: Literal["words", "issuer", "type", "noise"]
    value: tuple[str, ...]


class Guess(NamedTuple):
    """The typed words from `start` up to `end` may be this term."""

    start: int
    end: int
    term: Term
    slips: int


@dataclass(frozen=True)
class Name:
    """One of a card's names, without its bank and words such as "card"."""

    card: Card
    words: tuple[str, ...]
    needed: tuple[str, ...]
    """The words without which the name is not whole."""
    needs_type: bool
    """Whether it could be a debit or a credit card, as HDFC Platinum or Kotak 811 could."""

    @once
    def spare_words(self) -> frozenset[str]:
        """Legend Signature is the Legend card with its tier, but Regalia Gold is not Regalia."""
        in_full = frozenset(words(self.card.name))
        named = TIERS & in_full
        has_a_tier = named - {"gold"} or (named and self.card.tier)
        tiers = frozenset() if has_a_tier else TIERS - {"gold"}
        return in_full | tiers | issuer_words(self.card.issuer)

    @once
    def accounts_for(self) -> frozenset[str]:
        return self.spare_words.union(self.words, (self.card.issuer, self.card.card_type))


@cache
def word_list(kind: str) -> frozenset[str]:
    return frozenset(words(read_toml("card_name_words.toml")["words"][kind]))


def typed_words(text: str) -> list[str]:
    return words(text.replace("+", " plus "))


class NameIndex:
    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = list(cards)
        # Among equal matches, a person's own card comes first, then that with the better sources.
        by_grade = sorted(self.cards, key=lambda card: (not card.from_document, card.grade))
        self.names = [name for card in by_grade for name in _names_of(card)]
        terms: dict[str, set[Term]] = defaultdict(set)
        for key, term in self._entries():
            terms[key].add(term)
        lists = read_toml("card_name_words.toml")
        for word, others in lists["same"].items():
            for other in words(others):
                terms[other] |= terms[word]
        self._terms = dict(terms)
        self._keys = sorted(terms)
        self._latin = [key for key in self._keys if key.isascii()]
        self._spellings = [spelling(key) for key in self._latin]
        self._sounds: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for key in filter(str.isalpha, filter(str.isascii, terms)):
            is_small = len(key) <= 3 and all(term.kind == "noise" for term in terms[key])
            if not (is_small or key in word_list("everyday_banks")):
                self._sounds[consonants(sound(key))].append((key, sound(key)))
        self._letters: dict[str, str] = defaultdict(str)
        for letter, spelt in lists["letters"].items():
            for each in words(spelt):
                self._letters[each] += letter
        self._spelt_out = regex.compile(r"(\L<letters>){1,6}", letters=list(self._letters))

    def _entries(self) -> Iterator[tuple[str, Term]]:
        yield from ((word, Term("noise", (word,))) for word in word_list("noise"))
        yield from ((kind.value, Term("type", (kind.value,))) for kind in CardType)
        for word in TIERS | word_list("optional") | word_list("other_cards"):
            yield word, Term("words", (word,))
        for issuer in {*read_toml("issuers.toml"), *(card.issuer for card in self.cards)}:
            yield from ((key, Term("issuer", (issuer,))) for key in _issuer_keys(issuer))
        for card in self.cards:
            yield from ((word, Term("words", (word,))) for word in issuer_words(card.issuer))
        for name in self.names:
            for start, end in spans(len(name.words), 3):
                yield "".join(name.words[start:end]), Term("words", name.words[start:end])

    def split(self, typed: Sequence[str]) -> list[str]:
        """Parts words that were run together, as in "hdfcregalia"."""
        return [part for word in typed for part in self._parts(word) or [word]]

    def _parts(self, word: str, depth: int = 3) -> list[str] | None:
        if len(word) > _LONGEST_WORD:
            return None
        if word in self._terms or (len(word) > 4 and self._like(word)):
            return [word]
        for cut in range(len(word) - 1, 1, -1) if depth else ():
            if word[:cut] in self._terms and (rest := self._parts(word[cut:], depth - 1)):
                return [word[:cut], *rest] if len(rest[0]) > 2 else None
        return None

    def guesses(self, typed: Sequence[str], *, prefixes: bool = False) -> list[Guess]:
        found = []
        for start, end in spans(len(typed), _LONGEST_SPAN):
            part = typed[start:end]
            text = "".join(part)
            keys = {text: 0} if text in self._terms else {}
            if self._may_be_misspelt(part):
                keys = (self._like(text) if len(part) == 1 else self._like_joined(part)) | keys
            if prefixes and (end == len(typed) or (len(text) > 2 and not keys)):
                keys = dict.fromkeys(self._beginning_with(text), 1) | keys
            found += [Guess(start, end, t, n) for key, n in keys.items() for t in self._terms[key]]
        return found

    def _may_be_misspelt(self, part: Sequence[str]) -> bool:
        text = "".join(part)
        if len(part) > 3 or len(text) > _LONGEST_WORD or text in word_list("joining"):
            return False
        if len(part) > 1 and text.isascii():
            return min(map(len, part)) > 2
        if len(part) > 1 and not word_list("noise").isdisjoint(part):
            return False
        # "ICICI Sapphire" is a slip for Sapphiro, but "infinite" is none for Infinity.
        return all(
            term.kind == "words" and text.isascii() and text not in TIERS | word_list("other_cards")
            for term in self._terms.get(text, ())
        )

    def _like_joined(self, part: Sequence[str]) -> dict[str, int]:
        """A slip must not swallow a word: "Regalia One" is not Regalia."""
        alike = {key: slips for key, slips in self._like("".join(part)).items() if slips < 2}
        for rest in ("".join(part[1:]), "".join(part[:-1])) if alike else ():
            for key in (rest, *self._like(rest)):
                alike.pop(key, None)
        return alike

    def _like(self, text: str) -> dict[str, int]:
        if text.isascii():
            near = process.extract(
                spelling(text), self._spellings, scorer=OSA.distance, score_cutoff=2, limit=12
            )
            gaps = {self._latin[index]: int(gap) for _, gap, index in near}
            return {
                key: min(OSA.distance(text, key), max(gap, 1))
                for key, gap in gaps.items()
                if is_slip(text, key)
            }
        forms = [text, *without_case_ending(text)]
        if listed := [key for form in forms for key in self._written(form) if key in self._terms]:
            return dict.fromkeys(listed, 0)
        return next(filter(None, map(self._sounding_like, forms)), {})

    def _written(self, text: str) -> list[str]:
        """The text, and the abbreviations that it may spell out."""
        letters = self._spelt_out.fullmatch(text)
        options = [self._letters[each] for each in letters.captures(1)] if letters else [[text]]
        return [text, *map("".join, product(*options))]

    def _sounding_like(self, text: str) -> dict[str, int]:
        heard = sound(text)
        bones = consonants(heard)
        # The fewer the consonants, the more the vowels must agree.
        allowed = (0, 0, 2, 3)[len(bones)] if len(bones) < 4 else len(heard)
        gaps = {
            key: OSA.distance(heard, spoken)
            for key, spoken in self._sounds.get(bones, ())
            if heard.startswith(bones[:1]) == spoken.startswith(bones[:1])
        }
        close = min(*gaps.values(), len(heard) // 3, allowed)
        return {key: 1 + (gap > close) for key, gap in gaps.items() if gap <= allowed}

    def _beginning_with(self, text: str) -> list[str]:
        keys = self._keys[bisect_left(self._keys, text) : bisect_left(self._keys, text + "\uffff")]
        if text.isascii() or not (bones := consonants(sound(text))):
            return keys
        alike = (pairs for each, pairs in self._sounds.items() if each.startswith(bones))
        return keys if keys and text[2:] else keys + [key for pairs in alike for key, _ in pairs]


@cache
def name_index() -> NameIndex:
    return NameIndex(all_cards().values())


def spans(count: int, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(count):
        for end in range(start + 1, min(count, start + longest) + 1):
            yield start, end


@lru_cache(maxsize=512)
def issuer_words(issuer: str) -> frozenset[str]:
    """Such as the FIRST of IDFC FIRST Bank. Not the One of Capital One: VentureOne is a card."""
    return frozenset(word for word in words(issuer) if len(word) > 3) - word_list("noise")


@lru_cache(maxsize=512)
def _issuer_keys(issuer: str) -> frozenset[str]:
    spellings = [words(each) for each in known_issuers().spellings(issuer)]
    short = [[word for word in each if word not in _BANK_WORDS] for each in spellings]
    keys = {"".join(each) for each in spellings + short if each and each[0] != "of"}
    return frozenset(keys | {"".join(words(issuer)) + "india"})


def _names_of(card: Card) -> Iterator[Name]:
    product = _own_words(card.product, card)
    seen = set()
    for text in (*card.other_names, card.name, card.product):
        own = _own_words(text, card)
        if own in seen:
            continue
        seen.add(own)
        needed = [word for word in own if word not in word_list("optional")]
        if TIERS.issuperset(needed):
            needed = [word for word in own if word in needed or word in product]
        needed = [word for word in needed or own if word not in issuer_words(card.issuer)]
        typed, listed = card.card_type in typed_words(text), text in card.other_names
        is_a_tier = TIERS.issuperset(needed) and (typed or not listed)
        is_cut_short = typed and listed and set(own) < set(product)
        yield Name(card, own, tuple(needed), bool(needed) and (is_a_tier or is_cut_short))


def _own_words(text: str, card: Card) -> tuple[str, ...]:
    said = _without_issuer(typed_words(_INNER_CAPITAL.sub(" ", text)), card.issuer)
    return tuple(word for word in said if word not in word_list("noise") | set(CardType))


def _without_issuer(said: list[str], issuer: str) -> list[str]:
    for start, end in sorted(spans(len(said), _LONGEST_SPAN), key=lambda span: span[0] - span[1]):
        if "".join(said[start:end]) in _issuer_keys(issuer):
            return _without_issuer(said[:start] + said[end:], issuer)
    return said
