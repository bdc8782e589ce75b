"""The text of a PDF's pages in reading order, cleaned of what printing leaves behind."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import pypdfium2
import pypdfium2.raw as pdfium

from vectorstore.layout import Box, reading_order

_BREAK = "\x02"
"""PDFium's mark for a hyphen at the end of a line."""
_WORD = re.compile(rf"[^\s\x00{_BREAK}]+{_BREAK}?")
_BROKEN_WORD = re.compile(rf"(\w*){_BREAK}\s*(\w*)")
# Symbol fonts put their bullets in the private use area.
_SYMBOL_BULLET = re.compile(r"^[\ue000-\uf8ff] ?", re.MULTILINE)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\xad\ud800-\uf8ff\ufffe\uffff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_SHORTEST_RULE = 40
_MOST_SHAPES = 3000
_MOST_WORDS = 3000
"""Laying out takes quadratic time, so a page with more is read in the order it was drawn."""
_EDGE_LINES = 2
_REPEATS_KEPT = 2


def page_texts(pdf: pypdfium2.PdfDocument) -> Iterator[str]:
    """One text a page, as each is read. A page with no text gives an empty one."""
    seen_at_edge: Counter[str] = Counter()
    for page in pdf:
        lines = _cleaned(_page_text(page)).splitlines()
        page.close()
        yield "\n".join(_without_running_lines(lines, seen_at_edge))


def _page_text(page: pypdfium2.PdfPage) -> str:
    text_page = page.get_textpage()
    left, _bottom, right, _top = page.get_bbox()
    words = list(islice(_words(page, text_page), _MOST_WORDS))
    if page.get_rotation() or len(words) == _MOST_WORDS:
        return str(text_page.get_text_bounded())
    return "\n".join(reading_order(words, list(_rules(page)), right - left))


def _words(page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> Iterator[Box]:
    """Only the words on the page: some files hold the whole document beyond each page's edge."""
    page_left, page_bottom, page_right, page_top = page.get_bbox()
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, at) for at in range(text_page.count_chars()))
    for word in _WORD.finditer("".join(chr(min(code, 0x10FFFF)) for code in codes)):
        left, bottom, _right, top = text_page.get_charbox(word.start(), loose=True)
        if page_left <= left <= page_right and page_bottom <= (top + bottom) / 2 <= page_top:
            right = text_page.get_charbox(word.end() - 1, loose=True)[2]
            yield Box(word[0], left, page_top - top, max(left, right), page_top - bottom)


def _rules(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """The upper and lower edges of wide shapes: a table's lines, or the shading of its rows."""
    page_top = page.get_bbox()[3]
    for shape in islice(page.get_objects([pdfium.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES):
        left, bottom, right, top = shape.get_bounds()
        if right - left >= _SHORTEST_RULE:
            yield from (Box("", left, page_top - y, right, page_top - y) for y in (top, bottom))


def _cleaned(text: str) -> str:
    # Fonts from before the rupee sign had a code draw it in the backtick's place.
    text = re.sub(r"`(?= ?\d|\))", "₹", text).translate(_LIGATURES)
    text = _BROKEN_WORD.sub(lambda broken: _mended(broken[1], broken[2], text), text)
    # A footnote's mark must not pass for a Markdown heading.
    text = re.sub(r"(?m)^(#+) +", r"\1", text)
    return _UNPRINTABLE.sub("", _SYMBOL_BULLET.sub("• ", text))


def _mended(start: str, end: str, page: str) -> str:
    """Keep the hyphen only where it seems to belong to the word."""
    hyphenated = f"{start}-{end}"
    belongs = not (start.isalpha() and end.islower()) or hyphenated.lower() in page.lower()
    return hyphenated if belongs else start + end


def _without_running_lines(lines: list[str], seen_at_edge: Counter[str]) -> Iterator[str]:
    """Drop page numbers, and headers and footers once earlier pages have shown them as such."""
    edges = {
        at: re.sub(r"(?i)page \d+( of \d+)?|^\d{1,3}$", "", line).strip()
        for at, line in enumerate(lines)
        if at < _EDGE_LINES or at >= len(lines) - _EDGE_LINES
    }
    for at, line in enumerate(lines):
        if at not in edges or (edges[at] and seen_at_edge[edges[at]] < _REPEATS_KEPT):
            yield line
    seen_at_edge.update(set(edges.values()))
