"""Reads JSON a value at a time, so that a file of any size takes little memory."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from services.bounds import KB, TABLE_ROW_CHARS
from services.language import _
from services.safety import nesting
from services.tables.cells import Number
from services.tables.errors import TableError, TableTooLargeError

# Comment lines and Markdown fences come along with JSON that was copied from somewhere.
_SPACE = re.compile(r"(?:\s+|(?://|```).*)*+")
START = re.compile(_SPACE.pattern + r'(?:\[\s*[{\]\[]|\{\s*["}])')

_SLACK = 16
"""Held beyond the limit, as a value that is cut short has its fault placed before the cut."""
_DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=str, strict=False)
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")


class Scanner:
    """Walks the outer brackets, and leaves each value within them to the json module."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._buffer = ""
        self._at = 0
        self._line = 1

    def peek(self) -> str:
        while True:
            is_short = len(self._buffer) - self._at <= TABLE_ROW_CHARS + _SLACK
            if is_short and (more := self._text.read(256 * KB)):
                self._line += self._buffer.count("\n", 0, self._at)
                self._buffer, self._at = self._buffer[self._at :] + more, 0
            elif (space := _SPACE.match(self._buffer, self._at)) and space[0]:
                self._at = space.end()
            else:
                return self._buffer[self._at : self._at + 1]

    def expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._fault(self._at)
        self._at += 1

    def value(self) -> Any:
        self.peek()
        start = self._at
        try:
            value, self._at = _DECODER.raw_decode(self._buffer, start)
        except RecursionError:
            raise TableTooLargeError(nesting.TooDeepError.text) from None
        except json.JSONDecodeError as error:
            unclosed = error.msg.startswith("Unterminated string")
            self._check_size(start, len(self._buffer) if unclosed else error.pos)
            raise self._fault(error.pos) from None
        self._check_size(start, self._at)
        return value

    def _check_size(self, start: int, end: int) -> None:
        if end - start > TABLE_ROW_CHARS:
            raise TableTooLargeError(
                _(
                    "The JSON entry at line {line} is longer than {limit} characters.",
                    line=self._line_at(start),
                    limit=f"{TABLE_ROW_CHARS:,}",
                )
            )
        try:
            nesting.check_json(self._buffer[start:end])
        except nesting.TooDeepError as error:
            raise TableTooLargeError(error.text) from None

    def at_list_of_objects(self) -> bool:
        return self.peek() == "[" and bool(_LIST_OF_OBJECTS.match(self._buffer, self._at))

    def members(self, opening: str, closing: str) -> Iterator[None]:
        self.expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.expect(",")
        self.expect(closing)

    def items(self) -> Iterator[object]:
        return (self.value() for _member in self.members("[", "]"))

    def _line_at(self, position: int) -> int:
        return self._line + self._buffer.count("\n", 0, position)

    def _fault(self, position: int) -> TableError:
        line = self._line_at(position)
        return TableError(
            _("The JSON is broken at line {line}. Check its commas and brackets.", line=line)
        )
