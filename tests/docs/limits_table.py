"""Writes the tables of docs/limits.md from the code: `python -m tests.docs.limits_table`."""

import ast
import re
from itertools import pairwise

from services import bounds
from services.settings import Settings
from tests.support.fixed import ROOT

PAGE = ROOT / "docs" / "limits.md"
SOURCE = ROOT / "services" / "bounds.py"
MARKER = "<!-- `python -m tests.docs.limits_table` writes the rest of this page. -->\n"

_SECTION = re.compile(r"^# Section: (.+)$", re.MULTILINE)
_RATES = {
    "chat_rate": "Chat turns of one user",
    "public_rate": "Public requests from one address, when keys are on",
}
_SIZES = {"GiB": 2**30, "MiB": 2**20, "KiB": 2**10}
_UNITS = {
    "BYTES": "bytes",
    "CHARS": "characters",
    "NESTING": "levels",
    "GROWTH": "times",
    "SECONDS": "seconds",
    "MINUTES": "minutes",
    "HOURS": "hours",
    "DAYS": "days",
}


def written(name, value):
    """In the unit that ends the name."""
    if isinstance(value, str):
        return f"`{value}`"
    unit = _UNITS.get(name.rpartition("_")[2], "")
    if unit == "bytes":
        for multiple, size in _SIZES.items():
            if value % size == 0:
                return f"{value // size:,} {multiple}"
    return f"{value:,} {unit}".strip()


def descriptions_in(source):
    """Each constant's name, and the first paragraph of the docstring under it."""
    for statement, following in pairwise([*ast.parse(source).body, None]):
        if isinstance(statement, ast.Assign):
            name = statement.targets[0].id
            assert isinstance(following, ast.Expr), f"{name} needs a docstring for the manual."
            paragraph = following.value.value.partition("\n\n")[0]
            yield name, " ".join(paragraph.split()).removesuffix(".")


def table(heading, rows):
    lines = [f"| {what} | {written(name, value)} | `{name}` |\n" for what, name, value in rows]
    return f"\n## {heading}\n\n| What | At most | Name |\n|---|---|---|\n{''.join(lines)}"


def tables():
    _preamble, *parts = _SECTION.split(SOURCE.read_text("utf-8"))
    for heading, source in zip(parts[::2], parts[1::2], strict=True):
        described = descriptions_in(source)
        yield table(heading, [(what, name, getattr(bounds, name)) for name, what in described])
    rates = [
        (what, f"PAYAN_{field.upper()}", Settings.model_fields[field].default)
        for field, what in _RATES.items()
    ]
    yield table("Rates", rates)


def current_page():
    introduction, marker, _stale = PAGE.read_text("utf-8").partition(MARKER)
    assert marker, f"{PAGE.name} has lost the line {MARKER}"
    return introduction + marker + "".join(tables())


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8", newline="\n")
