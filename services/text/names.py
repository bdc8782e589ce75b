"""Loose matching of names, for the ways that people type a city or a bank."""

from collections.abc import Iterable, Mapping, Set

from rapidfuzz import process
from rapidfuzz.distance import OSA

from services.text.words import words


def typos_allowed(key: str) -> int:
    """No slip in a short name, where one letter tells HDFC from IDFC; two in a long one."""
    return 0 if len(key) < 5 else 1 if len(key) < 9 else 2


class Directory:
    """Canonical names, found by any alias or by a small typo that fits only one of them."""

    def __init__(self, aliases: Mapping[str, Iterable[str]], noise: Set[str] = frozenset()) -> None:
        self._aliases = {name: list(others) for name, others in aliases.items()}
        self._noise = noise
        self._names = {
            self._key(alias): name
            for name, others in self._aliases.items()
            for alias in (name, *others)
            if words(alias)
        }

    def including(self, names: Iterable[str]) -> "Directory":
        """This directory plus the names that it does not hold yet."""
        new = {self._key(name): name for name in names if self.exact(name) is None}
        return Directory(self._aliases | {name: [] for name in new.values()}, self._noise)

    def spellings(self, name: str) -> list[str]:
        return [name, *self._aliases.get(name, [])]

    def exact(self, text: str) -> str | None:
        return self._names.get(self._key(text))

    def find(self, text: str) -> str | None:
        if name := self.exact(text):
            return name
        key = self._key(text)
        near = process.extract(
            key, list(self._names), scorer=OSA.distance, score_cutoff=typos_allowed(key)
        )
        closest = {self._names[alias] for alias, slips, _ in near if slips == near[0][1]}
        return closest.pop() if len(closest) == 1 else None

    def _key(self, text: str) -> str:
        all_words = words(text)
        return "".join([word for word in all_words if word not in self._noise] or all_words)
