"""Tags the words of a message for the grammar of dates, by the lists in dates.toml."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

import regex
from rapidfuzz.distance import OSA

from agents.assistant.reading.chart import Grammar, Item, widest
from agents.assistant.reading.date_numbers import number_items
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.when import Now
from services.bundled import read_toml
from services.text.phrases import PhraseMatcher, parse_term

_Meaning = tuple[str, Any]
# In these sections a list's name is its value. In the others it is the tag.
_TAGS = {
    "months": "Month",
    "weekdays": "Weekday",
    "clipped_weekdays": "Clipped",
    "every_weekday": "Weekdays",
    "current_units": "Current",
    "units": "Unit",
    "frequencies": "Frequency",
    "frequency_adjectives": "Adjective",
    "ordinals": "Spelt",
}
_PLAIN_SECTIONS = ("when", "date_links", "date_neighbours")
_MARKS = {"^": "opening", "-": "dash", ",": "comma", "/": "slash", "&": "and"}
_ADDRESS = regex.compile(r"(?<!\S)\S*?(?:\w@\w|://)\S*")
_FIGURE_AND_WORD = regex.compile(r"([0-9]+)([^0-9]+)|([^0-9]+)([0-9]+)")
_POSSESSIVE = regex.compile(r"\w['’][sS]$")
_CLIPPED_YEAR = regex.compile(r"(\p{L}*)['’]([0-9]{2})")
_SHORTEST_MISSPELT = 7
_DOUBLING = regex.compile("[கசதப]்$")
# What a Tamil word loses before a case ending: மாதம், மாதத்தில்.
_STEM_ENDS = ("", "்", "ு", "ம்", "m")
_DATE_LIKE = frozenset(
    {"Month", "Weekday", "Weekdays", "Unit", "Frequency", "Adjective", "When", "date"}
    | {"weekend", "occasion", "vague", "today", "yesterday", "tomorrow", "two_back", "two_ahead"}
    | {"one_away", "two_away", "month_end", "Current"}
)


class DateWords:
    """A message as tagged pieces: a word, a case ending, the digits of "5th", or a mark."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        cut = [("^", None, False), *_pieces(sentence)]
        said = [piece for piece, _place, _tight in cut]
        self._places = [place for _piece, place, _tight in cut]
        listed = [Item(key[0], at.start, at.stop, key[1]) for key, at in _lexicon().longest(said)]
        inner = {
            at
            for item in listed
            if item.tag == "no_date" or item.stop > item.start + 1
            for at in range(item.start, item.stop)
        }
        counted = {item.start for item in listed if item.tag in ("clock", "counted")}
        numbers = [
            item
            for item in number_items(said, [tight for _piece, _place, tight in cut])
            if item.start not in inner and item.stop not in counted
        ]
        # A taken word is no part of a date, but "the 2nd" before a taken "reminder" is still none.
        taken = {at for at, place in enumerate(self._places) if not _is_free(sentence, place)}
        found = [
            item
            for item in (*listed, *numbers)
            if item.tag in _context_tags() or taken.isdisjoint(range(item.start, item.stop))
        ]
        known = {at for item in found for at in range(item.start, item.stop)}
        others = [
            Item(_MARKS.get(piece, "stop") if place is None else "word", at, at + 1)
            for at, (piece, place, _tight) in enumerate(cut)
            if at not in known or piece == "-"
        ]
        # "A month" is "per month" only after an amount.
        amount_at = min((item.start for item in numbers), default=len(said))
        rates = [a._replace(tag="per") for a in found if a.tag == "a" and a.start > amount_at]
        self.tokens = [*found, *others, *rates, Item("stop", len(said), len(said) + 1)]

    def clauses(self, grammar: Grammar, now: Now) -> list[Item]:
        """The grammar's items tagged "Clause" that explain the most, each of whole words."""
        return widest(
            item
            for item in grammar.parse(self.tokens, now)
            if item.tag == "Clause" and self._is_edge(item.start) and self._is_edge(item.stop)
        )

    def take(self, clauses: list[Item]) -> None:
        """With any "and" that joins two of them."""
        starts, stops = {item.start for item in clauses}, {item.stop for item in clauses}
        stops |= {t.stop for t in self.tokens if t.tag == "comma" and t.start in stops}
        joints = [
            t for t in self.tokens if t.tag == "and" and t.start in stops and t.stop in starts
        ]
        self._sentence.take_places(self._covered([*clauses, *joints]))

    def typed(self, items: Iterable[Item]) -> str:
        """Neighbours are quoted as one stretch, with a short word that links them."""
        links = self._covered(t for t in self.tokens if t.tag in ("and", "of", "the"))
        stretches: list[range] = []
        for at in sorted(self._covered(items)):
            if stretches and links.issuperset(range(stretches[-1].stop, at)):
                stretches[-1] = range(stretches[-1].start, at + 1)
            else:
                stretches.append(range(at, at + 1))
        return " … ".join(map(self._sentence.typed, stretches))

    def date_like(self) -> list[Item]:
        """With the number or the "last" that stands next to such a word."""
        found = [token for token in self.tokens if token.tag in _DATE_LIKE]
        starts = {token.start for token in found}
        stops = {token.stop for token in found if token.tag == "Month"}
        return found + [
            token
            for token in self.tokens
            if token.tag in ("Number", "last", "next", "this", "every", "few")
            and (token.stop in starts or token.start in stops)
        ]

    def are_bare_days(self) -> bool:
        """Whether no word names a month, or counts from today."""
        tags = {token.tag for token in self.tokens} - {"date"}
        return tags.isdisjoint(
            _DATE_LIKE | {"Year", "Doubtful", "Clipped", "so_far", "ever", "now"}
        )

    def _covered(self, items: Iterable[Item]) -> set[int]:
        places = (place for item in items for place in self._places[item.start : item.stop])
        return {place for place in places if place is not None}

    def _is_edge(self, at: int) -> bool:
        if not 0 < at < len(self._places):
            return True
        return self._places[at] is None or self._places[at] != self._places[at - 1]


