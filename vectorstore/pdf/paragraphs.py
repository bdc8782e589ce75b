"""Undoes print's line breaks: which lines make one paragraph or list item."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from vectorstore.pdf.geometry import Box, Line

HYPHEN = "\x02"
"""PDFium's mark for a hyphen at the end of a line."""
BULLET = re.compile(r"[•·∙●○◦▪■□◆◇❖♦➢➤►▶▸‣⁃→✓✔§Øo\ue000-\uf8ff–—-](?= |$)|[•●▪■➢\ue000-\uf8ff]")
NUMBER = re.compile(
    r"(?:\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5}) ?[.)]|\d{1,2}(?:\.\d{1,2}){1,3}[.)]?)(?= |$)"
    r"|\(?(?:\d{1,2}[.)]|[a-z]\))(?=[A-Z][a-z])"
)
SIGNPOST = re.compile(r"(?:Q(?:ues\w*)?|A(?:ns\w*)?|Step|Note)[. ]{0,2}\d{0,2} ?[.:)]")
_FOOTNOTE = re.compile(r"[*#^†‡]+ ?\w|\$[A-Za-z]")
_LABEL = re.compile(r"[A-Z][\w /&()'’-]{1,35}(?::| [-–]) ")
_CLOSED = re.compile(r"(?<!\bRs)(?<!\bNo)(?<!\bi\.e)(?<!\be\.g)(?<!\.e\.f)[.:;?!।][\"”’)*]*$")
_FULL_STOP = re.compile(r"(?:[a-z]{3}|[\d%)])[.?!]$")
_OPEN = re.compile(
    rf"(?:\b(?:a|an|the|of|to|for|from|in|on|at|by|with|per|and|or|than|between|within|your|is|are|be|Rs\.?|INR|w\.e\.f\.?)"
    rf"|[&/(+₹`{HYPHEN}])$"
)
_ENDING = re.compile(r"(?:[an]?ry|t?ions?|ments?|al|ly|ed|ing|n?ts?|[b-z]|es)\b(?![.)])")
"""What is left of a word that was too long for its cell."""
_NARROW_CELL = 12
_FURTHEST_LINE = 2.4
_SLACK = 1.2
"""These three are in font sizes."""


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    column: Box
    """The width that its lines could have filled."""
    in_table: bool = False

    @property
    def text(self) -> str:
        text = self.lines[0].text
        for above, line in pairwise(self.lines):
            cut = len(above.words) == 1 and len(above.text) > 5 and _ENDING.match(line.text)
            text += line.text if cut else f" {line.text}"
        return text

    @property
    def size(self) -> float:
        return max(self.lines, key=lambda line: len(line.text)).size

    @property
    def bold(self) -> bool:
        return all(line.bold for line in self.lines)

    @property
    def indent(self) -> float:
        return self.lines[0].left - self.column.left

    def runs_on_into(self, other: "Paragraph") -> bool:
        """Whether the other, at the top of the next column or page, ends this one's sentence."""
        last, first = self.lines[-1], other.lines[0]
        if _CLOSED.search(last.text) or marker_of(first.text) or _resized(last, first):
            return False
        full = not _would_fit(first, last, self.column.right - last.right)
        alike = last.bold == first.bold and len(last.words) > 4
        return _mid_sentence(last, first) or (full and alike and not first.bold)

    def first_sentence(self) -> tuple[list[Line], list[Line]]:
        """Its lines, and those of the rest."""
        words = [word for line in self.lines for word in line.words]
        stops = (
            at
            for at, (word, following) in enumerate(pairwise(words), 1)
            if _FULL_STOP.search(word.text) and following.text[0].isupper()
        )
        sentence = set(words[: next(stops, len(words))])
        head = [[word for word in line.words if word in sentence] for line in self.lines]
        rest = [[word for word in line.words if word not in sentence] for line in self.lines]
        return [Line.of(part) for part in head if part], [Line.of(part) for part in rest if part]


def marker_of(text: str) -> str:
    """The bullet or number with which a list item starts."""
    found = BULLET.match(text) or NUMBER.match(text)
    return found[0] if found else ""


def paragraphs_of(lines: Sequence[Line], column: Box, in_cell: bool = False) -> list[Paragraph]:
    pitch = _pitch(lines)
    paragraphs: list[Paragraph] = []
    for line in lines:
        if paragraphs and _continues(paragraphs[-1], line, pitch, in_cell):
            paragraphs[-1].lines.append(line)
        else:
            paragraphs.append(Paragraph([line], column))
    return paragraphs


