"""Gathers the commands, and reports any failure in one line."""

import sys

import typer

from payan import benefits, serve
from services.card_numbers import hide_card_numbers
from services.errors import PayanError

app = typer.Typer(
    help="Find the Visa card benefit worth using.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can print local variables, a card number among them.
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(benefits.benefits)


def main() -> None:
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message(), 2)
    except PayanError as error:
        _fail(f"{error.code}: {error}", 1)


def _fail(message: str, status: int) -> None:
    print(hide_card_numbers(message), file=sys.stderr)
    sys.exit(status)
