"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """No text cell can run as a formula. Numbers stay numbers, and None is an empty cell."""
    text = io.StringIO(newline="")
    # Unquoted, "a;=1" would be split into a formula where the list separator is a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    # Without a byte-order mark, Excel reads Tamil, Hindi and ₹ in the Windows code page.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: object) -> object:
    if isinstance(cell, int | float | Decimal):
        return cell
    text = "" if cell is None else str(cell)
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(FORMULA_SIGNS)
    return f"'{text}" if risky else text
