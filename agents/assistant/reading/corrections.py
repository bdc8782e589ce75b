"""Taking out the amounts and names that a message itself takes back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import regex

from agents.assistant.reading.payees import could_be_name
from agents.assistant.reading.vocabulary import phrases
from services.amounts import find_amounts

_WORD = regex.compile(r"upi://\S+|[\w.-]+@\w+|[\w'’]+|[,;.!?]")
_LONGEST_MARKER = 3


@dataclass(frozen=True)
class _Piece:
    kind: Literal["amount", "name", "link", "other", "before", "after", "restart"]
    start: int
    end: int


def without_retracted(text: str) -> str:
    """Of "not 500, make it 700", "700 instead of 500" and "500 नहीं 700", only 700 is left."""
    pieces = [piece for piece in _pieces(text) if piece.kind != "link"]
    retracted = set(_retracted(pieces))
    amounts = [piece for piece in pieces if piece.kind == "amount"]
    if len(amounts) == 2 and phrases("retraction", "change").found_in(text[: amounts[0].start]):
        between = text[amounts[0].end : amounts[1].start]
        retracted.update(amounts[:1] if between.strip().lower() == "to" else [])
    for piece in sorted(retracted, key=lambda piece: -piece.start):
        text = text[: piece.start] + text[piece.end :]
    return " ".join(text.split())


def _retracted(pieces: list[_Piece]) -> Iterator[_Piece]:
    for index, marker in enumerate(pieces):
        earlier, later = pieces[:index][::-1], pieces[index + 1 :]
        if (marker.kind == "before" and (value := _leading_value(later))) or (
            marker.kind == "after" and (value := _leading_value(earlier))
        ):
            yield from (marker, *value)
        elif marker.kind in ("after", "restart"):
            if any(piece.kind == "amount" for piece in later):
                yield from (piece for piece in earlier if piece.kind == "amount")
            if _nearest_value(earlier)[:1] and _nearest_value(later)[:1]:
                old, new = _nearest_value(earlier), _nearest_value(later)
                yield from old if old[0].kind == new[0].kind else []


def _leading_value(pieces: list[_Piece]) -> list[_Piece]:
    """An amount, or a name of one or two words."""
    kinds = [piece.kind for piece in pieces[:2]]
    if kinds == ["name", "name"]:
        return pieces[:2]
    return pieces[:1] if kinds[:1] in (["amount"], ["name"]) else []


def _nearest_value(pieces: list[_Piece]) -> list[_Piece]:
    values = (_leading_value(pieces[index : index + 2]) for index in range(len(pieces)))
    return next(filter(None, values), [])


def _pieces(text: str) -> Iterator[_Piece]:
    amounts, found = find_amounts(text), list(_WORD.finditer(text))
    done = 0
    for index, word in enumerate(found):
        if word.start() < done:
            continue
        if amount := next((a for a in amounts if a.start <= word.start() < a.end), None):
            piece = _Piece("amount", amount.start, amount.end)
        elif marker := _marker(found[index : index + _LONGEST_MARKER]):
            piece = marker
        elif phrases("payees", "linking").holds(word[0]):
            piece = _Piece("link", *word.span())
        else:
            is_name = "@" in word[0] or could_be_name(word[0])
            piece = _Piece("name" if is_name else "other", *word.span())
        done = piece.end
        yield piece


def _marker(found: list[regex.Match[str]]) -> _Piece | None:
    kinds: tuple[Literal["before", "after", "restart"], ...] = ("before", "after", "restart")
    for length in range(1, len(found) + 1):
        if not found[length - 1][0][0].isalpha():
            break
        phrase = " ".join(word[0] for word in found[:length])
        for kind in kinds:
            if phrases("retraction", kind).holds(phrase):
                return _Piece(kind, found[0].start(), found[length - 1].end())
    return None
