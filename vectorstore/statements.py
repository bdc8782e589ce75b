"""A document as sentences, list items and table rows, each with what it needs to stand alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import groupby

from vectorstore.examples import ExampleTracker
from vectorstore.lead_ins import INTRODUCES, LONGEST_LEAD, LeadIn, OpenLists
from vectorstore.outline import MARKER, Block, Heading, Paragraph, Table, blocks_of
from vectorstore.sentences import sentence_spans

HEADING_SEPARATOR = " › "
CELL_SEPARATOR = " | "
LONGEST_SENTENCE = 480
_LONG_CELL = 240
_LONGEST_ROW = 700
_SHORTEST_SENTENCE = 3
_LONGEST_TITLE = 10
"""These two are in words."""
_HEADINGS_KEPT = 2
_QUESTION_LEVEL = 9

_CONTENTS_LINE = re.compile(r"(?:\.{4}|…{2}|(?:\. ){4}) ?\d{1,3}(?:$| (?=\d|[A-Z]))")
_CONTENTS_TITLE = re.compile(r"(?i)\W*(?:table of )?(?:contents?|index)\W*")
_REFERS_BACK = re.compile(
    r"(?:Then|This|These|That|Those|Such|It|They|However|Otherwise|Beyond this|Post this"
    r"|The (?:same|offer|stated|said|above|waiver|cap))\b(?! (?:Credit )?[Cc]ard)"
)
_VERB = re.compile(r"(?i)\b(?:is|are|will|shall|can|may|must|not|no|free|get|earn|only)\b")
_FOOTNOTE_MARK = re.compile(r"[*^#†]+ ?")
_FIGURE = re.compile(r"\d ?%|(?:₹|\$|Rs\.?|INR) ?\d")
_NO_ENTRY = re.compile(rf"(?i){_FIGURE.pattern}|\d{{3}}|\bnil\b")
_PLACEHOLDER = re.compile(r"<((?:₹ ?)?\d[\d,.]*%?)>")
"""Some banks leave their template's brackets around each figure."""
_COPIED_RUPEE = re.compile(r"(?<![\w`])`(?= ?\d[\d,.]*(?![\w,.]*`))")
"""Text that was copied out of a bank's PDF has a backtick for the sign."""
_VALUE = re.compile(r"\d|@|\b(?:Nil|NIL|Yes|No)\b")
_TITLE_OF_TERMS = re.compile(r"(?i)\bterms\b|\bT ?& ?C")
_LABEL = re.compile(r"([A-Z“\"][^.:]{2,60}?)(?::| [-–]) ")


class Role(StrEnum):
    TERM = auto()
    """Says something. No other role is ever an answer or a fact."""
    HEADING = auto()
    CONTENTS = auto()
    FRAGMENT = auto()
    EXAMPLE = auto()


@dataclass(frozen=True)
class Row:
    headings: tuple[str, ...]
    """Empty if its table has none."""
    cells: tuple[str, ...]
    """A merged cell is in every row and column that it covers. A cell may have several lines."""

    @property
    def labelled(self) -> list[tuple[str, str]]:
        """Each filled cell with its heading. One that is merged across comes once."""
        headings = [*self.headings, *[""] * len(self.cells)]
        merged = groupby(zip(headings, self.cells, strict=False), key=lambda pair: pair[1])
        return [
            (heading, cell)
            for cell, pairs in merged
            for heading in dict.fromkeys(heading for heading, _cell in pairs)
            if cell
        ]

    @property
    def text(self) -> str:
        return CELL_SEPARATOR.join(" ".join(cell.split()) for _heading, cell in self.labelled)


@dataclass(frozen=True)
class Statement:
    text: str
    """The document's own words, on one line."""
    page: int
    block: int
    """Shared by the sentences of a paragraph or list item, and by the rows of a table."""
    role: Role = Role.TERM
    heading: str = ""
    """The nearest headings above it, outermost first."""
    lead_in: str = ""
    """What introduces its list, table or paragraph, or the sentence that it refers back to."""
    row: Row | None = None

    @property
    def nearest_heading(self) -> str:
        return self.heading.rpartition(HEADING_SEPARATOR)[2]

    @property
    def in_context(self) -> str:
        said = self.text
        if self.row:
            cells = (f"{head}: {cell}" if head else cell for head, cell in self.row.labelled)
            said = " ".join("; ".join(cells).split())
        parts = (self.heading, self.lead_in[-LONGEST_LEAD:], said)
        return ": ".join(part.rstrip(": ") for part in parts if part)


def statements_of(page_texts: Iterable[str]) -> list[Statement]:
    """In reading order, with pages numbered from 1."""
    reader = _Reader()
    return [
        statement
        for page, text in enumerate(page_texts, 1)
        for block in blocks_of(_COPIED_RUPEE.sub("₹", _PLACEHOLDER.sub(r"\1", text)))
        for statement in reader.read(block, page)
    ]


