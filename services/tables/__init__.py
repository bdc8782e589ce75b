"""Reads a table of named columns from a CSV file."""

import csv
import io
from dataclasses import dataclass

from services.language import _
from services.tables.errors import AmbiguousDatesError, RowFault, TableError
from services.tables.writer import write_csv

__all__ = ["AmbiguousDatesError", "RowFault", "TableError", "read_rows", "write_csv"]


@dataclass(frozen=True)
class Row:
    number: int
    """Counted as a spreadsheet shows it: the header is row 1."""
    cells: dict[str, str]


def read_rows(content: bytes) -> list[Row]:
    try:
        lines = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    except (UnicodeDecodeError, csv.Error):
        raise TableError(_("The file is not a CSV file in UTF-8.")) from None
    header = [name.strip().lower() for name in next(iter(lines), [])]
    return [
        Row(number, dict(zip(header, line, strict=False)))
        for number, line in enumerate(lines[1:], 2)
        if any(cell.strip() for cell in line)
    ]