def _pitch(lines: Sequence[Line]) -> float:
    """The usual step from line to line within a sentence, in font sizes."""
    steps = sorted(
        (line.bottom - above.bottom) / line.size
        for above, line in pairwise(lines)
        if _mid_sentence(above, line) and not marker_of(line.text)
    )
    return max(steps[len(steps) // 2], 1.15) if steps else 1.35


def _continues(paragraph: Paragraph, line: Line, pitch: float, in_cell: bool) -> bool:
    above, column = paragraph.lines[-1], paragraph.column
    step = (line.bottom - above.bottom) / max(line.size, above.size)
    if step > _FURTHEST_LINE:
        return False
    if marker_of(above.text) == paragraph.text and not marker_of(line.text):
        return True
    room = column.width - above.width if in_cell else column.right - above.right
    wrapped = not _would_fit(line, above, room)
    if not (wrapped or in_cell or _CLOSED.search(above.text)):
        wrapped = _looks_full(paragraph, line)
    if _starts_item(line, above, wrapped):
        return False
    if _mid_sentence(above, line) and not _resized(above, line):
        return wrapped or step < pitch * 1.25
    cut_off = wrapped and len(above.words) > 7 and not (_CLOSED.search(above.text) or line.bold)
    if step > pitch * (1.5 if cut_off else 1.25) or (_resized(above, line) and not in_cell):
        return False
    if in_cell:
        return _continues_cell(paragraph, line, wrapped)
    if above.bold != line.bold and (paragraph.bold or _CLOSED.search(above.text)):
        return False
    outdented = line.left < above.left - line.size and len(paragraph.lines) > 1
    labelled = line.words[0].bold and not above.words[-1].bold
    if _CLOSED.search(above.text) and (outdented or labelled or _LABEL.match(line.text)):
        return False
    centred = abs(above.centre - line.centre) < 2 < abs(above.left - line.left)
    return wrapped or (centred and above.bold)


def _looks_full(paragraph: Paragraph, line: Line) -> bool:
    """Text in a box, or beside a picture, wraps short of the column's edge."""
    *earlier, above = paragraph.lines
    if above.text.endswith(",") or above.width > 0.82 * paragraph.column.width:
        return True
    edge = max((other.right for other in earlier), default=None)
    return edge is not None and not _would_fit(line, above, edge - above.right)


def _continues_cell(item: Paragraph, line: Line, wrapped: bool) -> bool:
    """A cell is so narrow that most lines look full, so the wording has to decide."""
    above, first = item.lines[-1], item.lines[0]
    if re.fullmatch(r"(?:Credit |Debit )?Cards?\W*", line.text):
        return True
    next_card = above.text.endswith(" Card") and line.text[0].isupper() and "Card" in line.text
    if (
        line.words[0].text == first.words[0].text
        or next_card
        or (_LABEL.match(line.text) and (_LABEL.match(first.text) or ": " in line.text))
        or (is_figure(above.words[-1].text) and is_figure(line.text))
        or first.text[0] == line.text[0] == "₹"
    ):
        return False
    stray = len(item.text.split()) > 1 and 1 in (len(line.words), len(above.words))
    narrow = item.column.width < _NARROW_CELL * line.size
    bracketed = line.text[0] == "(" or item.text.count("(") > item.text.count(")")
    prose = (
        sum(w.text.islower() for w in above.words) > 1 and above.width > 0.75 * item.column.width
    )
    if wrapped or bracketed:
        return True
    return not _CLOSED.search(above.text) and (
        prose or (narrow and stray) or (above.bold and line.bold)
    )


def is_figure(text: str) -> bool:
    """Whether this is an amount or a rate and nothing else."""
    figure = r"(?i)(?:(?:₹|`|Rs\.?|INR|\$) ?)?\d[\d,.]* ?(?:%|/-|X)?|nil|free|n\.?/?a\.?"
    return re.fullmatch(figure, text.rstrip("*#^ ")) is not None


def _starts_item(line: Line, above: Line, wrapped: bool) -> bool:
    marker = marker_of(line.text)
    if not marker:
        return bool(_FOOTNOTE.match(line.text) or SIGNPOST.match(line.text))
    if len(line.words) == 1:
        return line.left < above.left - 2
    tabbed = line.words[1].left - line.words[0].right > 0.55 * line.size
    if tabbed or not wrapped or _CLOSED.search(above.text) or line.left < above.left - 2:
        return True
    # A wrapped sentence can put a dash, or a figure and its full stop, at the start of a line.
    if BULLET.match(marker):
        return marker not in "–—-" or above.text.startswith(marker)
    return bool(NUMBER.match(above.text)) and not _OPEN.search(above.text)


def _mid_sentence(above: Line, line: Line) -> bool:
    start = line.words[0].text
    lower = (start[0].islower() and start.islower()) or start in "&/+" or start[0] == "("
    return bool(_OPEN.search(above.text)) or (lower and not _CLOSED.search(above.text))


def _would_fit(line: Line, above: Line, room: float) -> bool:
    return line.words[0].width + _SLACK * above.size < room


def _resized(above: Line, line: Line) -> bool:
    return abs(above.size - line.size) > 0.12 * max(above.size, line.size)
