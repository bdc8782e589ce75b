"""Finds on a PDF's page the words that were quoted from it.

Only letters and figures are compared, and a quote may be found in several pieces: the reader
changes spacing, hyphens and signs, and the order of lines.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import regex

from services.safety.card_numbers import HIDDEN
from services.text.words import fold
from vectorstore.page_letters import Area, Letter, around, strips, text_of

_WORD = regex.compile(r"\d+(?:[.,]\d+)*|[\p{L}\p{M}]+")
_TELLING_WORDS = 3
"""Fewer words in a row can be found on any page."""
_LEAST_FOUND = 0.6
_MOST_PLACES = 200
_NEAR_LINES = 1.5
_DOWN_WEIGHT = 20
"""A cell far along the same row is nearer than one in the next row."""


@dataclass(frozen=True)
class _Place:
    start: int
    end: int
    area: Area
    line_height: float

    def distance_to(self, other: "_Place") -> float:
        across, down = self.area.gaps_to(other.area)
        # Loosely measured lines overlap a little.
        return max(across, 0) + _DOWN_WEIGHT * max(down + self.line_height / 2, 0)

    def overlaps(self, other: "_Place") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class _Piece:
    text: str
    places: list[_Place]
    telling: bool


class _PageText:
    def __init__(self, letters: Sequence[Letter]) -> None:
        self._letters = letters
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        self.squeezed = ""
        for word in _WORD.finditer(text_of(letters)):
            self._starts[len(self.squeezed)] = word.start()
            self.squeezed += fold(word[0])
            self._ends[len(self.squeezed)] = word.end()

    def places(self, text: str) -> Iterator[_Place]:
        """Whole words only: 500 is not in 1,500."""
        at = -1
        while (at := self.squeezed.find(text, at + 1)) >= 0:
            if at in self._starts and at + len(text) in self._ends:
                start, end = self._starts[at], self._ends[at + len(text)]
                areas = [c.along_line for c in self._letters[start:end] if c.text.strip()]
                yield _Place(start, end, around(areas), areas[0].top - areas[0].bottom)

    def with_signs(self, place: _Place) -> Sequence[Letter]:
        """The place's letters, and the ₹, % or full stop against them."""
        start, end = place.start, place.end
        while start and _is_sign(self._letters[start - 1]):
            start -= 1
        while end < len(self._letters) and _is_sign(self._letters[end]):
            end += 1
        return self._letters[start:end]


def marked_areas(letters: Sequence[Letter], marked: Sequence[str]) -> list[Area]:
    """Nothing, unless most of the quote is found."""
    page = _PageText(letters)
    lines = [line for text in marked for line in text.replace(HIDDEN, "\n").splitlines()]
    quoted = [[fold(word) for word in _WORD.findall(line)] for line in lines]
    pieces = [piece for words in quoted for piece in _pieces(words, page)]
    found = sum(len(piece.text) for piece in pieces if piece.telling)
    if not found or found < _LEAST_FOUND * sum(len(word) for words in quoted for word in words):
        return []
    pieces.sort(key=lambda piece: (not piece.telling, len(piece.places), -len(piece.text)))
    choices = [_gathered(anchor, pieces) for anchor in pieces[0].places]
    _distance, places = min(choices, key=lambda choice: choice[0])
    return [area for place in places for area in strips(page.with_signs(place))]


def _pieces(words: list[str], page: _PageText) -> Iterator[_Piece]:
    """The longest runs of the words that are on the page, from the first word on."""
    start = 0
    while start < len(words):
        end = start + 1
        while end < len(words) and "".join(words[start : end + 1]) in page.squeezed:
            end += 1
        while end > start + 1 and not any(page.places("".join(words[start:end]))):
            end -= 1
        text = "".join(words[start:end])
        if places := list(islice(page.places(text), _MOST_PLACES)):
            yield _Piece(text, places, end - start >= min(_TELLING_WORDS, len(words)))
        start = end


def _gathered(anchor: _Place, pieces: list[_Piece]) -> tuple[float, list[_Place]]:
    """The place of each later piece that is nearest to the others, and how far they lie in all."""
    chosen, seen, total = [anchor], {pieces[0].text}, 0.0
    for piece in pieces[1:]:
        free = [place for place in piece.places if not any(map(place.overlaps, chosen))]
        if not free:
            continue
        # A merged cell spans several rows, so that being near any one piece is not enough.
        nearest = min(free, key=lambda place: sum(map(place.distance_to, chosen)))
        lines_away = min(nearest.area.gaps_to(place.area)[1] for place in chosen) / max(
            nearest.line_height, 1
        )
        # A cell that is merged across is quoted again, but printed once.
        reach = -0.5 if piece.text in seen else _NEAR_LINES
        total += sum(map(nearest.distance_to, chosen))
        if lines_away <= reach or (piece.telling and piece.text not in seen):
            chosen.append(nearest)
        seen.add(piece.text)
    return total, chosen


def _is_sign(letter: Letter) -> bool:
    return not (letter.text.isalnum() or letter.text.isspace())
