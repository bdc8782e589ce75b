"""Reads tables as people really save them, and writes CSV that is safe to open."""

from services.tables.amounts import Amount, Amounts, currency_of
from services.tables.cells import all_match, is_missing, parse_boolean
from services.tables.dates import DateOrder, Dates
from services.tables.errors import (
    AmbiguousDatesError,
    CellError,
    MissingColumnsError,
    RowFault,
    TableError,
    TableTooLargeError,
)
from services.tables.evidence import survey
from services.tables.header import Columns, Row, heading_key
from services.tables.reader import Table
from services.tables.writer import write_csv

__all__ = [
    "AmbiguousDatesError",
    "Amount",
    "Amounts",
    "CellError",
    "Columns",
    "DateOrder",
    "Dates",
    "MissingColumnsError",
    "Row",
    "RowFault",
    "Table",
    "TableError",
    "TableTooLargeError",
    "all_match",
    "currency_of",
    "heading_key",
    "is_missing",
    "parse_boolean",
    "survey",
    "write_csv",
]
