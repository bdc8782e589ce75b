"""The text of a PDF's pages as simple Markdown, in reading order."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise

import pypdfium2

from vectorstore.pdf.alignment import with_aligned_grids
from vectorstore.pdf.columns import columns_of
from vectorstore.pdf.drawings import Drawings
from vectorstore.pdf.geometry import Box, Line, Rules, Word, bounds
from vectorstore.pdf.grids import Grid
from vectorstore.pdf.headings import Outline
from vectorstore.pdf.margins import is_page_number, margin_lines, recurs
from vectorstore.pdf.markdown import Writer, cleaned
from vectorstore.pdf.paragraphs import Paragraph, paragraphs_of
from vectorstore.pdf.rows import read_grid
from vectorstore.pdf.ruled import ruled_grids
from vectorstore.pdf.sheet import Sheet
from vectorstore.pdf.tables import Table
from vectorstore.pdf.words import words_on

_Block = Paragraph | Table
_MOST_CHARACTERS = 60_000
_MOST_WORDS = 4000
"""Laying out takes quadratic time, so a page with more is read in the order it was drawn."""
_MARGINS_REMEMBERED = 60


@dataclass
class _Page:
    box: Box
    words: list[Word] = field(default_factory=list)
    """Those outside the grids."""
    grids: list[Grid] = field(default_factory=list)
    rules: Rules = field(default_factory=lambda: Rules([], []))
    shaded: list[Box] = field(default_factory=list)
    margins: list[Line] = field(default_factory=list)
    unarranged: str = ""
    """The text of a page that is too full to lay out."""
    header: list[_Block] = field(default_factory=list)
    body: list[_Block] = field(default_factory=list)
    footer: list[_Block] = field(default_factory=list)


_NO_PAGE = _Page(Box(0, 0, 0, 0))


def page_texts(pdf: pypdfium2.PdfDocument) -> Iterator[str]:
    """One text a page, two pages behind the reading. A page with no text gives an empty one."""
    outline = Outline()
    writer = Writer(outline)
    pages = _arranged((_read(page, outline) for page in pdf), outline)
    for page, following in pairwise(chain([_NO_PAGE], pages, [_NO_PAGE])):
        _finish_sentence(page.body, following.body, outline)
        _continue_tables(page.body[-1:] + following.body)
        if page is not _NO_PAGE:
            yield cleaned(page.unarranged) or writer.page(page.header + page.body + page.footer)


def _read(page: pypdfium2.PdfPage, outline: Outline) -> _Page:
    text = page.get_textpage()
    try:
        sheet = Sheet.of(page, text)
        if text.count_chars() <= _MOST_CHARACTERS:
            drawings = Drawings.on(page, sheet)
            words = words_on(text, sheet, drawings)
            if len(words) <= _MOST_WORDS:
                outline.learn(words)
                return _laid_out(words, drawings, sheet.box)
        return _Page(sheet.box, unarranged=text.get_text_bounded())
    finally:
        page.close()


def _laid_out(words: list[Word], drawings: Drawings, box: Box) -> _Page:
    words = words + list(_bullets(drawings.dots, words))
    rules = drawings.rules(box)
    grids = ruled_grids(words, rules, box)
    gridded = {word for grid in grids for word in grid.words}
    loose = [word for word in words if word not in gridded]
    shaded = [area for area in drawings.coloured if area.height < box.height / 4]
    return _Page(box, loose, grids, rules, shaded, margin_lines(loose, box))


def _bullets(dots: Sequence[Box], words: Sequence[Word]) -> Iterator[Word]:
    """A word for each dot that is drawn just before the start of some text."""
    for dot in dots[:200]:
        level = [word for word in words if word.top < dot.middle < word.bottom]
        near = [w for w in level if dot.left - w.height < w.right and w.left < dot.right + 20]
        if near and (first := min(near, key=lambda word: word.left)).left > dot.right:
            yield Word(dot.left, first.top, dot.right, first.bottom, "•", order=first.order)


def _arranged(pages: Iterator[_Page], outline: Outline) -> Iterator[_Page]:
    """Fill in each page's blocks. A running line is kept only where it first appears."""
    seen: deque[Line] = deque(maxlen=_MARGINS_REMEMBERED)
    after_table = False
    for page, following in pairwise(chain(pages, [_NO_PAGE])):
        running = set()
        for line in page.margins:
            if is_page_number(line) or recurs(line, seen):
                running.update(line.words)
            elif recurs(line, following.margins):
                running.update(line.words)
                margin = page.header if line.top < page.box.middle else page.footer
                margin.append(Paragraph([line], line))
        seen.extend(page.margins)
        words = [word for word in page.words if word not in running]
        columns = list(columns_of(words, page.grids))
        for column in columns:
            box = _measure(column, page.box, alone=len(columns) == 1)
            blocks = list(_blocks(column, box, page, after_table))
            after_table = isinstance(blocks[-1], Table)
            if cut := _cut_paragraph(page.body, blocks, outline):
                cut[0].lines += cut[1].lines
                del blocks[0]
            page.body += blocks
        yield page


def _measure(column: list[Line | Grid], page: Box, alone: bool) -> Box:
    """The width open to a column's lines. A page of short lines does not show its right margin."""
    box = Box(*bounds([part for part in column if isinstance(part, Line)] or column))
    if alone and box.width < page.width / 2:
        box.right = max(box.right, page.width - box.left)
    return box


def _blocks(
    column: list[Line | Grid], box: Box, page: _Page, after_table: bool
) -> Iterator[_Block]:
    parts: list[Line | Grid] = []
    for is_text, group in groupby(column, lambda part: isinstance(part, Line)):
        stretch = list(group)
        text = [part for part in stretch if isinstance(part, Line)]
        continued = after_table and not parts
        parts += with_aligned_grids(text, page.rules.across, continued) if is_text else stretch
    for _is_text, group in groupby(parts, lambda part: isinstance(part, Line)):
        stretch = list(group)
        yield from paragraphs_of([part for part in stretch if isinstance(part, Line)], box)
        yield from (b for p in stretch if isinstance(p, Grid) for b in read_grid(p, page.shaded))


def _continue_tables(blocks: list[_Block]) -> None:
    for before, block in pairwise(blocks):
        earlier = before if isinstance(before, Table) else getattr(block, "earlier", None)
        if earlier and isinstance(block, Table):
            block.continue_from(earlier)


def _finish_sentence(earlier: list[_Block], later: list[_Block], outline: Outline) -> None:
    """Move up no more than that sentence, so that the rest is cited from its own page."""
    if cut := _cut_paragraph(earlier, later, outline):
        start, rest = cut
        tail, rest.lines = rest.first_sentence()
        start.lines += tail
        later[:1] = [rest] if rest.lines else []


def _cut_paragraph(
    earlier: list[_Block], later: list[_Block], outline: Outline
) -> tuple[Paragraph, Paragraph] | None:
    """The two parts of a paragraph that the end of a column or page cut in mid-sentence."""
    match earlier[-1:], later[:1]:
        case [Paragraph() as start], [Paragraph() as rest] if start.runs_on_into(rest):
            if not (outline.is_heading(start) or outline.is_heading(rest)):
                return start, rest
    return None
