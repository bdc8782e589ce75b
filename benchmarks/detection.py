"""How well the monitoring rules find labelled schemes in two synthetic sets, Tide and AMLGentex."""

import csv
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import typer

from agents.sentinel.detection import Case, RuleBook, detect, load_rules
from agents.sentinel.sanctions import Screener
from agents.sentinel.transaction import SCHEMA
from benchmarks.timing import print_machine

Schemes = Mapping[str, set[str]]


def main(folder: Path, rules: Path | None = None) -> None:
    """FOLDER holds tide.csv.gz and amlgentex.csv.gz, each with its NAME_labels.csv."""
    print_machine()
    book = load_rules(rules)
    for name in ("tide", "amlgentex"):
        schemes = read_schemes(folder / f"{name}_labels.csv")
        _report(name, read_transactions(folder / f"{name}.csv.gz"), schemes, book)


def read_transactions(path: Path) -> pa.Table:
    """Both sets are in dollars and already use the schema's column names."""
    table = pyarrow.csv.read_csv(path)
    given = {name: table[name] for name in table.column_names} | {"amount_usd": table["amount"]}
    columns = {f.name: given.get(f.name, pa.nulls(len(table))).cast(f.type) for f in SCHEMA}
    return pa.table({**columns, "selected": pa.repeat(True, len(table))})


def read_schemes(path: Path) -> Schemes:
    schemes = defaultdict(set)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            schemes[row["pattern"]].add(row["transaction_id"])
    return schemes


def _report(name: str, table: pa.Table, schemes: Schemes, book: RuleBook) -> None:
    screener = Screener.load([])
    start = time.perf_counter()
    cases = detect(table, book, screener).cases
    print(f"\n{name} (synthetic): {len(table):,} rows in {time.perf_counter() - start:.1f} s\n")
    serious = [case for case in cases if case.severity != "low"]
    flagged, noted = _ids(serious), _ids(cases)
    baseline = _best_threshold(table, set().union(*schemes.values()))
    print("| Method | Alerts | Precision | Recall | F1 | Schemes |\n|---|---|---|---|---|---|")
    print(f"| Medium and high alerts | {len(serious):,} | {_accuracy(flagged, schemes)} |")
    print(f"| All alerts | {len(cases):,} | {_accuracy(noted, schemes)} |")
    print(f"| Best amount threshold | {len(baseline):,} | {_accuracy(baseline, schemes)} |")
    print("\n| Schemes | Recall, medium and high | Found | Recall, all alerts | Found |")
    print("|---|---|---|---|---|")
    for label, part in _parts(schemes).items():
        print(f"| {label} | {_recall(flagged, part)} | {_recall(noted, part)} |")


def _ids(cases: Iterable[Case]) -> set[str]:
    return {one for case in cases for one in case.transaction_ids}


def _parts(schemes: Schemes) -> dict[str, Schemes]:
    """Each typology, then two halves that take its schemes alternately."""
    kinds: dict[str, list[str]] = defaultdict(list)
    for name in sorted(schemes, key=lambda name: int(name.rpartition("_")[2])):
        kinds[name.rpartition("_")[0]].append(name)
    parts = dict(sorted(kinds.items()))
    for start, half in enumerate(("First half", "Second half")):
        parts[half] = [name for names in kinds.values() for name in names[start::2]]
    return {label: {name: schemes[name] for name in names} for label, names in parts.items()}


def _best_threshold(table: pa.Table, guilty: set[str]) -> set[str]:
    """The largest payments, cut where F1 peaks: a baseline that is allowed to see the labels."""
    ids = table.sort_by([("amount_usd", "descending")])["transaction_id"].to_pylist()
    right, best = 0, (0.0, 0)
    for count, one in enumerate(ids, 1):
        right += one in guilty
        best = max(best, (right / (count + len(guilty)), count))
    return set(ids[: best[1]])


def _accuracy(flagged: set[str], schemes: Schemes) -> str:
    guilty = set().union(*schemes.values())
    right = len(flagged & guilty)
    precision = f"{right / len(flagged):.3f}" if flagged else "none"
    recall, found = _recall(flagged, schemes).split(" | ")
    return f"{precision} | {recall} | {2 * right / (len(flagged) + len(guilty)):.3f} | {found}"


def _recall(flagged: set[str], schemes: Schemes) -> str:
    guilty = set().union(*schemes.values())
    found = sum(not ids.isdisjoint(flagged) for ids in schemes.values())
    return f"{len(flagged & guilty) / len(guilty):.3f} | {found} of {len(schemes)}"


if __name__ == "__main__":
    typer.run(main)
