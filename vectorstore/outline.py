"""Reads a page's lines as headings and paragraphs, undoing the line breaks of print."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_MARKED_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
_ITEM = re.compile(
    r"[•●▪■◦‣✓➢]|[-–*+o] |[*^#†]+ ?\w|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,4})[.)] "
    r"|\d+(?:\.\d+)+\.? [A-Z]"
)
_BULLET = re.compile(r"[•●▪■◦‣✓➢]|[-–*+o] ")
_RULE = re.compile(r"[-=_*|: ]{3,}")
_SUBSECTION = re.compile(r"(?:How|What|When|Who|Filing|Definitions|Exclusions|Eligibility)\b")
"""Titles that recur under every subject, and so name none."""
_NUMBERING = re.compile(r"^(?:\d[\d.]{0,5}|[a-z]{1,4}[.)]) ")
_TITLE = re.compile(r"[A-Z](?:(?!: )[^\d|\t]){2,80}[^\d|\t.,;-]")
_LONGEST_HEADING = 120
_MAJOR, _MINOR = 7, 8
"""Levels of guessed headings, below every marked one."""


@dataclass(frozen=True)
class Block:
    """A heading, paragraph, list item or table row, on one line."""

    text: str
    level: int = 0
    """A heading's depth, from 1. Other blocks have none."""


def blocks_of(text: str) -> Iterator[Block]:
    lines = [_tidy(line) for line in text.splitlines()]
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    width = _usual_width(lines)
    paragraph: list[str] = []
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        heading = _marked_heading(line) or _guessed_heading(before, line, after, width)
        if paragraph and (heading or not _continues(before, line, width)):
            yield Block("".join(paragraph).rstrip())
            paragraph = []
        if heading:
            yield heading
        elif line:
            paragraph.append(line if re.search(r"\w-$", line) else f"{line} ")
    if paragraph:
        yield Block("".join(paragraph).rstrip())


def is_row(line: str) -> bool:
    return "\t" in line or " | " in line


def _tidy(line: str) -> str:
    """Single spaces, but tabs stay: they part a table's cells."""
    return re.sub(r" ?\t\s*", "\t", re.sub(r"[^\S\t]+", " ", line)).rstrip().lstrip(" ")


def _usual_width(lines: list[str]) -> int:
    """The length of a line that wrapped because it was full."""
    lengths = sorted(len(line) for line in lines if line and not is_row(line))
    return max(40, min(lengths[len(lengths) * 3 // 4], 110)) if lengths else 40


def _continues(before: str, line: str, width: int) -> bool:
    if not line or _ITEM.match(line) or is_row(before) or is_row(line):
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
    title = _NUMBERING.sub("", line)
    runs_on = before.endswith(",") or (after[:1].islower() and not _ITEM.match(after))
    if runs_on or after.startswith("\t") or not _TITLE.fullmatch(title):
        return None
    opens_text = len(after) >= 0.6 * width and not is_row(after)
    capitalised = all(word[0].isupper() for word in re.findall(r"[^\W\d][\w’']{4,}", title))
    if title != line:
        opens_section = opens_text or (line[0].isdigit() and not after[:1].isdigit())
        named = capitalised or (line[0].isdigit() and len(line) < width / 2)
        return Block(line, _MAJOR) if named and opens_section else None
    after_break = _ends_sentence(before) or len(before) < 0.7 * width
    if not after_break or not (opens_text or not after or _ITEM.match(after)):
        return None
    if title.endswith("?") or _SUBSECTION.match(title):
        return Block(line, _MINOR)
    if capitalised and not title.endswith(":"):
        return Block(line, _MAJOR)
    return Block(line, _MINOR) if len(line) < 0.75 * width and not _BULLET.match(before) else None