class _Reader:
    def __init__(self) -> None:
        self._trail: list[Heading] = []
        self._lists = OpenLists()
        self._examples = ExampleTracker()
        self._blocks = 0
        self._contents_page = 0
        self._in_contents = False

    def read(self, block: Block, page: int) -> Iterator[Statement]:
        self._blocks += 1
        start = Statement("", page, self._blocks)
        self._in_contents &= page == self._contents_page and _could_be_contents(block)
        if isinstance(block, Heading):
            yield self._heading(block, start)
        elif isinstance(block, Table):
            yield from self._rows(block, start)
        elif self._in_contents or _CONTENTS_LINE.search(block.text):
            entries = (block.text[slice(*s)] for s in sentence_spans(block.text, LONGEST_SENTENCE))
            yield from (replace(start, text=entry, role=Role.CONTENTS) for entry in entries)
        else:
            yield from self._sentences(block, start)

    @property
    def _titles(self) -> str:
        return HEADING_SEPARATOR.join(above.text for above in self._trail[-_HEADINGS_KEPT:])

    def _heading(self, heading: Heading, start: Statement) -> Statement:
        self._trail = [*(above for above in self._trail if above.level < heading.level), heading]
        self._lists.close_all()
        if _CONTENTS_TITLE.fullmatch(heading.text):
            self._trail.pop()
            self._in_contents, self._contents_page = True, start.page
        self._examples.heading(heading.text)
        # A title that is set in bold may be a term all the same: "5% cashback on dining".
        says = _FIGURE.search(heading.text) and not _TITLE_OF_TERMS.search(heading.text)
        role = Role.TERM if says and not heading.text.endswith("?") else Role.HEADING
        role = Role.EXAMPLE if self._examples.running else role
        return replace(start, text=heading.text, role=role, heading=self._titles)

    def _sentences(self, paragraph: Paragraph, start: Statement) -> Iterator[Statement]:
        text, lead = paragraph.text, self._lists.for_paragraph(paragraph)
        self._examples.paragraph(text, paragraph.marker_kind)
        sentences = [text[slice(*span)] for span in sentence_spans(text, LONGEST_SENTENCE)]
        label = _LABEL.match(paragraph.body)
        for at, sentence in enumerate(sentences):
            if at == 0 and sentence.endswith("?") and len(sentence) <= LONGEST_LEAD:
                yield self._heading(Heading(sentence, _QUESTION_LEVEL), start)
                lead = None
                continue
            lead_in = lead.text if lead else ""
            if at and _REFERS_BACK.match(sentence):
                lead_in = without_marker(sentences[at - 1])
            elif at and label:
                lead_in = label[1]
            role = self._role(without_marker(sentence), lead)
            yield replace(start, text=sentence, role=role, heading=self._titles, lead_in=lead_in)
        last, of_example = without_marker(sentences[-1]), self._examples.running
        self._lists.offer(paragraph, last, listed=lead is not None, of_example=of_example)

    def _role(self, sentence: str, lead: LeadIn | None) -> Role:
        if self._examples.sentence(sentence) or (lead and lead.of_example):
            return Role.EXAMPLE
        if sentence.endswith("?"):
            return Role.HEADING
        if not any(map(str.isalnum, sentence)):
            return Role.FRAGMENT
        length = len(sentence.split())
        if lead or (length > 1 and _VALUE.search(sentence)):
            return Role.TERM
        if length < _SHORTEST_SENTENCE or (sentence[0], sentence[-1]) == ("(", ")"):
            return Role.FRAGMENT
        says = sentence.endswith(".") or _VERB.search(sentence) or INTRODUCES.search(sentence)
        return Role.TERM if says or length > _LONGEST_TITLE else Role.HEADING

    def _rows(self, table: Table, start: Statement) -> Iterator[Statement]:
        lead = self._lists.for_table()
        lead_in = lead.text if lead else ""
        paged = any(re.fullmatch(r"(?i)page(?: no\.?| number)?", head) for head in table.headings)
        role = Role.EXAMPLE if self._examples.table(table) else Role.TERM
        role = Role.CONTENTS if self._in_contents or paged else role
        start = replace(start, role=role, heading=self._titles, lead_in=lead_in)
        for cells in table.rows:
            for row in _short_rows(Row(table.headings, cells)):
                if len(row.text) <= _LONGEST_ROW:
                    yield replace(start, text=row.text, row=row)
                else:
                    spans = sentence_spans(row.text, LONGEST_SENTENCE)
                    yield from (replace(start, text=row.text[slice(*span)]) for span in spans)


def without_marker(text: str) -> str:
    marker = MARKER.match(text) or _FOOTNOTE_MARK.match(text)
    return text[marker.end() :] if marker and text[marker.end() :] else text


def _could_be_contents(block: Block) -> bool:
    if isinstance(block, Heading):
        return False
    texts = [" ".join(row) for row in block.rows] if isinstance(block, Table) else [block.text]
    return not any(
        _NO_ENTRY.search(text) or _VERB.search(text) or len(text.split()) > _LONGEST_TITLE
        for text in texts
    )


def _short_rows(row: Row) -> Iterator[Row]:
    """A cell of running prose is given a sentence at a time, beside the row's short cells."""
    long = [
        c for c in dict.fromkeys(row.cells) if len(c) > _LONG_CELL and re.search(r"\. |\.\n", c)
    ]
    if not long or len(row.text) <= LONGEST_SENTENCE:
        yield row
        return
    for prose in long:
        for span in sentence_spans(prose, LONGEST_SENTENCE):
            part = prose[slice(*span)]
            cells = (part if cell == prose else "" if cell in long else cell for cell in row.cells)
            yield replace(row, cells=tuple(cells))
