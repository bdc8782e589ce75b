"""`payan catalogue`."""

import sys
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from payan.options import AsJson
from payan.printing import counted_lists, fault_fields, fault_line, print_json, print_lines
from services.language import Language, Text
from services.settings import load_settings

app = typer.Typer(help="Work with catalogue files and card files.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx or JSON.")],
    date_order: Annotated[
        Literal["dmy", "mdy"] | None,
        typer.Option(case_sensitive=False, help="For dates such as 01/02/2026."),
    ] = None,
    as_of: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Default: today."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a catalogue's records, its faulty rows, and the records to look at again."""
    report = _report(
        file, date_order or load_settings().date_order, as_of.date() if as_of else date.today()
    )
    if as_json:
        print_json(report)
    else:
        print_lines([*counted_lists(_lists(report)), *report["notices"]])


@app.command()
def check_card(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="As in data/cards.")],
    language: Annotated[Language, typer.Option(help="Of the wording.")] = Language.ENGLISH,
) -> None:
    """Check card files, and show each card as the finder will word it."""
    from agents.catalogue.cards.check import check_cards

    checked = check_cards(files)
    for card, records in checked.sound.items():
        print_lines([f"{card.id}  {card.name}"])
        for record in records:
            wording = record.wording(language)
            said = (record.detail(language), *wording.conditions, wording.how_to_use)
            print_lines([f"  {wording.title}  [{record.id}]"])
            print_lines(f"    {text}" for text in (*said, wording.caveat) if text)
    if checked.faults:
        print_lines(checked.faults, sys.stderr)
        raise typer.Exit(1)


def _report(file: Path, date_order: Literal["dmy", "mdy"] | None, today: date) -> dict[str, Any]:
    from agents.catalogue import catalogue_file
    from agents.catalogue.catalogue_file import flags
    from agents.catalogue.catalogue_row import to_columns
    from services.tables import AmbiguousDatesError, TableError

    try:
        table = catalogue_file.open_catalogue(catalogue_file.file_content(file))
        records, faults = catalogue_file.read_records(table, date_order)
    except OSError as error:
        cause = error.strerror
        raise TableError(Text("The file cannot be opened: {cause}.", {"cause": cause})) from None
    except AmbiguousDatesError as error:
        raise AmbiguousDatesError(
            Text("{cause} Add --date-order dmy or --date-order mdy.", {"cause": error.text})
        ) from None
    if not records and not faults:
        raise TableError(Text("The file has a header, but no rows below it."))
    return {
        "records": [to_columns(record) for record in records],
        "faults": [fault_fields(fault) for fault in faults],
        "flags": [
            {"id": record.id, "title": record.title, "reason": str(flag)}
            for record in records
            for flag in flags(record, today)
        ],
        "ignored_columns": catalogue_file.ignored_columns(table),
        "notices": [str(notice) for notice in table.notices],
    }


def _lists(report: dict[str, Any]) -> dict[str, list[str]]:
    return {
        "Records": [f"{record['id']}  {record['title']}" for record in report["records"]],
        "Faulty rows": [fault_line(fault) for fault in report["faults"]],
        "To look at again": [f"{flag['title']}: {flag['reason']}" for flag in report["flags"]],
        "Ignored columns": report["ignored_columns"],
    }
