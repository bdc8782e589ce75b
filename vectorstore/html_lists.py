"""The marker that a browser draws before each item of a list."""

from collections.abc import Iterator
from string import ascii_lowercase

from vectorstore.html_tree import Element

_TYPES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_TYPES |= {"lower-roman": "i", "upper-roman": "I", "decimal": "1"}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
BULLET = "-"


def markers(listing: Element) -> Iterator[str]:
    items = [c for c in listing.children if isinstance(c, Element) and c.tag == "li"]
    styled = (
        _TYPES[name] for name in listing.style.get("list-style", "").split() if name in _TYPES
    )
    kind = next(styled, listing.attributes.get("type") or "1")
    step = -1 if "reversed" in listing.attributes else 1
    number = listing.number("start", len(items) if step < 0 else 1)
    for item in items:
        number = item.number("value", number)
        yield f"{_numeral(number, kind)}." if listing.tag == "ol" else BULLET
        number += step


def _numeral(number: int, kind: str) -> str:
    numeral = str(number)
    if kind in ("a", "A") and 1 <= number <= len(ascii_lowercase):
        numeral = ascii_lowercase[number - 1]
    elif kind in ("i", "I") and 1 <= number < 40:
        numeral = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
    return numeral.upper() if kind.isupper() else numeral
