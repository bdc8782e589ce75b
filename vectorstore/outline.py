"""Reads a page's lines as headings and paragraphs, undoing the line breaks of print."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_MARKED_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
_ITEM = re.compile(
    r"[•●▪■◦‣✓➢]|[-–*+o] |[*^#†]+\w|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,4})[.)] |\d+(?:\.\d+)+\.? [A-Z]"
)
_BULLET = re.compile(r"[•●▪■◦‣✓➢]|[-–*+o] ")
_RULE = re.compile(r"[-=_*|: ]{3,}")
_LONGEST_HEADING = 120
_LONGEST_GUESSED_HEADING = 70
_MAJOR, _MINOR = 7, 8
"""Levels of guessed headings, below every marked one."""


@dataclass(frozen=True)
class Block:
    """A heading, paragraph, list item or table row, on one line."""

    text: str
    level: int = 0
    """A heading's depth, from 1. Other blocks have none."""


def blocks_of(text: str) -> Iterator[Block]:
    lines = [" ".join(line.split()) for line in text.splitlines()]
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    width = _usual_width(lines)
    paragraph: list[str] = []
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        heading = _marked_heading(line) or _guessed_heading(before, line, after, width)
        if paragraph and (heading or not _continues(before, line, width)):
            yield Block("".join(paragraph).strip())
            paragraph = []
        if heading:
            yield heading
        elif line:
            paragraph.append(line if re.search(r"\w-$", line) else f"{line} ")
    if paragraph:
        yield Block("".join(paragraph).strip())


def _usual_width(lines: list[str]) -> int:
    """The length of a line that wrapped because it was full."""
    lengths = sorted(len(line) for line in lines if line and " | " not in line)
    return max(40, min(lengths[len(lengths) * 3 // 4], 110)) if lengths else 40


def _continues(before: str, line: str, width: int) -> bool:
    if not line or _ITEM.match(line) or " | " in before or " | " in line:
        return False
    if _ends_sentence(before):
        return line[0].islower()
    return line[0].islower() or before.endswith(",") or 0.7 * width <= len(before) <= 160


def _ends_sentence(line: str) -> bool:
    return line.rstrip('"”’)*').endswith((".", "!", "?", ":", "।")) and not line.endswith("Rs.")


def _marked_heading(line: str) -> Block | None:
    marked = _MARKED_HEADING.fullmatch(line) if len(line) <= _LONGEST_HEADING else None
    return Block(marked[2], len(marked[1])) if marked and marked[2] else None


def _guessed_heading(before: str, line: str, after: str, width: int) -> Block | None:
    """Plain text has no marks: a heading is a short title that stands between sentences."""
    title = re.sub(r"^(?:[\d.]{1,6}|[a-z]{1,4}[.)]) ", "", line)
    if not (3 < len(title) <= _LONGEST_GUESSED_HEADING and title[0].isupper()):
        return None
    if re.search(r"\d|\||: |[.,;-]$", title) or after[:1].islower() and not _ITEM.match(after):
        return None
    after_break = not before or _ends_sentence(before) or len(before) < 0.7 * width
    before_text = not after or len(after) >= 0.6 * width or _ITEM.match(after)
    if not (after_break and before_text) or before.endswith(","):
        return None
    is_title = all(word[0].isupper() for word in re.findall(r"[^\W\d][\w’']{3,}", title))
    if title.endswith("?"):
        return Block(line, _MINOR)
    if is_title and not title.endswith(":"):
        return Block(line, _MAJOR)
    return Block(line, _MINOR) if len(line) < 0.75 * width and not _BULLET.match(before) else None
