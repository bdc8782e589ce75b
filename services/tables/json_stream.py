"""Reads JSON an entry at a time with ijson, so that a file of any size takes little memory."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import IO, Any

import ijson
import regex

from services.bounds import KB, NESTING, TABLE_ROW_CHARS, TABLE_VALUE_CHARS
from services.language import _
from services.safety.nesting import TooDeepError
from services.tables.cells import Number
from services.tables.errors import TableError, TableTooLargeError

Event = tuple[str, Any]
OBJECT: Event = ("start_map", None)
LIST: Event = ("start_array", None)
_END_OF_OBJECT: Event = ("end_map", None)
_END_OF_LIST: Event = ("end_array", None)

# Comment lines and Markdown fences come along with JSON that was copied from somewhere.
_COMMENT = r"(?://|```).*+"
_SPACE = rf"(?:\s++|{_COMMENT})*+"
_STRING = r'"(?:[^"\\]++|\\.)*+"'
START = re.compile(_SPACE + r'(?:\[\s*[{\]\[]|\{\s*["}])')
_TO_A_BRACKET = re.compile(rf'(?:[^"\[\]{{}}/`]++|{_STRING}|{_COMMENT})*+[\[\]{{}}]')
# What people and Python write although JSON forbids it, and what ijson cannot be given: it crashes
# on a number of thousands of digits, and turns half of a surrogate pair into another character.
_IRREGULAR = regex.compile(
    r'(?:"(?:[^"\\\x00-\x1f]++|\\(?!u[dD]).)*+"|[ :\n]++|,(?=\s*+"))++(*SKIP)(*FAIL)'
    rf"|(?P<string>{_STRING})|(?P<word>NaN|-?Infinity|[-\d][-+.\deE]{{200,}})"
    rf"|{_COMMENT}|,(?={_SPACE}[\]}}])|[^\S \t\r\n]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


class JsonStream:
    """`events` are ijson's. The other methods take them on from one that opens a value."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._line = 1
        self._parsed_chars = 0
        self._entry: tuple[int, int] | None = None
        """The offset and the line at which the entry being read began."""
        self.events = self._parse()

    def keys(self) -> Iterator[str]:
        """Of the object that has just opened. The caller reads each one's value."""
        return (key for _kind, key in iter(self.events.__next__, _END_OF_OBJECT))

    def items(self, *taken: Event) -> Iterator[object]:
        """Of the list that has just opened."""
        return map(self.entry, chain(taken, iter(self.events.__next__, _END_OF_LIST)))

    def entry(self, first: Event, *taken: Event) -> object:
        """One whole value, within the limits on length and depth."""
        self._entry = self._parsed_chars - 1, self._line
        value = _built(first, chain(taken, self.events) if taken else self.events, 1)
        self._entry = None
        return value

    def _parse(self) -> Iterator[Event]:
        events = ijson.sendable_list()
        parser = ijson.basic_parse_coro(events, multiple_values=True)
        try:
            for piece in self._pieces():
                self._check_length(len(piece))
                self._parsed_chars += len(piece)
                for line in _IRREGULAR.sub(_regular, piece).encode().splitlines(keepends=True):
                    parser.send(line)
                    self._line += line.endswith((b"\n", b"\r"))
                yield from events
                events.clear()
            parser.send(b"\n")  # Otherwise a last string that is left open goes unnoticed.
            parser.close()
        except (ijson.JSONError, json.JSONDecodeError, ArithmeticError):
            cause = _(
                "The JSON is broken at line {line}. Check its commas and brackets.", line=self._line
            )
            raise TableError(cause) from None
        yield from events

    def _pieces(self) -> Iterator[str]:
        """ijson tells no positions. Pieces that end at a bracket show where each entry lies."""
        rest = ""
        while more := self._text.read(256 * KB):
            rest, start = rest + more, 0
            while piece := _TO_A_BRACKET.match(rest, start):
                yield piece[0]
                start = piece.end()
            rest = rest[start:]
            self._check_length(len(rest))
        if rest:
            yield rest

    def _check_length(self, more: int) -> None:
        start, line = self._entry or (self._parsed_chars, self._line)
        if self._parsed_chars + more - start > TABLE_ROW_CHARS:
            raise TableTooLargeError(
                _(
                    "The JSON entry at line {line} is longer than {limit} characters.",
                    line=line,
                    limit=f"{TABLE_ROW_CHARS:,}",
                )
            )


def _regular(found: regex.Match[str]) -> str:
    if found["string"]:
        return json.dumps(_SURROGATE.sub("", json.loads(found[0], strict=False)))
    return f'"{found[0]}"' if found["word"] else " "


def _built(event: Event, events: Iterator[Event], depth: int) -> object:
    kind, value = event
    if kind == "number":
        is_plain = isinstance(value, Decimal) and abs(value.adjusted()) < TABLE_VALUE_CHARS
        return Number(f"{value:f}" if is_plain else value)
    if value is not None or kind == "null":
        return value
    if depth > NESTING:
        raise TableTooLargeError(TooDeepError.text)
    if event == LIST:
        return [_built(item, events, depth + 1) for item in iter(events.__next__, _END_OF_LIST)]
    keys = iter(events.__next__, _END_OF_OBJECT)
    return {key: _built(next(events), events, depth + 1) for _kind, key in keys}
