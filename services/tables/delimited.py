"""Rows of CSV and its relatives."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from typing import IO

from services.bounds import TABLE_CELL_CHARS, TABLE_ROW_CHARS
from services.language import _
from services.tables.errors import RowFault, TableError
from services.tables.header import Row
from services.tables.source import Source, overlong_cell, overlong_row

DELIMITERS = ",;\t|"
_MISQUOTED = _("A quotation mark is not closed, or is out of place.")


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
        self._returned: deque[str] = deque()
        self._reread_until = 0
        self._spare_chars = TABLE_ROW_CHARS

    def __iter__(self) -> Iterator[str]:
        readline, returned, taken = self._text.readline, self._returned, self.taken
        size = 0
        while line := returned.popleft() if returned else readline(TABLE_ROW_CHARS + 1):
            size = size + len(line) if taken else len(line)
            if size > TABLE_ROW_CHARS:
                raise overlong_row(self.row)
            taken.append(line)
            yield line

    def give_back(self) -> None:
        """Every line of the row but its first, to be read again."""
        lines = self.taken[1:]
        # If each line swallowed all the rest, reading would take time with their square.
        given_back_before = lines[: max(self._reread_until - self.row, 0)]
        self._spare_chars -= sum(map(len, given_back_before))
        if self._spare_chars < 0:
            raise TableError(_MISQUOTED)
        self._reread_until = max(self._reread_until, self.row + len(lines))
        self._returned.extendleft(reversed(lines))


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
    lines.give_back()
    if len(lines.taken[0]) > TABLE_CELL_CHARS:
        return overlong_cell(lines.row)
    return RowFault(lines.row, None, _MISQUOTED)
