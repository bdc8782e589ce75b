"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, TypeVar

import typer

from services import bounds

Given = TypeVar("Given", str, None)


def one_line(name: Given) -> Given:
    """Checks a name that will be stored, and shown to others."""
    if name is None:
        return None
    if not (name.strip() and name.isprintable() and len(name) <= bounds.NAME_CHARS):
        raise typer.BadParameter(f"give one line of 1 to {bounds.NAME_CHARS} characters.")
    return name.strip()


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]

Org = Annotated[
    str, typer.Option(callback=one_line, help="The organisation whose transactions are meant.")
]

Sanctions = Annotated[
    list[Path] | None,
    typer.Option(
        "--sanctions",
        metavar="FILE...",
        help="OFAC's CSV files or the UN's XML. Default: PAYAN_SANCTIONS.",
    ),
]
MoreSanctions = Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="FILE")]
"""An option takes one value, so further files after --sanctions arrive as the last arguments."""


def sanctions_files(flagged: list[Path] | None, following: list[Path] | None) -> tuple[Path, ...]:
    """The files of `--sanctions A B` and of `--sanctions A --sanctions B` alike."""
    if following and not flagged:
        raise typer.BadParameter("give one file, and put sanctions lists after --sanctions.")
    return (*(flagged or ()), *(following or ()))
