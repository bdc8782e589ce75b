"""Picks out the words of a sentence that name a card."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import regex

from agents.catalogue.cards.name_fit import Fit, fits
from agents.catalogue.cards.name_index import (
    TIERS,
    Guess,
    name_index,
    spans,
    typed_words,
    word_list,
)
from agents.catalogue.spending import merchants

_PIECE = regex.compile(r"[\p{L}\p{M}\p{N}\p{Cf}'’]+|\+")
BETWEEN_NAMES = regex.compile(
    r"(?<!\d),|,(?!\d)|[;:?!&/।\n]|(?<!\b(?:rs|u\.s))\.(?=\s|$)|\s[-–—]\s"
    r"|(?<!\S)(?:and|or|nor|but|vs|versus|aur|ya|lekin|और|या|लेकिन|மற்றும்|அல்லது|ஆனால்)(?![^\s.,])",
    regex.IGNORECASE,
)
"""What ends a clause, or an item of a list."""
_MOST_PIECES = 60
_LONGEST_NAME = 9
_MOST_UNKNOWN = 2
_SHORT_WORD = 5


@dataclass(frozen=True)
class Mention:
    name: str
    before: str
    after: str
    bank_only: bool
    """As in "my HDFC card" or "SBI Visa Gold card", which name no product."""

    @property
    def rest(self) -> str:
        return f"{self.before} {self.after}".strip()


@dataclass(frozen=True)
class Place:
    """Where one of a sentence's names stands in it."""

    name: str
    start: int
    end: int
    bank_only: bool


class _Run(NamedTuple):
    """The greatest is the likeliest."""

    named: bool
    weight: int
    whole: bool
    exactness: int
    length: int
    earliness: int

    @property
    def words(self) -> range:
        return range(-self.earliness, -self.earliness + self.length)


class _Sentence:
    def __init__(self, text: str) -> None:
        self.words: list[str] = []
        self.places: list[tuple[int, int]] = []
        index = name_index()
        for piece in list(_PIECE.finditer(text))[:_MOST_PIECES]:
            parts = index.split(typed_words(regex.sub(r"['’]s$", "", piece[0])))
            self.words += parts
            self.places += [piece.span()] * len(parts)
        self.guesses = index.guesses(self.words)
        self.noise = {
            each.start: each.term.value[0]
            for each in self.guessed(0, len(self.words), "noise")
            if each.end == each.start + 1 and not each.slips
        }

    def guessed(self, start: int, end: int, kind: str) -> list[Guess]:
        inside = (each for each in self.guesses if start <= each.start and each.end <= end)
        return [each for each in inside if each.term.kind == kind]

    def stands_for(self, at: int) -> set[str]:
        exact = (each for each in self.guesses if each[:2] == (at, at + 1) and not each.slips)
        return {each.term.value[0] for each in exact}

    def says_card(self, start: int, end: int) -> bool:
        return any(self.noise.get(at) == "card" for at in range(start, end))

    def weight(self, start: int, end: int) -> int:
        return sum(at not in self.noise for at in range(start, end))

    def banks(self, start: int, end: int) -> list[Guess]:
        """Longest first. "Yes" and "us" alone are no banks."""
        found = [
            each
            for each in self.guessed(start, end, "issuer")
            if "".join(self.words[each.start : each.end]) not in word_list("everyday_banks")
        ]
        return sorted((each for each in found if not each.slips), key=lambda g: g.start - g.end)


def find_mention(text: str) -> Mention | None:
    """The longest run of words that fits a card. A bank's unknown product comes back as typed."""
    said = _Sentence(text)
    run = max(_runs(said), default=None)
    if run is None:
        return None
    found = run.words
    start, end = _widened(said, found.start, found.stop)
    outside = [at for at in range(len(said.words)) if at not in found and at not in said.noise]
    if not run.named and len(outside) == 1 and said.words[outside[0]] in _merchant_names():
        # With nothing else said, "HDFC Swiggy" is a co-branded card.
        start, end = 0, len(said.words)
    name = said.words[start:end]
    banks = said.banks(0, len(said.words))
    if len({each.term for each in banks}) == 1 and not said.guessed(start, end, "issuer"):
        name += said.words[banks[0].start : banks[0].end]
    before, after = text[: said.places[start][0]], text[said.places[end - 1][1] :]
    bank_only = _is_a_bank_alone(said, run, start, end)
    return Mention(" ".join(name), before.strip(), after.strip(), bank_only)


def find_places(text: str) -> list[Place]:
    """Every name, in order. Unlike `find_mention`, it lends no card a bank from elsewhere."""
    ends = [(0, 0), *(each.span() for each in BETWEEN_NAMES.finditer(text)), (len(text), 0)]
    return [
        place
        for (_, start), (end, _) in pairwise(ends)
        for place in _places_in(_Sentence(text[start:end]), start)
    ]


def without_names(text: str) -> str:
    for place in reversed(find_places(text)):
        text = f"{text[: place.start]} {text[place.end :]}"
    return text


