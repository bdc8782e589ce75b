"""The words that a reader sees on a page, each once and without its footnote number."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median

import pypdfium2

from vectorstore.pdf.characters import APART, TOUCHING, Piece, pieces_on
from vectorstore.pdf.drawings import Drawings
from vectorstore.pdf.geometry import Word
from vectorstore.pdf.sheet import Sheet

_SYMBOL_FONT = re.compile(rb"(?i)dings|dingbats")
_RUPEE_FONT = re.compile(rb"(?i)rupee|rupi")
_FOOTNOTE_MARK = re.compile(r"[\d,]+|[a-z]|[(\[]\w{1,2}[)\]]")
_SMALLEST = 2
_STRIP = 6
"""These two are in points."""
_RAISED = 0.15
"""In font sizes."""


def words_on(text: pypdfium2.PdfTextPage, sheet: Sheet, drawings: Drawings) -> list[Word]:
    """In the order of drawing."""
    # Some files hold the whole document beyond each page's edge.
    pieces = [piece for piece in pieces_on(text, sheet) if _shows(piece, sheet, drawings)]
    painted = [piece for piece in pieces if not piece.style.unpainted]
    # The text recognised in a scan is unpainted, and is all that such a page has.
    return _closed_up(list(_joined(_once(painted if len(painted) > len(pieces) / 5 else pieces))))


def _shows(piece: Piece, sheet: Sheet, drawings: Drawings) -> bool:
    word, style, _ = piece
    watermark = 20 < style.slope < 70
    if watermark or style.size < _SMALLEST or not sheet.box.holds(word):
        return False
    if drawings.hides(word, style.drawn_by):
        return False
    return not style.white or any(area.holds(word) for area in drawings.coloured)


def _once(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Text is sometimes drawn twice, a hair apart, to look bold or to cast a shadow."""
    seen: dict[tuple[str, int], list[Word]] = {}
    for piece in pieces:
        word = piece.word
        near = min(_RAISED * word.height, word.width / 2, _STRIP / 2)
        strips = {int((word.left + shift) // _STRIP) for shift in (-near, near)}
        twins = [twin for strip in strips for twin in seen.get((word.text, strip), ())]
        if not any(max(abs(t.top - word.top), abs(t.left - word.left)) < near for t in twins):
            seen.setdefault((word.text, int(word.left // _STRIP)), []).append(word)
            yield piece


def _joined(pieces: Iterable[Piece]) -> Iterator[Word]:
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
        beside = -0.5 < gap < APART and abs(rise) < 0.7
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
    for _baseline, group in groupby(words, lambda word: round(word.bottom)):
        letters = list(group)
        gaps = [after.left - before.right for before, after in pairwise(letters)]
        single = sum(len(letter.text) == 1 and letter.text.isalpha() for letter in letters)
        if single < max(4, 0.6 * len(letters)) or median(gaps) > APART * letters[0].height:
            closed += letters
            continue
        spacing = median(gaps) + TOUCHING * letters[0].height
        closed.append(letters[0])
        for gap, letter in zip(gaps, letters[1:], strict=True):
            if abs(gap) > spacing:
                closed.append(letter)
            else:
                closed[-1].text += letter.text
                closed[-1].right = letter.right
    return closed
