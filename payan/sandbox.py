"""`payan sandbox`."""

import sys
from typing import TYPE_CHECKING

import typer

from payan.options import AsJson
from payan.printing import print_json
from services.settings import load_settings

if TYPE_CHECKING:
    from agents.assistant.bank import Bank

app = typer.Typer(help="Look after the sandbox bank.", no_args_is_help=True)

_FEEDBACK_COLUMNS = ("id", "created_at", "user_id", "rating", "text")


@app.command()
def reset() -> None:
    """Restore the starting balances and history, and lift PIN locks. Feedback is kept."""
    from services.amounts.money import format_money

    bank = _bank()
    bank.reset()
    print("The sandbox bank is reset.")
    for customer in bank.customers():
        for account in bank.accounts(customer.id):
            print(f"  {customer.id}  {format_money(account.balance, 'INR')}")


@app.command()
def feedback(as_json: AsJson = False) -> None:
    """Print the feedback that customers left, as CSV."""
    from services.tables import write_csv

    rows = [
        (
            each.id,
            each.created_at.isoformat("T", "seconds"),
            each.customer_id,
            each.rating,
            each.text,
        )
        for each in _bank().feedback()
    ]
    if as_json:
        records = [dict(zip(_FEEDBACK_COLUMNS, row, strict=True)) for row in rows]
        print_json({"feedback": records})
    else:
        sys.stdout.buffer.write(write_csv(_FEEDBACK_COLUMNS, rows))


def _bank() -> "Bank":
    from agents.assistant.bank import Bank
    from services.database import Database

    return Bank(Database(load_settings()))
