"""Reads catalogues: the two that are built in, and files that people supply."""

from datetime import date
from typing import Literal

from pydantic import ValidationError

from agents.benefits.record import Record
from services.bundled import DATA, read_toml
from services.language import _
from services.tables import RowFault, read_rows, write_csv


def built_in_records(name: Literal["sample", "sourced"]) -> list[Record]:
    return [
        Record.model_validate(entry | {"sample": name == "sample"})
        for path in sorted((DATA / "benefits" / name).glob("*.toml"))
        for entry in read_toml(path)["benefit"]
    ]


def read_catalogue(
    content: bytes, date_order: Literal["dmy", "mdy"] | None = None
) -> tuple[list[Record], list[RowFault]]:
    """Every row becomes a record or a fault."""
    records: dict[str, Record] = {}
    faults = []
    for row in read_rows(content):
        try:
            record = Record.model_validate(row.cells).with_id()
        except ValidationError as error:
            first = error.errors()[0]
            column = str(first["loc"][0]) if first["loc"] else None
            faults.append(RowFault(row.number, column, _("{cause}", cause=first["msg"])))
            continue
        if records.setdefault(record.id, record) is not record:
            faults.append(RowFault(row.number, "id", _("An earlier row has the same id.")))
    return list(records.values()), faults


def catalogue_template() -> bytes:
    """A CSV file with the usual columns and one fictional benefit to overwrite."""
    example = {
        "title": "Book discount (fictional example)",
        "description": "You save ₹500 at Example Books.",
        "tiers": "Gold;Platinum",
        "id": "example-books",
        "issuer": "",
        "card_type": "credit",
        "card_name": "",
        "market": "IN",
        "cities": "Chennai;Mumbai",
        "contexts": "student;family",
        "category": "shopping",
        "value": 500,
        "currency": "INR",
        "conditions": "spend ₹2,000 or more;once a month",
        "how_to_use": "Pay with your card at the till.",
        "valid_from": "",
        "valid_until": date(date.today().year + 1, 12, 31),
        "source_url": "https://example.com/offers",
        "checked_on": date.today(),
        "title_ta": "",
        "description_ta": "",
        "title_hi": "",
        "description_hi": "",
    }
    return write_csv(list(example), [list(example.values())])
