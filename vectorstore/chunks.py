"""Cuts a document into passages that stay within one page and one section."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from vectorstore.outline import Block, blocks_of
from vectorstore.sentences import sentence_spans

LONGEST_PASSAGE = 1000
HEADING_SEPARATOR = " › "
_HEADINGS_KEPT = 2


@dataclass(frozen=True)
class Page:
    number: int
    text: str


@dataclass(frozen=True)
class Passage:
    text: str
    """The document's own words, with a line for each paragraph, list item or table row."""
    page: int
    heading: str
    """The nearest headings above the text, outermost first. Empty if there is none."""


def chunk(pages: Sequence[Page]) -> list[Passage]:
    return [
        Passage(text, page, heading)
        for (page, heading), lines in groupby(_placed_lines(pages), key=lambda line: line[:2])
        for text in _pack([text for _page, _heading, text in lines])
    ]


def _placed_lines(pages: Sequence[Page]) -> Iterator[tuple[int, str, str]]:
    """Each block with its page and heading. A heading opens the text of its own section."""
    trail: list[Block] = []
    for page in pages:
        titles: list[str] = []
        heading = _joined(trail)
        for block in blocks_of(page.text):
            titles.append(block.text)
            if block.level:
                trail = [*(above for above in trail if above.level < block.level), block]
                heading = _joined(trail)
            else:
                yield from ((page.number, heading, text) for text in titles)
                titles = []
        yield from ((page.number, heading, text) for text in titles)


def _joined(trail: list[Block]) -> str:
    return HEADING_SEPARATOR.join(block.text for block in trail[-_HEADINGS_KEPT:])


def _pack(lines: list[str]) -> Iterator[str]:
    """Fill passages with whole lines, or with whole sentences where a line is too long."""
    text = ""
    for line in lines:
        fits = len(line) <= LONGEST_PASSAGE // 2
        spans = [(0, len(line))] if fits else sentence_spans(line, LONGEST_PASSAGE)
        for start, end in spans:
            if text and len(text) + 1 + end - start > LONGEST_PASSAGE:
                yield text
                text = ""
            text += ("" if not text else " " if start else "\n") + line[start:end]
    if text:
        yield text
