"""What stands on a page, and where: in points from the top left."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import NamedTuple, TypeVar

_T = TypeVar("_T")
_SAME_LINE = 0.4
"""Baselines this close, in font sizes, make one line."""


@dataclass(slots=True, eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether the other's midpoint lies in this box."""
        return self.left <= other.centre <= self.right and self.top <= other.middle <= self.bottom

    def shared_width(self, other: "Box") -> float:
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def encloses(self, other: "Box") -> bool:
        """Give or take a point."""
        level = self.top - 1 <= other.top and other.bottom <= self.bottom + 1
        return level and self.left - 1 <= other.left and other.right <= self.right + 1

    def within(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        width, height = max(self.shared_width(other), 0), max(self.shared_height(other), 0)
        return Box(left, top, left + width, top + height)


@dataclass(slots=True, eq=False)
class Word(Box):
    """As high as its font's size."""

    text: str
    bold: bool = False
    order: int = 0
    """Its place in the order of drawing."""


@dataclass(slots=True, eq=False)
class Line(Box):
    words: list[Word]
    text: str
    size: float

    @classmethod
    def of(cls, words: Iterable[Word]) -> "Line":
        words = sorted(words, key=lambda word: word.left)
        text = " ".join(word.text for word in words)
        return cls(*bounds(words), words, text, median_high(word.height for word in words))

    @property
    def bold(self) -> bool:
        """Markers and signs often come from another font, so only words and figures count."""
        worded = [w for w in self.words if any(map(str.isalnum, w.text))]
        if len(worded) > 1 and worded[0].text[-1] in ".)":
            del worded[0]
        return bool(worded) and all(word.bold for word in worded)


class Rule(NamedTuple):
    """A drawn line, or the edge of a shaded area."""

    at: float
    start: float
    end: float


class Rules(NamedTuple):
    across: list[Rule]
    down: list[Rule]


def bounds(boxes: Sequence[Box]) -> tuple[float, float, float, float]:
    return (
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )


def overlapping(items: Iterable[_T], reach: Callable[[_T], tuple[float, float]]) -> list[list[_T]]:
    """Group the items whose stretches along one axis touch, in that axis's order."""
    groups: list[list[_T]] = []
    furthest = float("-inf")
    for item in sorted(items, key=reach):
        start, end = reach(item)
        if start > furthest:
            groups.append([])
        groups[-1].append(item)
        furthest = max(furthest, end)
    return groups


def lines_of(words: Iterable[Word]) -> list[Line]:
    """From the top down."""
    levels: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.bottom):
        first = levels[-1][0] if levels else None
        if first and word.bottom - first.bottom <= _SAME_LINE * max(word.height, first.height):
            levels[-1].append(word)
        else:
            levels.append([word])
    return [Line.of(level) for level in levels]
