"""Turns one row of a catalogue file into a record, or says in plain words why it cannot."""

import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import regex
from pydantic import ValidationError

from agents.catalogue.record import Record, Wording
from agents.catalogue.vocabulary import CardType, Lifestyle, Tier
from services import bounds
from services.language import Language, Text, _
from services.tables import (
    Amounts,
    CellError,
    Columns,
    Dates,
    RowFault,
    currency_of,
    is_missing,
    parse_boolean,
)

_REQUIRED = ("title", "description", "tiers")
_NOT_COLUMNS = ("translations", "estimate")
COLUMNS = Columns(
    required=_REQUIRED,
    optional=[
        *(name for name in Record.model_fields if name not in (*_REQUIRED, *_NOT_COLUMNS)),
        *(f"{name}_{language}" for language in Language for name in Wording.model_fields),
    ],
    aliases={
        "title": ["benefit title", "offer title", "benefit name", "offer name"],
        "description": ["benefit description", "offer description", "details"],
        "tiers": ["tier", "card tiers", "card tier"],
        "issuer": ["bank", "issuing bank"],
        "card_name": ["card names"],
        "cities": ["city"],
        "contexts": ["context"],
        "conditions": ["condition", "terms and conditions", "terms & conditions", "terms"],
        "min_spend": ["minimum spend"],
        "valid_from": ["start date"],
        "valid_until": [
            "valid till",
            "valid to",
            "valid up to",
            "end date",
            "expiry date",
            "expiry",
        ],
        "source_url": ["source link", "url"],
        "checked_on": ["last checked"],
    },
)
AMOUNT_COLUMNS = ("value", "min_spend")
DATE_COLUMNS = ("valid_from", "valid_until", "checked_on")

_CHOICES = {
    "tiers": [*Tier, "all"],
    "card_type": list(CardType),
    "contexts": list(Lifestyle),
    "kind": ["benefit", "good_to_know"],
    "status": ["current", "old", "withdrawn", "superseded"],
    "value_kind": ["saving", "cover"],
    "source_kind": ["official", "copy", "relayed", "secondary"],
}
_NO_END = frozenset({"no expiry", "no end date", "never", "ongoing"})
_SPREADSHEET_ERROR = regex.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!|#{3,})")
_INVISIBLE = regex.compile(r"\x1b\[[\d;]*m|(?![\t\n])[\p{Cc}\p{Cs}\u200b\ufeff]")
# No language needs so many, and normalising them takes time with the square of their number.
_PILED_ACCENTS = regex.compile(r"[\p{M}\uff9e\uff9f]{31}")
_ANY_SEPARATOR = regex.compile(r"[,/|&\n]|\band\b", regex.IGNORECASE)


def to_record(
    number: int, cells: Mapping[str, str], amounts: Amounts, dates: Dates
) -> Record | RowFault:
    fields: dict[str, object] = {}
    # The currency comes first, so that each amount can be held against it.
    for column in sorted(cells, key=lambda name: name != "currency"):
        cell = cells[column]
        try:
            if is_missing(cell) and (column != "id" or not cell.strip()):
                continue
            if _SPREADSHEET_ERROR.fullmatch(cell.strip()):
                raise CellError(_("The cell holds a spreadsheet error, not a value."))
            if column in AMOUNT_COLUMNS:
                amount, currency = amounts.parse(cell)
                if currency and fields.setdefault("currency", currency) != currency:
                    raise CellError(_("The amount is not in the row's currency."))
                # 500.00 and 500 must give the same record, and so the same id.
                fields[column] = Decimal(f"{amount.normalize():f}")
            else:
                fields[column] = _value(column, _tidy(cell), dates)
        except CellError as error:
            return RowFault(number, column, error.cause)
    try:
        return Record.model_validate(fields).with_id()
    except ValidationError as error:
        return RowFault(number, *_explained(error.errors()[0]))


def to_columns(record: Record) -> dict[str, object]:
    """A record under the names that a file gives its columns, ready for JSON."""
    columns = record.model_dump(mode="json", exclude={"estimate"})
    for language, wording in columns.pop("translations").items():
        columns |= {f"{name}_{language}": text for name, text in wording.items() if text}
    for name in AMOUNT_COLUMNS:
        if (amount := getattr(record, name)) is not None:
            columns[name] = int(amount) if amount == int(amount) else float(amount)
    return columns


def _tidy(cell: str) -> str:
    lines = regex.sub(r"\r\n?|_x000D_\n?", "\n", cell).replace("\xa0", " ")
    visible = _INVISIBLE.sub("", lines)
    if _PILED_ACCENTS.search(visible):
        raise CellError(_("A character is damaged. Type it again."))
    return unicodedata.normalize("NFC", visible).strip()


def _value(column: str, text: str, dates: Dates) -> object:
    match column:
        case "valid_until" if text.lower() in _NO_END:
            return None
        case _ if column in DATE_COLUMNS:
            return dates.parse_date(text)
        case "sample" | "worldwide":
            return parse_boolean(text)
        case "currency":
            return currency_of(text) or text
        case "tiers" | "contexts":
            return _ANY_SEPARATOR.sub(";", text)
        case "cities" if ";" not in text:
            return regex.sub(r"[,|\n]", ";", text)
        case "kind" | "status" | "value_kind" | "source_kind":
            return "_".join(text.lower().split())
        case _:
            return text


def _explained(fault: Mapping[str, Any]) -> tuple[str, Text]:
    """The column and the cause, from pydantic's fault. The cell itself is never quoted."""
    match fault["loc"]:
        case ():
            return "valid_until", _("The last day is before the first day.")
        case ("translations", language, name, *_rest):
            column = f"{name}_{Language(language)}"
        case location:
            column = str(location[0])
    match fault["type"]:
        case "missing" | "too_short":
            return column, _("This cell must be filled in.")
        case "string_too_long":
            limit = fault["ctx"]["max_length"]
            return column, _("The text is longer than {limit} characters.", limit=limit)
        case "too_long":
            limit = bounds.RECORD_LIST_ITEMS
            return column, _("The list has more than {limit} items.", limit=limit)
    return column, _expectation(column)


def _expectation(column: str) -> Text:
    match column:
        case _ if column in _CHOICES:
            return _("Use only these words: {choices}.", choices=_CHOICES[column])
        case "market":
            return _("Write the country's two-letter code, such as IN.")
        case "currency":
            return _("Write the currency's three-letter code, such as INR.")
        case "source_url":
            return _("Write a full link that starts with https:// or http:// and has no spaces.")
        case "source_date":
            return _("This is not a date. Write it as year-month-day.")
        case _:
            return _("The number is negative, too large or not valid here.")
