"""The read-only data that ships with Payan."""

import tomllib
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parent.parent / "data"


def read_toml(path: str | Path) -> dict[str, Any]:
    """Read a TOML file, given relative to the data folder."""
    return tomllib.loads((DATA / path).read_text(encoding="utf-8"))
