"""Turns batches of cells into transactions, a column at a time."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from agents.sentinel.ingest.card_tokens import CardTokens
from agents.sentinel.ingest.fields import FIELDS
from agents.sentinel.ingest.rates import DatedRates
from agents.sentinel.ingest.tables import Value
from agents.sentinel.ingest.upload import Cells, Conventions
from agents.sentinel.ingest.values import read_plain_column, readers
from services.language import counted
from services.tables import CellError

_FRESH_RATE = timedelta(days=31)
_SHOWN_CURRENCY_CHARS = 20


class Parsed(NamedTuple):
    columns: dict[str, list[Any]]
    refused: dict[int, str]
    """The reason, by position in the batch."""


class Parser:
    """A bad cell costs its row if the field is needed, and otherwise only itself."""

    def __init__(
        self, fields: Sequence[str], conventions: Conventions, rates: DatedRates, cards: CardTokens
    ) -> None:
        self._fields = fields
        self._readers = readers(conventions, cards)
        self._amounts = conventions.amounts
        self._rates = rates
        self._unread: Counter[tuple[str, str]] = Counter()
        self._first_unread: dict[tuple[str, str], int] = {}
        self._stale: set[str] = set()
        self._unknown: Counter[str] = Counter()

    def parse(self, cells: Cells) -> Parsed:
        refused: dict[int, str] = {}
        parsed = Parsed(
            {name: self._column(name, cells, refused) for name in self._fields}, refused
        )
        self._reconcile_currencies(cells.columns["amount"], parsed)
        for name in FIELDS.required:
            if None in (values := parsed.columns[name]):
                for at in (at for at, value in enumerate(values) if value is None):
                    refused.setdefault(at, f"{name}: The cell is empty.")
        parsed.columns["amount_usd"] = self._in_dollars(parsed)
        return parsed

    def notices(self) -> list[str]:
        return [
            *(
                f"{name} was left empty in {counted(count, 'row')}, first in row"
                f" {self._first_unread[name, cause]}: {cause}"
                for (name, cause), count in self._unread.items()
            ),
            *(
                f"No exchange rate is held for {currency} ({counted(count, 'row')} rejected)."
                " Add it to the rates file, PAYAN_AML_RATES, and upload again."
                for currency, count in self._unknown.most_common(10)
            ),
            *(
                f"Some {currency} amounts were converted at a rate more than"
                f" {_FRESH_RATE.days} days from their booking date."
                for currency in sorted(self._stale)
            ),
        ]

    def _column(self, name: str, cells: Cells, refused: dict[int, str]) -> list[Value]:
        read, column = self._readers[name], cells.columns[name]
        with suppress(CellError):
            return read_plain_column(name, column) or list(map(read, column))
        values: list[Value] = []
        for cell in column:
            try:
                values.append(read(cell))
            except CellError as error:
                at = len(values)
                values.append(None)
                if name in FIELDS.required or name == "transaction_id":
                    refused.setdefault(at, f"{name}: {error.cause}")
                else:
                    self._unread[name, str(error.cause)] += 1
                    self._first_unread.setdefault((name, str(error.cause)), cells.rows[at])
        return values

    def _reconcile_currencies(self, amounts: Sequence[str], parsed: Parsed) -> None:
        """An amount may name its currency too, as in "€20"."""
        if _is_bare("".join(amounts)):
            return
        currencies = parsed.columns["currency"]
        for at, cell in enumerate(amounts):
            if _is_bare(cell) or parsed.columns["amount"][at] is None:
                continue
            named = self._amounts.parse(cell).currency
            if currencies[at] is None:
                currencies[at] = named
            # Many currencies are written with a bare dollar sign.
            elif named and named != currencies[at] and "$" not in cell:
                parsed.refused.setdefault(
                    at, f"amount: It is in {named}, unlike the currency column."
                )

    def _in_dollars(self, parsed: Parsed) -> list[float | None]:
        columns = (parsed.columns[name] for name in ("booking_datetime", "amount", "currency"))
        rates: dict[tuple[str, str], float | None] = {}
        dollars: list[float | None] = [None] * len(parsed.columns["amount"])
        for at, (moment, amount, currency) in enumerate(zip(*columns, strict=True)):
            if at in parsed.refused:
                continue
            if (key := (moment[:10], currency)) not in rates:
                rates[key] = self._rate(date.fromisoformat(key[0]), currency)
            if rate := rates[key]:
                dollars[at] = float(amount) / rate
            else:
                shown = currency[:_SHOWN_CURRENCY_CHARS]
                self._unknown[shown] += 1
                parsed.refused[at] = f"currency: Unknown currency {shown}: no rate is held for it."
        return dollars

    def _rate(self, day: date, currency: str) -> float | None:
        if (rate := self._rates.on(day, currency)) is None:
            return None
        if abs(rate.day - day) > _FRESH_RATE:
            self._stale.add(currency)
        return rate.per_usd


def _is_bare(amount: str) -> bool:
    return amount.replace(".", "").isdigit()
