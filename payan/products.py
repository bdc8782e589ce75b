"""`payan products`."""

from pathlib import Path
from typing import Annotated

import typer

from payan.options import AsJson
from payan.printing import counted_lists, fault_fields, fault_line, print_json, print_lines
from services.language import Language

app = typer.Typer(help="Work with the advisor's product files.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx or JSON.")],
    as_json: AsJson = False,
) -> None:
    """List a file's products and its faulty rows."""
    from agents.advisor.payloads import product_card
    from agents.advisor.product_file import read_products

    read = read_products(file)
    faults = [fault_fields(fault) for fault in read.faults]
    notices = [str(notice) for notice in read.notices]
    if as_json:
        cards = [product_card(product, Language.ENGLISH) for product in read.products]
        report = {"products": cards, "faults": faults, "ignored_columns": read.ignored_columns}
        print_json(report | {"notices": notices})
        return
    lists = {
        "Products": [f"{p.market}  {p.type}  {p.name}" for p in read.products],
        "Faulty rows": [fault_line(fault) for fault in faults],
        "Ignored columns": read.ignored_columns,
    }
    print_lines([*counted_lists(lists), *notices])
