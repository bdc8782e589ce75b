"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]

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
