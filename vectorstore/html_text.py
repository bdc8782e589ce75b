"""Writes out a web page as simple Markdown: headings, one-line paragraphs, lists and tables."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from services import bounds
from vectorstore.document_errors import TooMuchTextError
from vectorstore.footnote_marks import without_marks
from vectorstore.html_lists import BULLET, markers
from vectorstore.html_tables import grids, holds_data
from vectorstore.html_tree import HEADINGS, LINE_BREAK, LISTS, UNREAD, Element, visible_tree
from vectorstore.pipe_tables import table_text

_SELF_CLOSED = re.compile(rf"(?i)<(?:{'|'.join(sorted(UNREAD))}|textarea)(?:\s[^<>]*)?/>")
"""XHTML's way to write an empty element. Read as HTML, it would swallow the rest of the page."""
_TRIED_CHARS = 50 * bounds.KB
_ZERO_WIDTH = re.compile("[\xad\u200b\u2060\ufeff]")
_TYPED_MARKER = re.compile(r"[•●▪■◦‣✓➢]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)] ")


@dataclass(frozen=True)
class _Line:
    text: str
    indent: int = 0
    heading: int = 0
    """Its level, or 0 for a paragraph."""

    def written(self) -> str:
        if self.heading:
            return f"{'#' * self.heading} {self.text}"
        # A footnote's mark must not pass for a heading.
        return "  " * self.indent + re.sub(r"(?m)^(#+) +", r"\1", self.text)


@dataclass(frozen=True)
class _Table:
    headings: list[str]
    rows: list[list[str]]

    def written(self) -> str:
        return table_text(self.headings, self.rows)

    @property
    def text(self) -> str:
        """A line a row, for a table within another's cell."""
        return "\n".join(
            ": ".join(" ".join(cell.split()) for cell, _merged in groupby(row) if cell)
            for row in [self.headings, *self.rows]
        )


_Block = _Line | _Table


def html_text(markup: str) -> str:
    markup = _SELF_CLOSED.sub("", markup)
    if len(markup) > _TRIED_CHARS:
        # Parsing takes time with the square of the depth, so the opening is measured first.
        visible_tree(markup[:_TRIED_CHARS])
    parts, size = [], 0
    for block in _blocks(visible_tree(markup)):
        parts.append(block.written())
        size += len(parts[-1])
        if size > bounds.GUIDE_CHARS:
            raise TooMuchTextError
    return "\n\n".join(parts).strip()


def _blocks(element: Element) -> Iterator[_Block]:
    if element.tag in HEADINGS:
        if title := " ".join(_text(replace(element, tag="p")).split()):
            yield _Line(title, heading=int(element.tag[1]))
    elif element.tag == "pre":
        lines = map(_tidy, "".join(element.texts()).splitlines())
        if text := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip():
            yield _Line(text)
    elif element.tag == "table" and holds_data(element):
        for caption in element.children:
            if isinstance(caption, Element) and caption.tag == "caption":
                yield from _blocks(caption)
        yield from (_Table(*grid) for grid in grids(element, _text))
    elif element.tag in LISTS:
        yield from _list(element)
    else:
        yield from _flow(_unframed(element) if element.tag == "tr" else element.children)


def _flow(children: Iterable[Element | str]) -> Iterator[_Block]:
    texts: list[str] = []
    definitions: list[Element] = []
    for child in children:
        if isinstance(child, str) and not (definitions and child.isspace()):
            yield from _definition(definitions)
            texts.append(child)
            definitions = []
        elif isinstance(child, Element):
            yield from _paragraphs("".join(texts))
            texts = []
            if child.tag != "dd":
                yield from _definition(definitions)
                definitions = []
            if child.tag == "dt" or definitions:
                definitions.append(child)
            else:
                yield from _blocks(child)
    yield from _definition(definitions)
    yield from _paragraphs("".join(texts))


def _unframed(row: Element) -> Iterator[Element | str]:
    """Short texts that a page's layout sets side by side are read as one line."""
    for cell in row.children:
        yield from [cell] if isinstance(cell, str) else [*cell.children, " "]


def _paragraphs(text: str) -> Iterator[_Line]:
    """A line break parts two paragraphs, unless it falls within a sentence."""
    paragraphs: list[list[str]] = []
    for line in filter(None, map(_tidy, text.split(LINE_BREAK))):
        if paragraphs and line[0].islower() and not _TYPED_MARKER.match(line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return (_Line(" ".join(lines)) for lines in paragraphs)


def _list(listing: Element) -> Iterator[_Block]:
    marker = markers(listing)
    for child in listing.children:
        if isinstance(child, str):
            yield from _paragraphs(child)
        elif child.tag == "li":
            yield from _item(next(marker), list(_blocks(child)))
        else:
            yield from map(_indented, _blocks(child)) if child.tag in LISTS else _blocks(child)


def _item(marker: str, blocks: list[_Block]) -> Iterator[_Block]:
    match blocks:
        case [_Line(text, heading=0), *rest]:
            yield _Line(text if _is_marked(text) else f"{marker} {text}")
            yield from map(_indented, rest)
        case _:
            yield from blocks


def _is_marked(text: str) -> bool:
    return text.startswith(f"{BULLET} ") or _TYPED_MARKER.match(text) is not None


def _definition(elements: list[Element]) -> Iterator[_Block]:
    """A term and its one definition make a line. Several definitions are listed under it."""
    if not elements:
        return
    term, *definitions = (list(_blocks(element)) for element in elements)
    match term, definitions:
        case [_Line(name, heading=0)], [[_Line(text, heading=0), *rest]] if not (
            name.endswith("?") or _is_marked(text)
        ):
            yield from [_Line(f"{name.rstrip(': ')}: {text}"), *rest]
        case [_Line(name, heading=0)], [_, _, *_] if not name.endswith("?"):
            yield _Line(f"{name.rstrip(': ')}:")
            for blocks in definitions:
                yield from _item(BULLET, blocks)
        case _:
            yield from (block for blocks in [term, *definitions] for block in blocks)


def _indented(block: _Block) -> _Block:
    return replace(block, indent=block.indent + 1) if isinstance(block, _Line) else block


def _text(element: Element) -> str:
    return "\n".join([block.text for block in _blocks(element)]).strip()


def _tidy(text: str) -> str:
    return " ".join(without_marks(_ZERO_WIDTH.sub("", text)).split())
