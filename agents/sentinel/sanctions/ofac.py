"""OFAC's CSV files. They have no header, so each is known by the shape of its rows."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from agents.sentinel.sanctions.entries import Entry, SanctionsFileError, SanctionsList
from services import bounds

_EMPTY = "-0-"
_END_OF_FILE = "\x1a"
_FICTIONAL_PROGRAMME = "FICTIONAL"
_ALIAS_TYPES = {"aka", "fka", "nka"}
# An alias may hold apostrophes, so only a quote that ends the remark closes it.
_REMARKED_ALIAS = re.compile(
    rf"\b[afn]\.k\.a\.,? '([^;]{{1,{bounds.SCREENED_NAME_CHARS}}}?)'(?=;|\.?\s*$|\.\s)"
)


class Part(IntEnum):
    """Each file, by its number of columns."""

    COMMENTS = 2
    ALIASES = 5
    ADDRESSES = 6
    ENTRIES = 12


@dataclass(frozen=True)
class OfacFile:
    part: Part
    rows: list[list[str]]
    saved: date


def read_file(text: str, saved: date) -> OfacFile:
    reader = csv.reader(io.StringIO(text.rstrip(_END_OF_FILE + "\r\n "), newline=""), strict=True)
    part = None
    rows = []
    try:
        for cells in filter(None, reader):
            row = ["" if cell.strip() == _EMPTY else cell.strip() for cell in cells]
            if part is None and row[0].lower() == "ent_num":
                continue
            part = part or _part_of(row)
            if part is None or _part_of(row) != part:
                break
            rows.append(row)
        else:
            if part:
                return OfacFile(part, rows, saved)
    except csv.Error:
        pass
    if part:
        raise SanctionsFileError.because(f"It is damaged or cut short at line {reader.line_num}.")
    raise SanctionsFileError.because("It is neither one of OFAC's CSV files nor the UN's XML.")


def _part_of(row: list[str]) -> Part | None:
    if not row[0].isdecimal():
        return None
    match len(row):
        case Part.ENTRIES if row[1]:
            return Part.ENTRIES
        case Part.ALIASES if row[2].lower().replace(".", "") in _ALIAS_TYPES:
            return Part.ALIASES
        case Part.ADDRESSES if row[1].isdecimal():
            return Part.ADDRESSES
        case Part.COMMENTS:
            return Part.COMMENTS
    return None


def combine(files: Sequence[OfacFile]) -> SanctionsList:
    """One list from OFAC's files, given in any order."""

    def rows(part: Part) -> list[list[str]]:
        return [row for file in files if file.part is part for row in file.rows]

    entries = {
        number: Entry(
            number,
            name,
            is_person=kind.lower() == "individual",
            # OFAC keeps its weak aliases in the remarks, and the others in alt.csv.
            weak_aliases=_REMARKED_ALIAS.findall(remarks),
        )
        for number, name, kind, *_, remarks in rows(Part.ENTRIES)
    }
    if not entries:
        raise SanctionsFileError.because(
            "OFAC's alias, address and comment files need its main file, sdn.csv, beside them."
        )
    for number, _, _, alias, _ in rows(Part.ALIASES):
        if number in entries:
            entries[number].aliases.append(alias)
    if all(row[3] == _FICTIONAL_PROGRAMME for row in rows(Part.ENTRIES)):
        return SanctionsList("Fictional sample list", list(entries.values()), fictional=True)
    saved = min(file.saved for file in files if file.part is Part.ENTRIES)
    return SanctionsList("OFAC SDN list", list(entries.values()), saved=saved)
