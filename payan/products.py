"""`payan products`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from payan.options import AsJson
from services.language import Language

app = typer.Typer(help="Work with the advisor's product files.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx or JSON.")],
    as_json: AsJson = False,
) -> None:
    """List a file's products and its faulty rows."""
    from agents.advisor.cards import product_card
    from agents.advisor.product_file import read_products

    read = read_products(file)
    if as_json:
        report = {
            "products": [product_card(product, Language.ENGLISH) for product in read.products],
            "faults": [
                {"row": f.row, "column": f.column, "reason": str(f.cause)} for f in read.faults
            ],
            "ignored_columns": read.ignored_columns,
        }
        print(json.dumps(report, indent=2, ensure_ascii=False))
        return
    sections = {
        "Products": [f"{p.market}  {p.type}  {p.name}" for p in read.products],
        "Faulty rows": [
            f"Row {f.row}{f', column {f.column}' if f.column else ''}: {f.cause}"
            for f in read.faults
        ],
        "Ignored columns": read.ignored_columns,
    }
    for title, items in sections.items():
        print(f"{title}: {len(items)}")
        for item in items:
            print("  " + "".join(c if c.isprintable() else " " for c in item))
