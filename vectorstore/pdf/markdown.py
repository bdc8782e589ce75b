"""Writes a page's paragraphs and tables as Markdown, cleaned of what printing leaves behind."""

import re
from collections.abc import Iterator, Sequence

from vectorstore.pdf.headings import Outline
from vectorstore.pdf.paragraphs import BULLET, HYPHEN, Paragraph, marker_of
from vectorstore.pdf.tables import Table
from vectorstore.pipe_tables import table_text

_BROKEN_WORD = re.compile(rf"(?<!\w)(\w*){HYPHEN}\s*(\w*)")
_RAISED_DIGITS = re.compile(r"(?<=\S)[⁰¹²³⁴-⁹]+(?:,[⁰¹²³⁴-⁹]+)*")
# Fonts from before the rupee sign had a code draw it in the backtick's place.
_OLD_RUPEE = re.compile(r"`(?= ?\d|\))|(?<!\S)`(?!\S)|₨")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\xad\ud800-\uf8ff\ufeff\ufffe\uffff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_RUN_IN_BULLET = re.compile(r" (?=o [A-Z])")
_INDENT = 5
"""An item this many points further in belongs to the one before."""
_DEEPEST = 4


class Writer:
    """Writes the pages of one document, since sections and lists run on from page to page."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._indents: list[float] = []

    def page(self, blocks: Sequence[Paragraph | Table]) -> str:
        return cleaned("\n\n".join(self._written(blocks)))

    def _written(self, blocks: Sequence[Paragraph | Table]) -> Iterator[str]:
        for block in blocks:
            if isinstance(block, Table):
                if block.rows:
                    rows = [[_cell(text) for text in row] for row in block.rows]
                    yield table_text(block.headings, rows)
            elif self._outline.is_heading(block):
                self._indents.clear()
                yield f"{'#' * self._outline.level_of(block)} {_with_marker(block.text)}"
            elif marker_of(block.text):
                indent = "  " * self._depth(block)
                items = _RUN_IN_BULLET.split(block.text) if block.text[:2] == "o " else [block.text]
                yield from (indent + _with_marker(item) for item in items)
            else:
                self._indents = [at for at in self._indents if at < block.indent - _INDENT]
                # A footnote's mark must not pass for a heading's, nor a bar for a table's.
                yield re.sub(r"^(#+) +|^\| *", r"\1", block.text)

    def _depth(self, item: Paragraph) -> int:
        outer = [at for at in self._indents if at < item.indent - _INDENT - item.size / 4]
        self._indents = [*outer, item.indent]
        return min(len(outer), _DEEPEST)


def cleaned(text: str) -> str:
    text = _RAISED_DIGITS.sub("", _OLD_RUPEE.sub("₹", text)).translate(_LIGATURES)
    lower = text.lower()
    text = _BROKEN_WORD.sub(lambda broken: _mended(broken[1], broken[2], lower), text)
    return _UNPRINTABLE.sub("", text)


def _cell(text: str) -> str:
    return "\n".join(map(_with_marker, text.removeprefix(":").strip().splitlines()))


def _with_marker(text: str) -> str:
    """Every bullet but a dash becomes the usual one, and a space follows every marker."""
    marker = marker_of(text)
    if not marker or marker == text:
        return text
    usual = "•" if BULLET.match(marker) and marker != "-" else marker.replace(" ", "")
    return f"{usual} {text.removeprefix(marker).lstrip()}"


def _mended(start: str, end: str, page: str) -> str:
    """Keep the hyphen only where it seems to belong to the word."""
    hyphenated = f"{start}-{end}"
    if not (start.isalpha() and end.islower()) or hyphenated.lower() in page:
        return hyphenated
    unknown = (start + end).lower() not in page
    both_words = all(re.search(rf"(?<![\w{HYPHEN}]) {w.lower()} ", page) for w in (start, end))
    prefix = start.lower() in ("non", "self", "add", "third", "e")
    return hyphenated if unknown and (prefix or both_words) else start + end
