"""An uploaded table as batches of cells by field, with its dates and decimal mark settled."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO, NamedTuple

from agents.sentinel.ingest.fields import ALIASES, CLOCK_HEADINGS, FIELDS, OTHER_DATE_HEADINGS
from services import bounds
from services.errors import InvalidRequestError
from services.language import Text
from services.tables import (
    AmbiguousDatesError,
    Amounts,
    Columns,
    DateOrder,
    Dates,
    RowFault,
    Table,
    heading_key,
)

BATCH_ROWS = 5_000
"""Each batch is one short write, so other users of the database get their turn."""

_CLOCK = re.compile(r"\s*\d{1,2}:\d\d")
_AMBIGUOUS = (
    "Row {row}: the file does not settle whether {date} has the day or the month first. Choose"
    " the order, or write dates as year-month-day."
)


class Cells(NamedTuple):
    rows: Sequence[int]
    columns: dict[str, Sequence[str]]
    faults: list[RowFault]


class Conventions(NamedTuple):
    amounts: Amounts
    booking_dates: Dates
    due_dates: Dates


class Upload:
    def __init__(self, file: IO[bytes], mapping: Mapping[str, str]) -> None:
        names = _column_names(mapping)
        self._table = table = Table(
            file,
            _columns(names, mapping),
            max_bytes=bounds.TRANSACTIONS_BYTES,
            max_rows=bounds.TRANSACTION_ROWS,
        )
        self._positions = {
            field: table.positions[name] for field, name in names.items() if name in table.positions
        }
        self.notices = [str(notice) for notice in table.notices]
        self.fields = list(self._positions)
        taken = set(self._positions.values())
        spare = {heading_key(h): at for at, h in enumerate(table.headings) if at not in taken}
        for heading in (*CLOCK_HEADINGS, *OTHER_DATE_HEADINGS):
            if (at := spare.get(heading_key(heading))) is not None:
                self._positions.setdefault("clock" if heading in CLOCK_HEADINGS else heading, at)

    def batches(self, progress: Callable[[float], None]) -> Iterator[Cells]:
        for numbers, cells, faults in self._table.batches(BATCH_ROWS, [*self._positions.values()]):
            columns = dict(zip(self._positions, cells, strict=True))
            if clocks := columns.pop("clock", None):
                columns["booking_datetime"] = list(map(_timed, columns["booking_datetime"], clocks))
            yield Cells(numbers, columns, faults)
            progress(self._table.progress)

    def survey(self, order: DateOrder | None, progress: Callable[[float], None]) -> Conventions:
        """A date column goes by its own evidence first, and then by that of the others."""
        amounts = Amounts(semicolons=self._table.delimiter == ";")
        booking, due, anywhere = Dates(), Dates(), Dates()
        doubt = None
        for rows, columns, _faults in self.batches(progress):
            amounts.observe_column(columns["amount"])
            at = booking.observe_column(times := columns["booking_datetime"])
            if at is not None and doubt is None:
                doubt = {"row": rows[at], "date": times[at].strip()}
            due.observe_column(columns.get("kyc_due_date", ()))
            for name in OTHER_DATE_HEADINGS:
                anywhere.observe_column(columns.get(name, ()))
        anywhere.learn_from(booking, due)
        booking_order = order or booking.order or anywhere.order
        if doubt and not booking_order:
            raise AmbiguousDatesError(Text(_AMBIGUOUS, doubt))
        return Conventions(
            amounts, Dates(booking_order), Dates(due.order or order or anywhere.order)
        )


def _column_names(mapping: Mapping[str, str]) -> dict[str, str]:
    """The reader knows a mapped field by its heading. Two fields may share one column."""
    fields = (*FIELDS.required, *FIELDS.optional)
    if not set(mapping) <= set(fields):
        raise InvalidRequestError(Text("The mapping names a field that transactions do not have."))
    spelt = {heading_key(field): field for field in fields}
    names = {field: mapping.get(field) or field for field in fields}
    return {field: spelt.setdefault(heading_key(name), name) for field, name in names.items()}


def _columns(names: Mapping[str, str], mapping: Mapping[str, str]) -> Columns:
    needed = [name for f, name in names.items() if f in FIELDS.required or mapping.get(f)]
    return Columns(
        required=list(dict.fromkeys(needed)),
        optional=[name for name in names.values() if name not in needed],
        aliases={field: found for field, found in ALIASES.items() if not mapping.get(field)},
    )


def _timed(day: str, clock: str) -> str:
    """Some files keep the time of day in a column of its own."""
    if ":" in day or ":" not in clock:
        return day
    return f"{day.strip()} {clock.strip()}" if _CLOCK.match(clock) else clock
