"""Reads catalogues: the two that are built in, and files that people supply."""

import io
from datetime import date
from pathlib import Path
from typing import Literal

from agents.catalogue.cards.files import all_cards
from agents.catalogue.cards.wording import records_of
from agents.catalogue.catalogue_row import AMOUNT_COLUMNS, COLUMNS, DATE_COLUMNS, to_record
from agents.catalogue.record import Record
from services import bounds
from services.bundled import DATA, read_toml
from services.language import Text, _
from services.safety.card_numbers import contains_card_number, hide_card_numbers
from services.tables import DateOrder, Row, RowFault, Table, survey, write_csv

EXPIRING_DAYS = 30
UNCHECKED_DAYS = 180


def built_in_records(name: Literal["sample", "sourced"]) -> list[Record]:
    """The sourced ones are those of data/benefits and those worded from the card files."""
    records = [
        Record.model_validate(entry | {"sample": name == "sample"})
        for path in sorted((DATA / "benefits" / name).glob("*.toml"))
        for entry in read_toml(path)["benefit"]
    ]
    cards = all_cards().values() if name == "sourced" else ()
    return [*records, *(record for card in cards for record in records_of(card))]


def file_content(path: Path) -> bytes:
    """No more of a file than it takes to tell that it is too large."""
    with path.open("rb") as file:
        return file.read(bounds.CATALOGUE_BYTES + 1)


def open_catalogue(content: bytes) -> Table:
    return Table(
        io.BytesIO(content),
        COLUMNS,
        max_bytes=bounds.CATALOGUE_BYTES,
        max_rows=bounds.CATALOGUE_ROWS,
    )


def ignored_columns(table: Table) -> list[str]:
    """Headings that were not recognised. A misspelt one would otherwise go unnoticed."""
    return [
        hide_card_numbers(heading)[: bounds.NAME_CHARS]
        for position, heading in enumerate(table.headings)
        if heading and position not in table.positions.values()
    ]


def read_records(
    table: Table, date_order: DateOrder | None, *, refuse_card_numbers: bool = True
) -> tuple[list[Record], list[RowFault]]:
    amounts, dates = survey(
        table, amounts=AMOUNT_COLUMNS, dates=DATE_COLUMNS, date_order=date_order
    )
    records: dict[str, Record] = {}
    faults = []
    for row in table:
        if isinstance(row, RowFault):
            faults.append(row)
            continue
        refusal = _card_number_in(row, table) if refuse_card_numbers else None
        read = refusal or to_record(row.number, table.named(row), amounts, dates)
        if isinstance(read, RowFault):
            faults.append(read)
        elif (earlier := records.setdefault(read.id, read)) is read:
            continue
        elif earlier == read:
            faults.append(RowFault(row.number, None, _("The row repeats an earlier one.")))
        else:
            faults.append(RowFault(row.number, "id", _("An earlier row has the same id.")))
    return list(records.values()), faults


def _card_number_in(row: Row, table: Table) -> RowFault | None:
    for position, cell in enumerate(row.cells):
        if contains_card_number(cell):
            column = COLUMNS.name_of(table.headings[position])
            return RowFault(row.number, column, _("The row holds a full card number. Remove it."))
    return None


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


def flags(record: Record, today: date) -> list[Text]:
    """Whether the record has expired, is about to, or has long gone unchecked."""
    found = []
    if end := record.ends_on(today):
        if end < today:
            found.append(_("Expired on {day}.", day=end))
        elif (end - today).days <= EXPIRING_DAYS:
            found.append(_("About to expire: its last day is {day}.", day=end))
    if record.checked_on and (today - record.checked_on).days > UNCHECKED_DAYS:
        found.append(_("Long unchecked: last checked on {day}.", day=record.checked_on))
    return found
