"""Rows of CSV and its relatives."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from typing import IO

from services.language import _
from services.tables.errors import RowFault
from services.tables.header import Row
from services.tables.source import ROW_CHARS, Source, overlong_row

DELIMITERS = ",;\t|"


def delimited_rows(source: Source, delimiter: str) -> Iterator[Row | RowFault]:
    with source.text() as text:
        lines = _Lines(text)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            lines.row += 1
            lines.taken.clear()
            try:
                yield Row(lines.row, next(reader))
            except StopIteration:
                return
            except csv.Error:
                yield _recovered(lines, delimiter)
                reader = csv.reader(lines, reader.dialect)


class _Lines:
    """Remembers the lines of the row being read, so that they can be read again."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.row = 0
        self.taken: list[str] = []
        self.returned: deque[str] = deque()

    def __iter__(self) -> Iterator[str]:
        readline, returned, take = self._text.readline, self.returned, self.taken.append
        while line := returned.popleft() if returned else readline(ROW_CHARS):
            if len(line) == ROW_CHARS:
                raise overlong_row(self.row)
            take(line)
            yield line


def _recovered(lines: _Lines, delimiter: str) -> Row | RowFault:
    """Forgive spaces after a closing quote. Otherwise give up one line, and no more."""
    padding = re.compile(rf'(?<=")[ \xa0]+(?=[{delimiter}\r\n]|$)')
    trimmed = [padding.sub("", line) for line in lines.taken]
    if trimmed != lines.taken:
        reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            return Row(lines.row, next(reader))
        except csv.Error:
            pass
    # An unclosed quote has swallowed the rows that follow it.
    lines.returned.extendleft(reversed(lines.taken[1:]))
    if len(lines.taken[0]) > csv.field_size_limit():
        return RowFault(lines.row, None, _("A cell is too long."))
    return RowFault(lines.row, None, _("A quotation mark is not closed, or is out of place."))
