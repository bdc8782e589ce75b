"""Finds where shading changes colour, since many tables part their cells by that alone."""

import re
from collections.abc import Iterator

import pypdfium2
import pypdfium2.raw as pdfium

from vectorstore.pdf.geometry import Box, Rule, Rules

WHITE = 255
_PIXELS = 1700
"""Along the longer side of the bitmap on which shading is painted."""


def edges_of_shading(shades: list[tuple[Box, int]], page: Box) -> Rules:
    """Only where the colour changes: a word processor also shades each line within a cell."""
    edges = Rules([], [])
    if all(grey == WHITE for _box, grey in shades):
        return edges
    scale = _PIXELS / max(page.width, page.height, 1)
    width, height = int(page.width * scale) + 2, int(page.height * scale) + 2
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_Gray)
    bitmap.fill_rect((WHITE,) * 4, 0, 0, width, height)
    rows, columns = set(), set()
    for box, grey in shades:
        left, right = (min(max(round(x * scale), 1), width - 1) for x in (box.left, box.right))
        top, bottom = (min(max(round(y * scale), 1), height - 1) for y in (box.top, box.bottom))
        bitmap.fill_rect((grey, grey, grey, 255), left, top, right - left, bottom - top)
        rows |= {top, bottom}
        columns |= {left, right}
    pixels, stride = bytes(bitmap.buffer), bitmap.stride
    for y in rows:
        above, below = (pixels[at * stride : at * stride + width] for at in (y - 1, y))
        edges.across.extend(_changes(y, above, below, scale))
    for x in columns:
        edges.down.extend(_changes(x, pixels[x - 1 :: stride], pixels[x::stride], scale))
    return edges


def _changes(at: int, one_side: bytes, other_side: bytes, scale: float) -> Iterator[Rule]:
    difference = (int.from_bytes(one_side) ^ int.from_bytes(other_side)).to_bytes(len(one_side))
    for change in re.finditer(rb"[^\0]+", difference):
        yield Rule(at / scale, change.start() / scale, change.end() / scale)
