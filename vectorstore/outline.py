"""Reads a page's lines as headings, paragraphs, list items and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from vectorstore.pipe_tables import cells_of, is_divider

_MARKED_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
MARKER = re.compile(
    r"[•●▪■◦‣✓➢·] ?|[-–*+o] |\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,4}|[IVX]{2,4})(?:\) ?|\. )"
    r"|(?:Ans(?:wer)?|Q\.? ?\d{0,2}) ?[.:)] ?"
    r"|\d{1,2}(?:\.\d{1,2})+\.? (?=[A-Z])"
)
"""What opens a list item, or a question or answer among the frequently asked."""
_FOOTNOTE = re.compile(r"[*^#†]+ ?\w")
_BULLET = re.compile(r"[•●▪■◦‣✓➢]|[-–*+o] ")
_BULLET_WITHIN = re.compile(r" (?=[o•●▪] [A-Z])")
_RULE = re.compile(r"[-=_*|: ]{3,}")
_SUBSECTION = re.compile(r"(?:How|What|When|Who|Filing|Definitions|Exclusions|Eligibility)\b")
"""Titles that recur under every subject, and so name none."""
_NUMBERING = re.compile(r"^(?:\d[\d.]{0,5}|[a-z]{1,4}[.)]) ")
_TITLE = re.compile(r"[A-Z](?:(?!: )[^\d|\t]){2,80}[^\d|\t.,;-]")
_LONGEST_HEADING = 160
_MAJOR, _MINOR = 7, 8
"""Levels of guessed headings, below every marked one."""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    """From 1."""


@dataclass(frozen=True)
class Paragraph:
    """On one line. A list item is one that opens with a marker."""

    text: str
    indent: int = 0

    @property
    def marker(self) -> str:
        found = MARKER.match(self.text)
        return found[0].strip() if found else ""

    @property
    def marker_kind(self) -> str:
        """The same for "a)" and "b)", and for "4." and "12."."""
        kind = re.sub(r"\d+", "1", self.marker)
        return kind if kind == "o" else re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", kind))

    @property
    def body(self) -> str:
        return self.text.removeprefix(self.marker).lstrip() or self.text


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    """Empty if it has none."""
    rows: tuple[tuple[str, ...], ...]


Block = Heading | Paragraph | Table


def blocks_of(text: str) -> Iterator[Block]:
    lines = text.splitlines()
    width = _usual_width([_tidy(line) for line in lines if not _is_row(line)])
    for tabular, group in groupby(lines, _is_row):
        if tabular:
            yield from _table(list(group))
        else:
            yield from _prose([line for line in group if not _RULE.fullmatch(line)], width)


def _is_row(line: str) -> bool:
    item = MARKER.fullmatch(line.strip().partition("\t")[0] + " ")
    return line.lstrip().startswith("|") or ("\t" in line.strip() and not item)


def _table(lines: list[str]) -> Iterator[Table]:
    """Markdown's bars part the cells, or the tabs of a table pasted into a text file."""
    rows = [
        cells_of(line) if line.lstrip().startswith("|") else tuple(map(_tidy, line.split("\t")))
        for line in lines
        if not is_divider(line)
    ]
    marked = len(lines) > 1 and is_divider(lines[1])
    headed = len(rows) > 1 and (marked or not re.search(r"\d", "".join(rows[0])))
    headings = rows.pop(0) if headed else ()
    if rows := [row for row in rows if any(row)]:
        yield Table(headings if any(headings) else (), tuple(rows))
    elif any(headings):
        yield Table((), (headings,))


def _prose(raw: list[str], width: int) -> Iterator[Block]:
    """Undoes the line breaks of print."""
    lines = [_tidy(line) for line in raw]
    parts: list[str] = []
    indent = 0
    around = zip(["", *lines], lines, [*lines[1:], ""], raw, strict=False)
    for before, line, after, untidy in around:
        heading = _marked_heading(line) or _guessed_heading(before, line, after, width)
        if parts and (heading or not _continues(before, line, width)):
            yield from _items("".join(parts).rstrip(), indent)
            parts = []
        if heading:
            yield heading
        elif line:
            indent = indent if parts else len(untidy) - len(untidy.lstrip())
            parts.append(line if re.search(r"\w-$", line) else f"{line} ")
    if parts:
        yield from _items("".join(parts).rstrip(), indent)


def _items(text: str, indent: int) -> Iterator[Paragraph]:
    """A list that was pasted into a paragraph keeps its bullets, in mid-line."""
    parts = _BULLET_WITHIN.split(text)
    for part in parts if len(parts) > 2 - text.startswith("o ") else [text]:
        yield Paragraph(part, indent)


def _tidy(line: str) -> str:
    return " ".join(line.split())


def _usual_width(lines: list[str]) -> int:
    """The length of a line that wrapped because it was full."""
    lengths = sorted(len(line) for line in lines if line)
    return max(40, min(lengths[len(lengths) * 3 // 4], 110)) if lengths else 40


def _opens_item(line: str) -> bool:
    return bool(MARKER.match(line) or _FOOTNOTE.match(line))


def _continues(before: str, line: str, width: int) -> bool:
    if not line or _opens_item(line):
        return False
    if _ends_sentence(before):
        return line[0].islower()
    return line[0].islower() or before.endswith(",") or 0.7 * width <= len(before) <= 160


def _ends_sentence(line: str) -> bool:
    return line.rstrip('"”’)*').endswith((".", "!", "?", ":", "।")) and not line.endswith("Rs.")


def _marked_heading(line: str) -> Heading | None:
    marked = _MARKED_HEADING.fullmatch(line) if len(line) <= _LONGEST_HEADING else None
    return Heading(marked[2], len(marked[1])) if marked and marked[2] else None


def _guessed_heading(before: str, line: str, after: str, width: int) -> Heading | None:
    """Plain text has no marks: a heading is a short title that stands between sentences."""
    title = _NUMBERING.sub("", line)
    runs_on = before.endswith(",") or (after[:1].islower() and not _opens_item(after))
    if runs_on or not _TITLE.fullmatch(title):
        return None
    opens_text = len(after) >= 0.6 * width
    capitalised = all(word[0].isupper() for word in re.findall(r"[^\W\d][\w’']{4,}", title))
    if title != line:
        opens_section = opens_text or (line[0].isdigit() and after[:1].isalpha())
        named = capitalised or (line[0].isdigit() and len(line) < width / 2)
        return Heading(line, _MAJOR) if named and opens_section else None
    after_break = _ends_sentence(before) or len(before) < 0.7 * width
    if not after_break or not (opens_text or not after or _opens_item(after)):
        return None
    if title.endswith("?") or _SUBSECTION.match(title):
        return Heading(line, _MINOR)
    if title.endswith(":"):
        return None
    if capitalised:
        return Heading(line, _MAJOR)
    short = len(line) < 0.75 * width and bool(after)
    return Heading(line, _MINOR) if short and not _BULLET.match(before) else None
