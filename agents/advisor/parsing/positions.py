"""The products that a message names by their place in the last list: "the second one"."""

from collections.abc import Sequence

from agents.advisor.parsing.marks import Mark, marks_in

_PLACES = {
    "first": slice(0, 1),
    "second": slice(1, 2),
    "third": slice(2, 3),
    "fourth": slice(3, 4),
    "fifth": slice(4, 5),
    "sixth": slice(5, 6),
    "last": slice(-1, None),
    "first_two": slice(0, 2),
    "first_three": slice(0, 3),
}


def read_positions(text: str, shown: Sequence[str]) -> tuple[tuple[str, ...], list[Mark]]:
    """Their ids, and the marks that name them. A place beyond the list names nothing."""
    marks = marks_in(text, "positions")
    found = [
        mark
        for mark, following in zip(marks, [*marks[1:], None], strict=False)
        if mark.kind in _PLACES and shown[_PLACES[mark.kind]]
        if following is None or following.kind != "counted"
    ]
    ids = (name for mark in found for name in shown[_PLACES[mark.kind]])
    return tuple(dict.fromkeys(ids)), found