def _is_free(sentence: Sentence, place: int | None) -> bool:
    return place is None or bool(sentence.free[place])


def _pieces(sentence: Sentence) -> Iterator[tuple[str, int | None, bool]]:
    """Each with the place of its word, and whether it touches the piece before it."""
    text, end, previous = sentence.text, 0, ""
    addresses = [range(*match.span()) for match in _ADDRESS.finditer(text)]
    for place, (word, (start, stop)) in enumerate(zip(sentence.words, sentence.spans, strict=True)):
        gap = text[end:start].replace("–", "-").replace("—", "-")
        is_abbreviated = gap.strip() == "." and len(previous) <= 4 and previous in _nouns()
        for mark in regex.finditer(r"\S", "" if is_abbreviated else gap):
            yield mark[0], None, mark.start() == 0
        if any(start in address for address in addresses):
            parts: tuple[str, ...] = ("",)
        elif year := _CLIPPED_YEAR.fullmatch(text, start, stop):
            parts = (*filter(None, [word[:-2]]), f"20{year[2]}")
        elif _POSSESSIVE.search(text[start:stop]) and word[:-1] in _nouns():
            parts = (word[:-1], _endings()["ைய"])
        else:
            parts = _split(word)
        for at, part in enumerate(parts):
            yield part, place, bool(at) or not gap[-1:].isspace()
        end, previous = stop, word
    for mark in regex.finditer(r"\S", text[end:]):
        yield mark[0], None, mark.start() == 0


@lru_cache(maxsize=4096)
def _split(word: str) -> tuple[str, ...]:
    """A listed word and its case ending, which is given as the word that means the same."""
    listed = _lexicon().vocabulary
    if word in _obliques():
        return f"{word}ம்", _endings()["ைய"]
    if word in listed or not word:
        return (word,)
    if match := _FIGURE_AND_WORD.fullmatch(word):
        if match[1] and (rest := _split(match[2]))[0] in listed:
            return match[1], *rest
        if match[3] in _nouns():
            return match[3], match[4]
    for ending, meaning in _endings().items():
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            if base := next((stem + end for end in _STEM_ENDS if stem + end in _nouns()), None):
                return base, meaning
    if _DOUBLING.search(word) and (bare := _split(word[:-2]))[0] in listed:
        return bare
    return (next((name for name in _long_names() if _is_slip(word, name)), word),)


def _is_slip(word: str, name: str) -> bool:
    return word[0] == name[0] and OSA.distance(word, name, score_cutoff=1) == 1


@cache
def _lists() -> dict[str, dict[str, list[str]]]:
    return {
        section: {name: [each.strip() for each in text.split(",")] for name, text in lists.items()}
        for section, lists in read_toml("assistant/reading/dates.toml").items()
    }


@cache
def _lexicon() -> PhraseMatcher[_Meaning]:
    def meaning(section: str, name: str) -> _Meaning:
        if section in _TAGS:
            return _TAGS[section], int(name) if name.isdigit() else name
        return name, True

    return PhraseMatcher(
        (meaning(section, name), parse_term(phrase))
        for section in (*_TAGS, *_PLAIN_SECTIONS)
        for name, listed in _lists()[section].items()
        for phrase in listed
    )


@cache
def _context_tags() -> frozenset[str]:
    return frozenset({*_lists()["date_neighbours"], "figure", "the", "a", "for"})


@cache
def _nouns() -> frozenset[str]:
    """The words that may carry a case ending."""
    lists = _lists()
    sections = ("months", "weekdays", "every_weekday", "units")
    named = [listed for section in sections for listed in lists[section].values()]
    named += [lists["when"][name] for name in lists["date_forms"]["inflected"]]
    return frozenset(parse_term(phrase)[0][-1] for listed in named for phrase in listed)


@cache
def _long_names() -> list[str]:
    """The English names of months and days that stay themselves when one letter is wrong."""
    lists = _lists()
    named = [listed[0] for section in ("months", "weekdays") for listed in lists[section].values()]
    return [name for name in (*named, "yesterday", "tomorrow") if len(name) >= _SHORTEST_MISSPELT]


@cache
def _obliques() -> frozenset[str]:
    return frozenset(_lists()["date_forms"]["oblique"])


@cache
def _endings() -> dict[str, str]:
    return {end: word for word, listed in _lists()["date_endings"].items() for end in listed}
