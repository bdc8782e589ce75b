"""The amount reader's accuracy on public number sets, beside a regex that reads only digits.

A folder may hold Duckling numerals (phrase, tab, value in *.tsv), NeMo inverse-normalisation
cases (spoken~written in *.txt) and NLU++ sentences (text, span, value in *.csv).
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path

import typer

from services.amounts import find_amounts

Case = tuple[str, list[Decimal]]
_FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?")
_WRITTEN_SCALES = {"million": 10**6, "billion": 10**9, "trillion": 10**12}


def main(folder: Path, show_misses: bool = False) -> None:
    print("| File | Cases | Right | No reading | Several | Wrong | Digits only: right | wrong |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for path in sorted(folder.iterdir()):
        if cases := list(_cases(path)):
            ours, baseline = _tally(cases, _values), _tally(cases, _digits)
            counts = [ours[outcome] for outcome in ("right", "none", "several", "wrong")]
            row = [path.name, len(cases), *counts, baseline["right"], baseline["wrong"]]
            print(f"| {' | '.join(map(str, row))} |")
        for text, expected in cases if show_misses else []:
            if (found := _values(text)) != expected:
                print(f"    {_outcome(found, expected)}: {text}: {', '.join(map(str, found))}")


def _cases(path: Path) -> Iterator[Case]:
    if path.suffix not in (".csv", ".tsv", ".txt"):
        return
    lines = path.read_text(encoding="utf-8").splitlines()
    if path.suffix == ".csv":
        for row in csv.DictReader(lines):
            yield row["text"], [Decimal(str(json.loads(row["value"])["amount"]))]
    elif path.suffix == ".tsv":
        for phrase, value in (line.split("\t") for line in lines if "\t" in line):
            yield phrase, [Decimal(value)]
    else:
        for spoken, written in (line.split("~") for line in lines if "~" in line):
            scale = _WRITTEN_SCALES.get(written.split()[-1], 1)
            yield spoken, [value * scale for value in _digits(written)]


def _values(text: str) -> list[Decimal]:
    return [amount.value for amount in find_amounts(text)]


def _digits(text: str) -> list[Decimal]:
    return [Decimal(figure.replace(",", "")) for figure in _FIGURE.findall(text)]


def _tally(cases: list[Case], read: Callable[[str], list[Decimal]]) -> Counter[str]:
    return Counter(_outcome(read(text), expected) for text, expected in cases)


def _outcome(found: list[Decimal], expected: list[Decimal]) -> str:
    if found == expected:
        return "right"
    return "none" if not found else "several" if len(found) > 1 else "wrong"


if __name__ == "__main__":
    typer.run(main)
