"""Tells which of a table's first rows are its headings."""

import re
from collections.abc import Iterable, Sequence

from vectorstore.pdf.geometry import Box, lines_of
from vectorstore.pdf.grids import Cell
from vectorstore.pdf.paragraphs import is_figure

_AMOUNT = re.compile(r"(?i)(?:₹|`|\bRs\.?|\bINR|\$) ?\d|\d ?%|\d,\d{3}")
_COLUMN_NAME = re.compile(
    r"(?i)(?:s[rl]?\.? ?no|particulars?|descriptions?|details?|date|category|mccs?|type|variant"
    r"|\w+ (?:name|type|variant|category)|amount|charges?|fees?|rate|benefits?|features?|card"
    r"|merchants?|city|state|airport|lounge|terminal|location|remarks?)\W*"
)
_LONGEST_HEADING = 220
_MOST_HEADER_ROWS = 3


def header_depth(rows: list[list[Cell]], texts: dict[Cell, str], shaded: Sequence[Box]) -> int:
    if not _heads(rows[0], rows[1:], texts, shaded):
        return 0
    depth = 1
    while depth < min(_MOST_HEADER_ROWS, len(rows) - 1):
        above, row = rows[depth - 1], rows[depth]
        divides = len(set(row)) > len(set(above))
        hangs = any(a is b for a, b in zip(above, row, strict=True)) or not row[0].words
        own = [cell for cell in row if cell.words and cell not in above]
        plain = not has_figure(own) and all(len(texts[cell]) < 60 for cell in own)
        divides = divides or not all(cell.words for cell in above[1:])
        if not (divides and plain and (hangs or is_bold(row))):
            break
        depth += 1
    label = rows[0][0]
    return 0 if len(rows) > depth and label.words and label is rows[depth][0] else depth


def _heads(
    row: list[Cell], below: list[list[Cell]], texts: dict[Cell, str], shaded: Sequence[Box]
) -> bool:
    named = [texts[cell] for cell in dict.fromkeys(row) if cell.words]
    if len(named) < 2 and not (below and is_bold(row) and (row[-1].words or is_bold(below[0]))):
        return False
    if max(map(len, named)) > _LONGEST_HEADING:
        return False
    if is_bold(row):
        all_bold = bool(below) and all(map(is_bold, below))
        return not (any(map(is_figure, named)) and (all_bold or len(named) == 2 or not below))
    if has_figure(row):
        return False
    if sum(bool(_COLUMN_NAME.fullmatch(text)) for text in named) >= len(named) / 2:
        return True
    if not below or max(map(len, named)) > 60:
        return False
    if _is_shaded(row, shaded) and not any(_is_shaded(other, shaded) for other in below[:2]):
        return True
    return any(
        all(is_figure(texts[other[at]]) or _AMOUNT.match(texts[other[at]]) for other in below)
        for at in range(1, len(row))
        if row[at].words and (len(row) > 2 or len(texts[row[at]].split()) < 3)
    )


def is_bold(row: list[Cell]) -> bool:
    """Each cell starts in bold: a remark in lighter type may follow."""
    firsts = [lines_of(cell.words)[0] for cell in row if cell.words]
    return all(line.bold or not any(map(str.isalnum, line.text)) for line in firsts)


def _is_shaded(row: list[Cell], shaded: Sequence[Box]) -> bool:
    words = [cell.words[0] for cell in row if cell.words]
    return all(any(area.holds(word) for area in shaded) for word in words)


def has_figure(cells: Iterable[Cell]) -> bool:
    texts = [" ".join(word.text for word in cell.words) for cell in cells]
    return any(is_figure(text) or _AMOUNT.search(text) for text in texts)
