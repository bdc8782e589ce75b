"""`payan screen`."""

import io
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from payan.options import AsJson, MoreSanctions, Sanctions, sanctions_files
from payan.printing import print_json, print_lines
from services import bounds
from services.language import Text
from services.safety.card_numbers import hide_card_numbers
from services.settings import load_settings


def screen(
    names_file: Annotated[Path, typer.Argument(help="Text, with one name a line.")],
    more_sanctions: MoreSanctions = None,
    sanctions: Sanctions = None,
    as_json: AsJson = False,
) -> None:
    """Screen names against sanctions lists."""
    from agents.sentinel.sanctions import Screener

    files = sanctions_files(sanctions, more_sanctions) or load_settings().sanctions
    if not files:
        raise typer.BadParameter("name the lists with --sanctions, or in PAYAN_SANCTIONS.")
    names = _read_names(names_file)
    screener = Screener.load(files)
    for info in screener.lists:
        dated = f"dated {info.date}" if info.date else "undated"
        saved = f", file saved {info.saved}" if info.saved else ""
        print(f"{info.name}: {info.entries:,} entries, {dated}{saved}", file=sys.stderr)
        print_lines(info.notices, sys.stderr)
    matches = screener.screen_many(names)
    results = [
        {"name": hide_card_numbers(name), "matches": [asdict(match) for match in matches[name]]}
        for name in names
    ]
    if as_json:
        print_json(results)
    else:
        print_lines(_lines(results))


def _read_names(file: Path) -> list[str]:
    from services.tables import TableError, TableTooLargeError
    from services.text.decoding import DecodingError, NotTextError, decode

    try:
        with file.open("rb") as stream:
            content = stream.read(bounds.NAMES_BYTES + 1)
    except OSError as error:
        cause = {"cause": error.strerror}
        raise TableError(Text("The names file cannot be opened: {cause}.", cause)) from None
    if len(content) > bounds.NAMES_BYTES:
        size = {"size": bounds.NAMES_BYTES // bounds.MB}
        raise TableTooLargeError(Text("The names file is larger than {size} MB. Split it.", size))
    try:
        text, encoding = decode(content)
    except NotTextError:
        raise TableError(Text("The names file must be plain text, with one name a line.")) from None
    except DecodingError as error:
        raise TableError(Text("The names file: {cause}", {"cause": error.text})) from None
    print_lines((f"The names file: {notice}" for notice in encoding.notices), sys.stderr)
    lines = [line.strip() for line in io.StringIO(text, newline=None)]
    for number, line in enumerate(lines, 1):
        # Cut short, a line of several names would clear all but the first.
        if len(line) > bounds.SCREENED_NAME_CHARS:
            where = {"line": number, "limit": bounds.SCREENED_NAME_CHARS}
            raise TableTooLargeError(
                Text("Line {line} of the names file is longer than {limit} characters.", where)
            )
    return [line for line in lines if line]


def _lines(results: list[dict[str, Any]]) -> Iterator[str]:
    matched = [result for result in results if result["matches"]]
    for result in matched:
        yield result["name"]
        for match in result["matches"]:
            name, alias = match["name"], match["matched_name"]
            known_as = name if alias == name else f"{name}, as {alias}"
            yield f"  {match['score']:.2f}  {known_as} ({match['list_name']} {match['id']})"
    yield f"Names screened: {len(results):,}. With a possible match: {len(matched):,}."
