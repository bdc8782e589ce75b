"""Gathers a page's characters into pieces of words, with their places and styles."""

import ctypes
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from vectorstore.pdf.geometry import Word
from vectorstore.pdf.sheet import Sheet

_BOLD_FONT = re.compile(rb"(?i)bold|black|heavy|demi|[-,]bd")
TOUCHING = 0.12
APART = 0.6
_ASCENT = 0.8
"""These three are in font sizes."""


class Style(NamedTuple):
    size: float
    slope: float
    """In degrees, from 0 to 90."""
    bold: bool
    font: bytes
    unpainted: bool
    white: bool
    drawn_by: bytes
    """The address of its text object."""


class Piece(NamedTuple):
    """Characters in one style, with no space between them."""

    word: Word
    style: Style
    spacing: float
    """The gap before it, in font sizes, from which it begins a word of its own."""


def pieces_on(text: pypdfium2.PdfTextPage, sheet: Sheet) -> Iterator[Piece]:
    raw, rect, x, y = text.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    styles: dict[bytes, Style] = {}
    a, b, c, d, e, f = sheet.matrix.get()
    piece, spaces, level = None, list[int](), (0.0, 0.0)
    tracking = 0.0
    for at in range(text.count_chars()):
        character = chr(min(pdfium.FPDFText_GetUnicode(raw, at), 0x10FFFF))
        if character.isspace() or character in "\0\u200b":
            spaces.append(at)
            continue
        pdfium.FPDFText_GetLooseCharBox(raw, at, rect)
        left, right = a * rect.left + c * rect.top + e, a * rect.right + c * rect.bottom + e
        if left > right:
            left, right = right, left
        above, level = level, (b * rect.left + d * rect.top, b * rect.right + d * rect.bottom)
        if piece and not spaces:
            word, gap = piece.word, (left - piece.word.right) / (piece.style.size or 1)
            in_line = abs(level[0] - above[0]) + abs(level[1] - above[1]) < 0.1
            lettered = character.isascii() and character.isalpha() and len(word.text) > 1
            widest = max(tracking, 0) + TOUCHING if lettered else APART
            if piece.style.slope > 45 or (in_line and -1 < gap < widest):
                word.text += character
                word.right, tracking = max(word.right, right), gap
                continue
        drawn_by = bytes(pdfium.FPDFText_GetTextObject(raw, at))
        style = styles.get(drawn_by) or styles.setdefault(drawn_by, _style(text, at, sheet))
        if piece and min(piece.style.slope, style.slope) > 45 and abs(left - piece.word.left) < 1:
            piece.word.text += f" {character}"
        else:
            if piece:
                yield piece
            pdfium.FPDFText_GetCharOrigin(raw, at, x, y)
            top = b * x.value + d * y.value + f - _ASCENT * style.size
            word = Word(left, top, right, top + style.size, character, style.bold, at)
            piece = Piece(word, style, _spacing(text, spaces))
        spaces.clear()
    if piece:
        yield piece


def _spacing(text: pypdfium2.PdfTextPage, spaces: list[int]) -> float:
    """PDFium adds spaces and line ends of its own, and is nearly always right about spaces."""
    if not all(pdfium.FPDFText_IsGenerated(text.raw, at) for at in spaces):
        return -math.inf
    return 0.02 if len(spaces) == 1 else TOUCHING


def _style(text: pypdfium2.PdfTextPage, at: int, sheet: Sheet) -> Style:
    raw, matrix, name = text.raw, pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    red, green, blue, alpha = (ctypes.c_uint(value) for value in (0, 0, 0, 255))
    pdfium.FPDFText_GetMatrix(raw, at, matrix)
    pdfium.FPDFText_GetFontInfo(raw, at, name, len(name), None)
    pdfium.FPDFText_GetFillColor(raw, at, red, green, blue, alpha)
    drawn_by = pdfium.FPDFText_GetTextObject(raw, at)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(drawn_by)
    outlined = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    run = matrix.a * sheet.matrix.a + matrix.b * sheet.matrix.c
    rise = matrix.a * sheet.matrix.b + matrix.b * sheet.matrix.d
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(run, rise) or 1)
    # A weight is guessed from the font's stems, so it counts only where the font has no name.
    heavy = pdfium.FPDFText_GetFontWeight(raw, at) >= 600 and _is_unnamed(name.value)
    return Style(
        size=abs(pdfium.FPDFText_GetFontSize(raw, at)) * scale,
        slope=math.degrees(math.atan2(abs(rise), abs(run))),
        bold=outlined or heavy or _BOLD_FONT.search(name.value) is not None,
        font=name.value,
        unpainted=mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or not alpha.value,
        white=min(red.value, green.value, blue.value) > 250 and not outlined,
        drawn_by=bytes(drawn_by),
    )


def _is_unnamed(font: bytes) -> bool:
    return re.search(rb"[a-z]{3}", font.rpartition(b"+")[2]) is None
