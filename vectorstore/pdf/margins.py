"""Tells a page's running headers, footers and number from its own text."""

import re
from collections.abc import Sequence

from vectorstore.pdf.geometry import Box, Line, Word, lines_of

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
    top = lines_of(word for word in words if word.bottom < _MARGIN * page.height)
    bottom = lines_of(word for word in words if word.top > (1 - _MARGIN) * page.height)
    return top[:_MOST_LINES] + bottom[-_MOST_LINES:]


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
