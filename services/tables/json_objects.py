"""Rows of JSON: a list of objects, such a list inside an object, or one object a line."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from services.language import _
from services.limits import KB
from services.tables.cells import Number, as_cell
from services.tables.errors import RowFault, TableError
from services.tables.header import Columns, Row, heading_key
from services.tables.source import ROW_CHARS, Source

# Comment lines and Markdown fences come along with JSON that was copied from somewhere.
_SPACE = re.compile(r"(?:\s+|(?://|```).*)*+")
START = re.compile(_SPACE.pattern + r'(?:\[\s*[{\]\[]|\{\s*["}])')

_DECODER = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=str, strict=False)
_MOST_KEYS = 16_384


class Objects:
    def __init__(self, source: Source, columns: Columns) -> None:
        self._source, self._columns = source, columns
        self.headings: list[str] = []
        self._positions: dict[str, int] = {}
        self._by_key: dict[str, int] = {}
        for item in self._items():
            for key in item if isinstance(item, dict) else ():
                if key not in self._positions:
                    self._add(key)

    def rows(self) -> Iterator[Row | RowFault]:
        for number, item in enumerate(self._items(), 1):
            yield self._row(number, item)

    def _add(self, key: str) -> None:
        """Objects may spell one column's key in different ways."""
        if len(self._positions) == _MOST_KEYS:
            raise TableError(_("The file is not a table. Save it as CSV, xlsx or JSON."))
        self._positions[key] = self._by_key.setdefault(heading_key(key), len(self.headings))
        if self._positions[key] == len(self.headings):
            self.headings.append(key)

    def _row(self, number: int, item: object) -> Row | RowFault:
        if not isinstance(item, dict) or not item:
            return RowFault(number, None, _("This entry is not an object with named fields."))
        cells = [""] * len(self.headings)
        for key, value in item.items():
            parts = value if isinstance(value, list) else [value]
            if any(isinstance(part, dict | list) for part in parts):
                if name := self._columns.name_of(key):
                    return RowFault(number, name, _("Write text or a number, not an object."))
            elif value is not None:
                cell = "; ".join(map(as_cell, parts)) if parts is value else as_cell(value)
                cells[self._positions[key]] = cell
        return Row(number, cells)

    def _items(self) -> Iterator[object]:
        with self._source.text() as text:
            scanner = _Scanner(text)
            if scanner.peek() == "{":
                yield from self._first_object(scanner)
            while opening := scanner.peek():
                yield from scanner.items() if opening == "[" else [scanner.value()]

    def _first_object(self, scanner: "_Scanner") -> Iterator[object]:
        """It is either a row itself or a wrapper, which may be too large to hold."""
        fields: dict[str, object] = {}
        lacking: set[str | None] = set(self._columns.required)
        wraps = False
        for _member in scanner.members("{", "}"):
            key = str(scanner.value())
            scanner.expect(":")
            is_row = self._columns.required and not lacking
            if not is_row and scanner.at_list_of_objects():
                wraps = True
                yield from scanner.items()
            else:
                fields[key] = scanner.value()
                lacking.discard(self._columns.name_of(key))
        if not wraps:
            yield fields


class _Scanner:
    """Walks the outer brackets, and leaves each value within them to the json module."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._buffer = ""
        self._at = 0
        self._line = 1

    def peek(self) -> str:
        while True:
            if len(self._buffer) - self._at < ROW_CHARS and (more := self._text.read(256 * KB)):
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
        try:
            value, self._at = _DECODER.raw_decode(self._buffer, self._at)
        except (json.JSONDecodeError, RecursionError) as error:
            raise self._fault(getattr(error, "pos", self._at)) from None
        return value

    def at_list_of_objects(self) -> bool:
        return self.peek() == "[" and self._buffer[self._at + 1 :].lstrip().startswith("{")

    def members(self, opening: str, closing: str) -> Iterator[None]:
        self.expect(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.expect(",")
        self.expect(closing)

    def items(self) -> Iterator[object]:
        return (self.value() for _member in self.members("[", "]"))

    def _fault(self, position: int) -> TableError:
        line = self._line + self._buffer.count("\n", 0, position)
        return TableError(
            _("The JSON is broken at line {line}. Check its commas and brackets.", line=line)
        )