def _places_in(said: _Sentence, offset: int) -> Iterator[Place]:
    runs: list[_Run] = []
    for run in sorted(_runs(said), reverse=True):
        if not any(set(run.words) & set(other.words) for other in runs):
            runs.append(run)
    taken = {at for run in runs for at in run.words}
    for run in sorted(runs, key=lambda each: each.words.start):
        start, end = _widened(said, run.words.start, run.words.stop)
        if not run.named and _merchant_names().intersection(said.words[run.words.stop :][:1]):
            end = max(end, run.words.stop + 1)
        if taken.difference(run.words).intersection(range(start, end)):
            start, end = run.words.start, run.words.stop
        taken.update(range(start, end))
        first, last = said.places[start][0], said.places[end - 1][1]
        name = " ".join(said.words[start:end])
        yield Place(name, offset + first, offset + last, _is_a_bank_alone(said, run, start, end))


def _is_a_bank_alone(said: _Sentence, run: _Run, start: int, end: int) -> bool:
    added = [at for at in range(start, end) if at not in run.words and at not in said.noise]
    plain = all(said.stands_for(at) & {*TIERS, "debit", "credit", "prepaid"} for at in added)
    return plain and not run.named


def _runs(said: _Sentence) -> Iterator[_Run]:
    known = {at for each in said.guesses for at in range(each.start, each.end)}
    for start, end in spans(len(said.words), _LONGEST_NAME):
        if not known.issuperset(range(start, end)) or not (weight := said.weight(start, end)):
            continue
        telling = [said.words[at] for at in range(start, end) if at not in said.noise]
        if len(set(telling)) < weight:
            continue
        full = fits(name_index(), said.guesses, start, end, most_unread=0)
        if named := [fit for fit in full if _is_a_name(said, fit, start, end)]:
            whole = any(fit.is_whole for fit in named)
            yield _Run(True, weight, whole, -named[0].slips, end - start, -start)
        elif any(said.weight(bank.start, bank.end) == weight for bank in said.banks(start, end)):
            yield _Run(False, weight, False, 0, end - start, -start)


def _is_a_name(said: _Sentence, fit: Fit, start: int, end: int) -> bool:
    """Regalia is a card wherever it stands. Cashback and Amazon are so only in company."""
    if not fit.is_named:
        return False
    if not fit.name.needed:
        # "My one card" is OneCard, but not "which one card".
        is_own = said.words[start] == "my"
        return is_own or any(bank.end == bank.start + 1 for bank in said.banks(start, end))
    if fit.bank_said:
        if fit.matched <= word_list("gains") and _speaks_of_gains(said, start, end):
            return False
        return fit.is_sure or not fit.matched <= word_list("kinds")
    is_a_card = said.says_card(start + 1, end)
    general = word_list("kinds") | word_list("optional") | word_list("gains")
    # Many an everyday word is a slip or two away from a name.
    is_long = len("".join(fit.matched)) > _SHORT_WORD
    is_clear = fit.is_whole and fit.slips <= len(fit.matched) and (is_long or is_a_card)
    if fit.matched <= general or (fit.slips and not is_clear):
        return False
    telling = fit.matched - word_list("everyday") - general
    is_a_shop = "".join(word for word in fit.name.words if word in fit.matched) in _merchant_names()
    if telling - _merchant_names() and not is_a_shop:
        return True
    if len(fit.matched) > 1 and not is_a_shop:
        return fit.is_whole or is_a_card or len(fit.matched) > said.weight(start, end)
    return is_a_card and (is_a_shop or bool(telling) or fit.is_whole)


def _speaks_of_gains(said: _Sentence, start: int, end: int) -> bool:
    if said.words[end : end + 1] in (["point"], ["points"]):
        return True
    of_bank = {at for bank in said.guessed(start, end, "issuer") for at in range(*bank[:2])}
    last = max(at for at in range(start, end) if at not in said.noise)
    own_card = [at for at in range(start, last) if said.says_card(at, at + 1)]
    # SBI Card is a bank's name, so its "card" parts nothing.
    return last not in of_bank and any(said.words[at - 1] != "sbi" for at in own_card)


def _widened(said: _Sentence, start: int, end: int) -> tuple[int, int]:
    """Takes in what makes it another card, as in "HDFC Swiggy card" or "Millennia debit"."""
    others = word_list("other_cards") | {"debit", "credit", "prepaid"}
    while start > 0 and said.stands_for(start - 1) & (others - word_list("everyday")):
        start -= 1
    while end < len(said.words) and said.stands_for(end) & others:
        end += 1
    if said.says_card(start, end):
        is_a_bank = said.weight(start, end) == 1 and start not in said.noise
        co_branded = is_a_bank and start > 0 and said.words[start - 1] in _merchant_names()
        return start - co_branded, end
    for at in range(end, len(said.words)):
        if said.says_card(at, at + 1):
            return start, at + 1
        unknown = [each for each in range(end, at + 1) if not said.stands_for(each)]
        if said.words[at] in word_list("joining") or len(unknown) > _MOST_UNKNOWN:
            break
    return start, end


@cache
def _merchant_names() -> frozenset[str]:
    """With their words run together. A card's own booking site is named after the card."""
    shops = [
        each for each in merchants().values() if not (each.portal and each.category == "travel")
    ]
    names = (name for each in shops for name in (each.name, *each.names))
    return frozenset("".join(typed_words(name)) for name in names)
