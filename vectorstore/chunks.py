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
    text = ""
    for joint, piece in _pieces(lines):
        if text and len(text) + 1 + len(piece) > LONGEST_PASSAGE:
            yield text
            text = ""
        text += joint + piece if text else piece
    if text:
        yield text


def _pieces(lines: list[str]) -> Iterator[tuple[str, str]]:
    """What a passage should not cut through, each with the character that goes before it."""
    for label, *rows in _with_indented_rows(lines):
        room = LONGEST_PASSAGE - len(label) - 1
        if rows and max(map(len, rows)) <= room:
            # Rows mean nothing without their label, so each part of a long table repeats it.
            yield from (("\n", f"{label}\n{part}") for part in _filled(rows, room))
            continue
        for line in (label, *rows):
            short = len(line) <= LONGEST_PASSAGE // 2
            for start, end in [(0, len(line))] if short else sentence_spans(line, LONGEST_PASSAGE):
                yield " " if start else "\n", line[start:end]


def _with_indented_rows(lines: list[str]) -> list[list[str]]:
    groups: list[list[str]] = []
    for line in lines:
        if groups and line.startswith("\t"):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _filled(rows: list[str], room: int) -> list[str]:
    parts = rows[:1]
    for row in rows[1:]:
        if len(parts[-1]) + 1 + len(row) <= room:
            parts[-1] += f"\n{row}"
        else:
            parts.append(row)
    return parts
