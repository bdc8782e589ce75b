"""The words that a reader sees on a page, with their places, sizes and weights."""

import ctypes
import math
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from vectorstore.pdf.drawings import Drawings
from vectorstore.pdf.geometry import Word
from vectorstore.pdf.sheet import Sheet

_BOLD_FONT = re.compile(rb"(?i)bold|black|heavy|demi|[-,]bd")
_SYMBOL_FONT = re.compile(rb"(?i)dings|dingbats")
_RUPEE_FONT = re.compile(rb"(?i)rupee|rupi")
_FOOTNOTE_MARK = re.compile(r"[\d,]+|[a-z]|[(\[]\w{1,2}[)\]]")
_SMALLEST = 2
_ASCENT = 0.8
_TOUCHING = 0.12
_APART = 0.6
_RAISED = 0.15
"""These four are in font sizes."""


class _Style(NamedTuple):
    size: float
    slope: float
    """In degrees, from 0 to 90."""
    bold: bool
    font: bytes
    unpainted: bool
    white: bool
    drawn_by: bytes
    """The address of its text object."""


class _Piece(NamedTuple):
    """Characters in one style, with no space between them."""

    word: Word
    style: _Style
    spacing: float
    """The gap before it, in font sizes, from which it begins a word of its own."""


def words_on(text: pypdfium2.PdfTextPage, sheet: Sheet, drawings: Drawings) -> list[Word]:
    """In the order of drawing."""
    # Some files hold the whole document beyond each page's edge.
    pieces = [piece for piece in _pieces(text, sheet) if _shows(piece, sheet, drawings)]
    painted = [piece for piece in pieces if not piece.style.unpainted]
    # The text recognised in a scan is unpainted, and is all that such a page has.
    return _closed_up(list(_joined(_once(painted if len(painted) > len(pieces) / 5 else pieces))))


def _shows(piece: _Piece, sheet: Sheet, drawings: Drawings) -> bool:
    word, style, _ = piece
    watermark = 20 < style.slope < 70
    if watermark or style.size < _SMALLEST or not sheet.box.holds(word):
        return False
    if drawings.hides(word, style.drawn_by):
        return False
    return not style.white or any(area.holds(word) for area in drawings.coloured)


def _pieces(text: pypdfium2.PdfTextPage, sheet: Sheet) -> Iterator[_Piece]:
    raw, rect, x, y = text.raw, pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    styles: dict[bytes, _Style] = {}
    a, b, c, d, e, f = sheet.matrix.get()
    piece, spaces, level = None, list[int](), (0.0, 0.0)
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
            word, size = piece.word, piece.style.size
            in_line = abs(level[0] - above[0]) + abs(level[1] - above[1]) < 0.1
            if piece.style.slope > 45 or (in_line and -size < left - word.right < _APART * size):
                word.text += character
                word.right = max(word.right, right)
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
            piece = _Piece(word, style, _spacing(text, spaces))
        spaces.clear()
    if piece:
        yield piece


def _spacing(text: pypdfium2.PdfTextPage, spaces: list[int]) -> float:
    """PDFium adds spaces and line ends of its own, and is nearly always right about spaces."""
    if not all(pdfium.FPDFText_IsGenerated(text.raw, at) for at in spaces):
        return -math.inf
    return 0.02 if len(spaces) == 1 else _TOUCHING


def _style(text: pypdfium2.PdfTextPage, at: int, sheet: Sheet) -> _Style:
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
    return _Style(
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


def _once(pieces: Iterable[_Piece]) -> Iterator[_Piece]:
    """Text is sometimes drawn twice, a hair apart, to look bold or to cast a shadow."""
    seen: dict[str, list[Word]] = {}
    for piece in pieces:
        word = piece.word
        near = min(_RAISED * word.height, word.width / 2)
        twins = seen.setdefault(word.text, [])
        if not any(abs(t.top - word.top) < near > abs(t.left - word.left) for t in twins):
            twins.append(word)
            yield piece


def _joined(pieces: Iterable[_Piece]) -> Iterator[Word]:
    """Join the pieces of each word, leaving out raised marks that would pass for part of it."""
    last = None
    for word, style, spacing in pieces:
        if len(word.text) == 1 and _SYMBOL_FONT.search(style.font):
            word.text = {"ü": "✓", "\uf0fc": "✓", "û": "✗", "\uf0fb": "✗"}.get(word.text, "•")
        elif len(word.text) == 1 and word.text.isalpha() and _RUPEE_FONT.search(style.font):
            word.text = "₹"
        if last is None:
            last = word
            continue
        size = max(last.height, word.height)
        gap, rise = (word.left - last.right) / size, (last.bottom - word.bottom) / size
        beside = -0.5 < gap < _APART and abs(rise) < 0.7
        raised = beside and rise > _RAISED and word.height < 0.9 * last.height
        marks_it = rise < -_RAISED and last.height < 0.9 * word.height and last.text[-1].isdigit()
        mark = _FOOTNOTE_MARK.fullmatch(word.text) or (word.text == "$" and last.text[-1].isdigit())
        if raised and mark:
            last.right = word.right
        elif raised or (beside and gap < spacing and not marks_it):
            if word.height > last.height:
                last.top, last.bottom = word.top, word.bottom
            if not any(map(str.isalnum, last.text)):
                last.bold = word.bold
            last.text += word.text
            last.right = max(last.right, word.right)
        else:
            yield last
            last = word
    if last:
        yield last


def _closed_up(words: list[Word]) -> list[Word]:
    """Put together the words of a heading whose letters are set wide apart."""
    closed: list[Word] = []
    for (single, _), group in groupby(words, lambda w: (len(w.text) == 1, round(w.bottom))):
        letters = list(group)
        gaps = [after.left - before.right for before, after in pairwise(letters)]
        spelt = single and sum(letter.text.isalpha() for letter in letters) > 3
        if not spelt or min(gaps) > _APART * letters[0].height:
            closed += letters
            continue
        spacing = sorted(gaps)[len(gaps) // 2] + _TOUCHING * letters[0].height
        closed.append(letters[0])
        for gap, letter in zip(gaps, letters[1:], strict=True):
            if gap > spacing:
                closed.append(letter)
            else:
                closed[-1].text += letter.text
                closed[-1].right = letter.right
    return closed
