"""Rows of an xlsx workbook."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple

from services.bounds import KB, MB, TABLE_COLUMNS
from services.language import _
from services.tables.archive import Archive
from services.tables.cells import as_cell
from services.tables.errors import TableError
from services.tables.header import Columns, Row
from services.tables.source import Source, damaged_file

_LAST_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


class Sheet:
    """The one visible sheet that has the caller's columns."""

    def __init__(self, source: Source, columns: Columns) -> None:
        with _reading():
            archive = Archive(source)
            if "[Content_Types].xml" not in archive.namelist():
                raise TableError(_("The file is not a table. Save it as CSV, xlsx or JSON."))
            reader = ExcelReader(source.file, read_only=True, data_only=True, keep_links=False)
            reader.archive = archive
            with warnings.catch_warnings(action="ignore"):
                reader.read()
            self._sheet = _choose(reader.wb.worksheets, columns)
            with archive.open(self._sheet._worksheet_path) as xml:
                self._merged_down = _inspect(xml)

    def rows(self) -> Iterator[Row]:
        """A cell merged down several rows belongs to each of them."""
        carried: dict[int, tuple[int, str]] = {}
        with _reading():
            for row in _rows(self._sheet):
                for at, last in self._merged_down.get(row.number, {}).items():
                    if at < len(row.cells):
                        carried[at] = last, row.cells[at]
                for at, (last, cell) in carried.items():
                    if row.number <= last and any(row.cells):
                        row.cells.extend([""] * (at + 1 - len(row.cells)))
                        row.cells[at] = cell
                yield row


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception:
        # openpyxl lets through whatever its zip, XML and descriptor layers raise.
        raise damaged_file() from None


def _choose(sheets: list[Any], columns: Columns) -> Any:
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    found = [(header, s) for s in visible if (header := columns.best_header(_rows(s)))]
    if columns.required and sum(columns.is_complete(header) for header, _sheet in found) > 1:
        raise TableError(_("Several sheets have these columns. Put all the rows on one sheet."))
    return max(found, key=lambda pair: pair[0].fit())[1] if found else sheets[0]


def _rows(sheet: Any) -> Iterator[Row]:
    # Some writers declare too small a range, which would drop rows without a word.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            raise damaged_file()
        # Formatting can stretch a row to the sheet's last column. One more shows a wider table.
        yield Row(number, [_shown(cell) for cell in cells[: TABLE_COLUMNS + 1]])


def _shown(cell: Any) -> str:
    if type(cell.value) in (int, float) and cell.number_format.endswith("%"):
        return f"{as_cell(cell.value * 100.0)}%"
    return as_cell(cell.value)


def _inspect(xml: IO[bytes]) -> dict[int, dict[int, int]]:
    """Look for what openpyxl's streaming mode would show as empty cells.

    Returns the last row of each merged range, by its first row and its column's position.
    """
    merged: dict[int, dict[int, int]] = {}
    window = b""
    while chunk := xml.read(MB):
        window = window[-16 * KB :] + chunk
        if b"</f>" in window and (formula := _UNCALCULATED.search(window)):
            raise TableError(
                _(
                    "The formula in cell {cell} has no result. Open the file and save it again.",
                    cell=formula[1][:10].decode(),
                )
            )
        for first, last in _MERGED.findall(window):
            top, column = coordinate_to_tuple(first.decode())
            merged.setdefault(top, {})[column - 1] = coordinate_to_tuple(last.decode())[0]
    return merged
