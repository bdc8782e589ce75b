"""Reads an operator's products from CSV, TSV, xlsx or JSON. Every row is a product or a fault."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from agents.advisor.product import CURRENCIES, CardTier, Product, ProductType
from agents.banking_guides.guides import Source
from services import bounds
from services.language import Language, Text
from services.safety.card_numbers import contains_card_number, hide_card_numbers
from services.tables import (
    Amounts,
    CellError,
    Columns,
    RowFault,
    Table,
    TableError,
    is_missing,
    parse_boolean,
    survey,
)
from services.text.words import spaced_words, words

_MONEY = ("min_amount", "max_amount", "annual_fee")
_NUMBERS = ("rate", "rate_max", "min_months", "max_months", "min_age", "max_age")
_FLAGS = ("shariah_compliant", "premium", "fictional")
_SUMMARIES = {
    "summary" if language is Language.ENGLISH else f"summary_{language}": language
    for language in Language
}
_PROVENANCE = ("source", "source_url", "source_date")
_CHOICES: dict[str, dict[str, str]] = {
    "market": {"in": "IN", "india": "IN", "bd": "BD", "bangladesh": "BD"},
    "type": {kind.value: kind.value for kind in ProductType},
    "card_tier": {tier.lower(): tier for tier in get_args(CardTier)},
    "amount_per": {"month": "month", "monthly": "month", "year": "year", "yearly": "year"},
}
COLUMNS = Columns(
    required=("market", "type", "name"),
    optional=(
        *("id", "currency", "card_tier", "amount_per"),
        *(*_MONEY, *_NUMBERS, *_FLAGS, *_SUMMARIES, *_PROVENANCE),
    ),
    aliases={
        "name": ["product name", "product"],
        "type": ["product type"],
        "rate": ["interest rate", "profit rate"],
        "min_amount": ["min balance", "minimum balance"],
        "shariah_compliant": ["shariah", "islamic"],
    },
)


@dataclass(frozen=True)
class ProductFile:
    products: list[Product]
    faults: list[RowFault]
    ignored_columns: list[str]
    notices: Sequence[Text] = ()


def read_products(path: Path) -> ProductFile:
    table = _open(path)
    amounts, _dates = survey(table, amounts=_MONEY)
    products: list[Product] = []
    faults = []
    taken: set[tuple[str, str, str]] = set()
    for row in table:
        if isinstance(row, RowFault):
            faults.append(row)
            continue
        read = _read(row.number, table.named(row), amounts)
        if isinstance(read, RowFault):
            faults.append(read)
            continue
        keys = [(read.market, "name", spaced_words(read.name)), (read.market, "id", read.id)]
        if column := next((key[1] for key in keys if key in taken), None):
            cause = Text("An earlier row has the same {column}.", {"column": column})
            faults.append(RowFault(row.number, column, cause))
        else:
            taken.update(keys)
            products.append(read)
    if not products and not faults:
        raise TableError(Text("The file has a header, but no rows below it."))
    ignored = [
        hide_card_numbers(heading)[: bounds.NAME_CHARS]
        for position, heading in enumerate(table.headings)
        if heading and position not in table.positions.values()
    ]
    return ProductFile(products, faults, ignored, table.notices)


def _open(path: Path) -> Table:
    try:
        with path.open("rb") as file:
            content = io.BytesIO(file.read(bounds.PRODUCTS_BYTES + 1))
    except OSError as error:
        cause = {"cause": error.strerror}
        raise TableError(Text("The products file cannot be opened: {cause}.", cause)) from None
    return Table(content, COLUMNS, max_bytes=bounds.PRODUCTS_BYTES, max_rows=bounds.PRODUCT_ROWS)


def _read(row: int, cells: dict[str, str], amounts: Amounts) -> Product | RowFault:
    values: dict[str, Any] = {}
    # In the columns' own order, so that the market is known before any amount is read.
    for column in (*COLUMNS.required, *COLUMNS.optional):
        cell = cells.get(column, "")
        try:
            if not is_missing(cell):
                values[column] = _value(column, cell, values.get("market", ""), amounts)
            elif column in COLUMNS.required:
                raise CellError(Text("This cell must be filled in."))
        except CellError as error:
            return RowFault(row, column, error.cause)
    for column in ("source", "source_date"):
        if column not in values and not values.get("fictional"):
            cause = Text("Give a source and a source_date, or set fictional to yes.")
            return RowFault(row, column, cause)
    try:
        return _product(values)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = Text("{cause}.", {"cause": fault["msg"].removeprefix("Value error, ")})
        return RowFault(row, str(fault["loc"][0]) if fault["loc"] else None, cause)


def _value(column: str, cell: str, market: str, amounts: Amounts) -> object:
    if contains_card_number(cell):
        raise CellError(Text("The row holds a full card number. Remove it."))
    if choices := _CHOICES.get(column):
        if choice := choices.get("_".join(words(cell))):
            return choice
        allowed = list(dict.fromkeys(choices.values()))
        raise CellError(Text("Write one of: {allowed}.", {"allowed": allowed}))
    if column in _FLAGS:
        return parse_boolean(cell)
    if column in _NUMBERS:
        return cell.strip().removesuffix("%").strip().replace(",", ".")
    if column in _MONEY:
        amount = amounts.parse(cell)
        _check_currency(amount.currency, market)
        return amount.number
    cell = " ".join(cell.split())
    if column == "currency":
        _check_currency(cell.upper(), market)
    if column == "name" and not words(cell):
        raise CellError(Text("A name needs letters or digits."))
    if column == "source_url" and not re.fullmatch(r"https?://\S+", cell):
        raise CellError(Text("Write an address that starts with https:// or http://."))
    if column == "source_date":
        try:
            return date.fromisoformat(cell).isoformat()
        except ValueError:
            raise CellError(Text("Write the date as YYYY-MM-DD.")) from None
    return cell


def _check_currency(currency: str | None, market: str) -> None:
    if currency not in (None, CURRENCIES[market]):
        raise CellError(Text("This market's amounts are in {code}.", {"code": CURRENCIES[market]}))


def _product(values: dict[str, Any]) -> Product:
    source = Source(
        title=values.get("source", "The operator's file"),
        url=values.get("source_url"),
        date=values.get("source_date"),
        fictional=values.get("fictional", False),
    )
    monthly = values["type"] in (ProductType.DPS, ProductType.MONTHLY_SIP)
    return Product.model_validate(
        {"id": "-".join(words(values["name"])), "amount_per": "month" if monthly else None}
        | {name: value for name, value in values.items() if name in Product.model_fields}
        | {
            "summary": {lang: values[name] for name, lang in _SUMMARIES.items() if name in values},
            "rate_date": source.date,
            "citation": source,
            "sources": [source],
        }
    )
