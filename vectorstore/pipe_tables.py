"""Markdown's pipe tables: the one form in which every reader hands on a table."""

import re
from collections.abc import Sequence

_DIVIDER = re.compile(r"\|? *:?-+:? *(?:\| *:?-+:? *)*\|?")
_BAR = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"(?i) *<br ?/?> *")


def table_text(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A cell may hold several lines. A table without headings has empty ones."""
    return "\n".join([_row(headings), "|---" * len(headings) + "|", *map(_row, rows)])


def is_divider(line: str) -> bool:
    """Whether this is the line under a table's headings."""
    return "|" in line and _DIVIDER.fullmatch(line.strip()) is not None


def cells_of(line: str) -> tuple[str, ...]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return tuple(_BREAK.sub("\n", cell).replace("\\|", "|").strip() for cell in _BAR.split(inner))


def _row(cells: Sequence[str]) -> str:
    def written(cell: str) -> str:
        lines = (" ".join(line.split()) for line in cell.replace("|", "\\|").splitlines())
        return "<br>".join(filter(None, lines))

    return f"| {' | '.join(map(written, cells))} |"
