"""Options that several benchmarks share."""

from pathlib import Path
from typing import Annotated

import typer

ModelsFolder = Annotated[
    Path | None, typer.Option(help="Keeps the imported model, so that a rerun is quick.")
]
Tiny = Annotated[bool, typer.Option("--tiny", help="Use the 135M model, for a trial run.")]
