"""Exchange rates by day: the ECB's history, overlaid with the operator's own file."""

import csv
import io
import zipfile
from bisect import bisect_right
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from currency_converter import CURRENCY_FILE

from agents.sentinel.ingest.errors import RatesFileError
from services import bounds
from services.tables import CellError, Columns, RowFault, Table, TableError, survey

_COLUMNS = Columns(required=("date", "currency", "per_usd"))


class Rate(NamedTuple):
    day: date
    per_usd: float


class DatedRates:
    """A currency in the operator's file takes all its rates from there."""

    def __init__(self, path: Path | None) -> None:
        self._supplied = _read(path) if path else {}

    def on(self, day: date, currency: str) -> Rate | None:
        """The latest rate up to that day, or the first if the day comes before them all."""
        if currency == "USD":
            return Rate(day, 1.0)
        rates = self._supplied.get(currency) or _ecb().get(currency)
        if not rates:
            return None
        return rates[max(bisect_right(rates, day, key=lambda rate: rate.day) - 1, 0)]


@cache
def _ecb() -> dict[str, list[Rate]]:
    """Read directly, because the package's own loader fills gaps with later rates."""
    rates: dict[str, list[Rate]] = {}
    with zipfile.ZipFile(CURRENCY_FILE) as archive, archive.open(archive.namelist()[0]) as file:
        for row in csv.DictReader(io.TextIOWrapper(file, "ascii")):
            day, dollar = date.fromisoformat(row.pop("Date")), float(row["USD"])
            for currency, per_euro in (row | {"EUR": "1"}).items():
                if per_euro not in ("", "N/A"):
                    rates.setdefault(currency, []).append(Rate(day, float(per_euro) / dollar))
    return {currency: sorted(found) for currency, found in rates.items()}


def _read(path: Path) -> dict[str, list[Rate]]:
    try:
        with path.open("rb") as file:
            table = Table(file, _COLUMNS, max_bytes=bounds.RATES_BYTES, max_rows=bounds.RATE_ROWS)
            return _rates_in(table)
    except OSError:
        raise RatesFileError("It cannot be opened.") from None
    except TableError as error:
        raise RatesFileError(error.text) from None


def _rates_in(table: Table) -> dict[str, list[Rate]]:
    mark: Literal["."] | None = None if table.delimiter == ";" else "."
    amounts, dates = survey(table, amounts=["per_usd"], dates=["date"], decimal_mark=mark)
    rates: dict[str, dict[date, float]] = {}
    for row in table:
        if isinstance(row, RowFault):
            raise RatesFileError(f"Row {row.row}: {row.cause}")
        cells = {name: cell.strip() for name, cell in table.named(row).items()}
        try:
            day, rate = dates.parse_date(cells["date"]), float(amounts.parse(cells["per_usd"])[0])
        except CellError as error:
            raise RatesFileError(f"Row {row.number}: {error.cause}") from None
        if rate <= 0:
            raise RatesFileError(f"Row {row.number}: a rate must be above zero.")
        if rates.setdefault(cells["currency"].upper(), {}).setdefault(day, rate) != rate:
            raise RatesFileError(f"Row {row.number}: that day already has another rate.")
    return {code: sorted(map(Rate._make, by_day.items())) for code, by_day in rates.items()}
