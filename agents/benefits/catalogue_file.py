"""Reads catalogues: the two that are built in, and files that people supply."""

from typing import Literal

from pydantic import ValidationError

from agents.benefits.record import Record
from services.bundled import DATA, read_toml
from services.language import _
from services.tables import RowFault, read_rows


def built_in_records(name: Literal["sample", "sourced"]) -> list[Record]:
    return [
        Record.model_validate(entry | {"sample": name == "sample"})
        for path in sorted((DATA / "benefits" / name).glob("*.toml"))
        for entry in read_toml(path)["benefit"]
    ]


def read_catalogue(content: bytes) -> tuple[list[Record], list[RowFault]]:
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
