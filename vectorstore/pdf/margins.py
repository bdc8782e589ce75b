"""Tells a page's running headers, footers and number from its own text."""

import re
from collections.abc import Sequence

from vectorstore.pdf.alignment import runs_of
from vectorstore.pdf.geometry import Box, Line, Word, lines_of
from vectorstore.pdf.paragraphs import marker_of

_PAGE_NUMBER = re.compile(
    r"(?i)\bp ?a ?g ?e\W{0,3}(?:no\.? ?)?\d+(?: ?(?:of|/) ?\d+)?|\d+ ?\| ?p ?a ?g ?e"
    r"|^[-–(\[ ]*\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[-–)\] ]*$|(?<= )\d{1,3}/\d{1,3}$"
)
_MARGIN = 0.12
"""Of the page's height."""
_MOST_LINES = 3
_SAME_HEIGHT = 4


def margin_lines(words: Sequence[Word], page: Box) -> list[Line]:
    """The outermost lines, where they lie in the upper or lower margin."""
    lines = lines_of(words)
    top = [line for line in _set_off(lines) if line.bottom < _MARGIN * page.height]
    bottom = [line for line in _set_off(lines[::-1]) if line.top > (1 - _MARGIN) * page.height]
    return [line for line in top + bottom[::-1] if not _belongs_to_body(line)]


def _set_off(lines: list[Line]) -> list[Line]:
    """Those before a gap, or a page number, so that the body's first lines are never taken."""
    for count in range(min(_MOST_LINES, len(lines)), 0, -1):
        last, following = lines[count - 1], lines[count : count + 1]
        if all(last.shared_height(line) < -0.7 * last.size for line in following):
            return lines[:count]
    return list(filter(is_page_number, lines[:1]))


def _belongs_to_body(line: Line) -> bool:
    """A list item, or the headings that a table without rules repeats on each page."""
    if _PAGE_NUMBER.search(line.text):
        return False
    return bool(marker_of(line.text)) or (line.bold and len(runs_of(line)) > 1)


def is_page_number(line: Line) -> bool:
    return not _PAGE_NUMBER.sub("", line.text).strip()


def recurs(line: Line, others: Sequence[Line]) -> bool:
    """Whether another page has this line at this height, but for its page number."""
    wording = _wording(line)
    return any(abs(o.top - line.top) < _SAME_HEIGHT and _wording(o) == wording for o in others)


def _wording(line: Line) -> str:
    words = line.words
    if len(words) > 1 and words[-1].text.isdigit() and words[-1].left - words[-2].right > 100:
        words = words[:-1]
    return _PAGE_NUMBER.sub("", " ".join(word.text for word in words)).strip()
