"""Streams the rows of a table, whatever format it was saved in."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO

from services.bounds import KB, TABLE_BLANK_ROWS, TABLE_COLUMNS
from services.language import Text, _
from services.tables import json_objects, json_stream
from services.tables.batch import Batch, batch_of
from services.tables.delimited import DELIMITERS, Delimited, delimited_rows
from services.tables.errors import MissingColumnsError, RowFault, TableError
from services.tables.header import Columns, Row
from services.tables.source import Source, not_a_table, too_many_columns, too_many_rows

_ZIP, _OLD_OFFICE, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"


class _Tally:
    """Holds one pass to the limit on rows."""

    def __init__(self, limit: int | None) -> None:
        self._limit = limit
        self._rows = self._blanks = 0

    def add_rows(self, count: int) -> None:
        self._rows += count
        if self._limit and self._rows > self._limit:
            raise too_many_rows(self._limit)

    def add_blank(self) -> None:
        self._blanks += 1
        if self._limit and self._blanks > self._limit + TABLE_BLANK_ROWS:
            raise too_many_rows(self._limit)


class Table:
    """Each pass yields a Row or a RowFault for every row below the header that is not blank.

    The file must be seekable and stay open. Passes may be repeated, but not interleaved.
    """

    def __init__(
        self, file: IO[bytes], columns: Columns, *, max_bytes: int, max_rows: int | None = None
    ) -> None:
        self._source = Source(file, max_bytes)
        self._columns = columns
        self._max_rows = max_rows
        self._rows: Callable[[], Iterator[Row | RowFault]]
        self._is_text = False
        self.notices: list[Text] = []
        """For whoever gave the file, such as that its encoding is a guess."""
        self.delimiter: str | None = None
        """None for xlsx and JSON."""
        header = self._open()
        if header is None or not header.cells:
            raise TableError(_("The file is empty."))
        if "".join(header.cells[TABLE_COLUMNS:]).strip():
            raise too_many_columns()
        self._header_row = header.number
        self.headings = [heading.strip() for heading in header.cells[:TABLE_COLUMNS]]
        """As the file has them."""
        self.positions = columns.positions(self.headings)
        """Where in a row's cells to find each of the caller's columns that is present."""
        if missing := [name for name in columns.required if name not in self.positions]:
            raise MissingColumnsError(missing, self.headings)

    @property
    def progress(self) -> float:
        """Roughly how far the current pass has come, from 0 to 1."""
        return self._source.progress

    def named(self, row: Row) -> dict[str, str]:
        """A row's cells by column. `positions` is quicker for very many rows."""
        return {name: row.cells[position] for name, position in self.positions.items()}

    def __iter__(self) -> Iterator[Row | RowFault]:
        return self._kept(self._rows(), _Tally(self._max_rows))

    def batches(self, size: int, positions: Sequence[int]) -> Iterator[Batch]:
        """A pass of `size` rows at a time, with the columns at these positions. Far quicker."""
        tally = _Tally(self._max_rows)
        if self.delimiter is None:
            rows = self._kept(self._rows(), tally)
            while batch := batch_of(islice(rows, size), positions):
                yield batch
            return
        with self._source.text() as text:
            delimited = Delimited(text, self.delimiter)
            unchecked = delimited.rows()
            for _row in islice(unchecked, self._header_row):
                pass
            rows = self._kept(unchecked, tally)
            while True:
                if batch := delimited.regular_batch(size, len(self.headings), positions):
                    tally.add_rows(len(batch.numbers))
                elif not (batch := batch_of(islice(rows, size), positions)):
                    return
                yield batch

    def _kept(self, rows: Iterator[Row | RowFault], tally: _Tally) -> Iterator[Row | RowFault]:
        width = len(self.headings)
        for row in rows:
            if isinstance(row, Row):
                number, cells = row
                if number <= self._header_row:
                    continue
                if not (cells and (cells[0].strip() or "".join(cells).strip())):
                    tally.add_blank()
                    continue
                if len(cells) != width or "\ufffd" in "".join(cells):
                    row = self._checked(row)
            elif row.row <= self._header_row:
                continue
            tally.add_rows(1)
            yield row

    def _open(self) -> Row | None:
        """Choose how rows are read, and return the header."""
        source = self._source
        if source.head.startswith(_OLD_OFFICE):
            raise TableError(
                _("The file is an old xls workbook or has a password. Save it as xlsx or CSV.")
            )
        if source.head.startswith(_PDF):
            raise not_a_table()
        if source.head.startswith(_ZIP):
            # openpyxl is slow to import, and most files do not need it.
            from services.tables.workbook import Sheet

            self._rows = Sheet(source, self._columns).rows
            header = self._columns.best_header(self._rows())
            return header.row if header else None
        self._is_text, self.notices = True, source.encoding.notices
        with source.text() as text:
            opening = text.read(4 * KB)
        if json_stream.START.match(opening):
            objects = json_objects.Objects(source, self._columns, self._max_rows)
            self._rows = objects.rows
            return Row(0, objects.headings)
        headers = {
            delimiter: header
            for delimiter in DELIMITERS
            if (header := self._columns.best_header(delimited_rows(source, delimiter)))
        }
        if not headers:
            return None
        self.delimiter = max(headers, key=lambda delimiter: headers[delimiter].fit())
        self._rows = partial(delimited_rows, source, self.delimiter)
        return headers[self.delimiter].row

    def _checked(self, row: Row) -> Row | RowFault:
        width = len(self.headings)
        # In a workbook, a note beside the table shifts nothing.
        if self.delimiter and "".join(row.cells[width:]).strip():
            cause = _(
                "The row has more cells than the header. Put quotation marks around any cell"
                " that holds the separator."
            )
            return RowFault(row.number, None, cause)
        row = Row(row.number, row.cells[:width] + [""] * (width - len(row.cells)))
        for name, position in self.positions.items() if self._is_text else ():
            if "\ufffd" in row.cells[position]:
                return RowFault(row.number, name, _("A character is damaged. Type it again."))
        return row
