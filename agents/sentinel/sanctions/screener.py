"""Screens names against the loaded lists."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from agents.sentinel.sanctions.entries import Entry, SanctionsList
from agents.sentinel.sanctions.files import read_lists
from agents.sentinel.sanctions.index import NameIndex
from agents.sentinel.sanctions.names import Name, parse
from agents.sentinel.sanctions.scoring import THRESHOLD, score
from services import bounds
from services.bundled import DATA

FICTIONAL_LIST = DATA / "sentinel" / "fictional_sanctions.csv"

_WEAK_ALIAS_COST = 0.1


@dataclass(frozen=True)
class NameMatch:
    id: str
    name: str
    """The entry's main name."""
    score: float
    list_name: str
    matched_name: str = ""
    """The main name or alias that gave the score."""
    reference: str | None = None
    """The UN's permanent reference number."""


@dataclass(frozen=True, slots=True)
class _Spelling:
    text: str
    name: Name
    weak: bool
    entry: Entry
    list_name: str

    def score(self, given: Name) -> float:
        value = score(given, self.name, is_person=self.entry.is_person)
        if not self.weak:
            return value
        lone_word = len(self.name.core) == 1
        if len(given.core) != len(self.name.core) or (lone_word and given != self.name):
            return 0.0
        return value - _WEAK_ALIAS_COST


class Screener:
    def __init__(self, lists: Sequence[SanctionsList]) -> None:
        self.lists = [source.info for source in lists]
        self._spellings = [spelling for source in lists for spelling in _spellings(source)]
        self._index = NameIndex([spelling.name for spelling in self._spellings])

    @classmethod
    def load(cls, paths: Sequence[Path] = ()) -> Self:
        """From OFAC's and the UN's files, or from the fictional list when there are none."""
        return cls(read_lists(paths or [FICTIONAL_LIST]))

    def screen(self, name: str) -> list[NameMatch]:
        """The entries that reach the threshold, each once, best first."""
        given = parse(name[: bounds.SCREENED_NAME_CHARS])
        best: dict[tuple[str, str], NameMatch] = {}
        for position in sorted(self._index.candidates(given)):
            spelling = self._spellings[position]
            entry, value = spelling.entry, round(spelling.score(given), 3)
            key = spelling.list_name, entry.id
            if value >= THRESHOLD and (key not in best or value > best[key].score):
                best[key] = NameMatch(
                    entry.id, entry.name, value, spelling.list_name, spelling.text, entry.reference
                )
        return sorted(best.values(), key=lambda match: -match.score)

    def screen_many(self, names: Iterable[str]) -> dict[str, list[NameMatch]]:
        """Every distinct name, with an empty list for one that matches nothing."""
        return {name: self.screen(name) for name in dict.fromkeys(names)}


def _spellings(source: SanctionsList) -> Iterator[_Spelling]:
    for entry in source.entries:
        seen = set()
        for texts, weak in ([entry.name, *entry.aliases], False), (entry.weak_aliases, True):
            for text in texts:
                name = parse(text[: bounds.SCREENED_NAME_CHARS])
                if name.words and name not in seen:
                    seen.add(name)
                    yield _Spelling(text, name, weak, entry, source.name)
