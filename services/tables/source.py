"""A file's bytes, unpacked if gzipped and held to a size limit."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from services.bounds import KB, MB, TABLE_CELL_CHARS, TABLE_COLUMNS, TABLE_ROW_CHARS
from services.language import _
from services.runtime.lazy import once
from services.tables.errors import RowFault, TableError, TableTooLargeError
from services.text.decoding import DecodingError, Encoding, NotTextError, encoding_of, open_text


class Source:
    def __init__(self, file: IO[bytes], max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._packed = file
        self.packed_size = file.seek(0, io.SEEK_END)
        self.check_size(self.packed_size)
        file.seek(0)
        zipped = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        self.file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")) if zipped else file
        self.head = next(self._chunks(), b"")[: 4 * KB]
        if zipped:
            # Meets a bomb or a broken archive now, before any row has been handed out.
            for _chunk in self._chunks():
                pass

    @once
    def encoding(self) -> Encoding:
        try:
            return encoding_of(self.file)
        except NotTextError:
            raise not_a_table() from None

    @property
    def progress(self) -> float:
        return self._packed.tell() / (self.packed_size or 1)

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        try:
            with open_text(self.file, self.encoding) as text:
                yield text
        except DecodingError as error:
            raise TableError(error.text) from None

    def check_size(self, size: int) -> None:
        if size > self.max_bytes:
            limit = f"{self.max_bytes / MB:g}"
            raise TableTooLargeError(
                _("The file is larger than {limit} MB, counted after unpacking.", limit=limit)
            )

    def _chunks(self) -> Iterator[bytes]:
        self.file.seek(0)
        size = 0
        try:
            while chunk := self.file.read(MB):
                size += len(chunk)
                self.check_size(size)
                yield chunk
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise damaged_file() from None


def not_a_table() -> TableError:
    return TableError(_("The file is not a table. Save it as CSV, xlsx or JSON."))


def damaged_file() -> TableError:
    return TableError(_("The file is damaged or incomplete. Save it again."))


def overlong_row(number: int) -> TableError:
    limit = f"{TABLE_ROW_CHARS:,}"
    return TableTooLargeError(
        _("Row {row} is too long. The limit is {limit} characters.", row=number, limit=limit)
    )


def overlong_cell(number: int) -> RowFault:
    limit = f"{TABLE_CELL_CHARS:,}"
    return RowFault(number, None, _("The text is longer than {limit} characters.", limit=limit))


def too_many_rows(limit: int) -> TableError:
    return TableTooLargeError(_("The file has more than {limit} rows.", limit=f"{limit:,}"))


def too_many_columns() -> TableError:
    limit = f"{TABLE_COLUMNS:,}"
    return TableTooLargeError(_("The file has more than {limit} columns.", limit=limit))
