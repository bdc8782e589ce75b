"""A document as sentences, list items and table rows, each with what it needs to stand alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import groupby

from vectorstore.examples import ExampleTracker
from vectorstore.outline import MARKER, Block, Heading, Paragraph, Table, blocks_of
from vectorstore.sentences import sentence_spans

HEADING_SEPARATOR = " › "
CELL_SEPARATOR = " | "
LONGEST_SENTENCE = 480
_LONG_CELL = 240
_LONGEST_ROW = 700
_LONGEST_LEAD = 200
_LONGEST_TITLE = 12
_HEADINGS_KEPT = 2
_QUESTION_LEVEL = 9

_CONTENTS_LINE = re.compile(r"(?:\.{4}|…{2}|(?:\. ){4}) ?\d{1,3}(?:$| (?=\d|[A-Z]))")
_CONTENTS_TITLE = re.compile(r"(?i)\W*(?:table of )?(?:contents?|index)\W*")
_INTRODUCES = re.compile(
    r"(?i)(?:[:–-]|\b(?:are|is|includes?))$|\b(?:following|as follows|below|as under)\b"
)
_REFERS_BACK = re.compile(
    r"(?:Then|This|These|That|Those|Such|It|They|However|Otherwise|Beyond this|Post this"
    r"|The (?:same|offer|stated|said|above|waiver|cap))\b(?! (?:Credit )?[Cc]ard)"
)
_VERB = re.compile(r"(?i)\b(?:is|are|will|shall|can|may|must|not|no|free|get|earn|only)\b")
_FOOTNOTE_MARK = re.compile(r"[*^#†]+ ?")
_NO_TITLE = re.compile(r"(?i)[.?;,]$|^(?:last )?(?:updated|version|dated)\b")
_FIGURE = re.compile(r"\d ?%|(?:₹|\$|Rs\.?|INR) ?\d")
_NO_ENTRY = re.compile(rf"(?i){_FIGURE.pattern}|\d{{3}}|\bnil\b")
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
    def in_context(self) -> str:
        said = self.text
        if self.row:
            cells = (f"{head}: {cell}" if head else cell for head, cell in self.row.labelled)
            said = " ".join("; ".join(cells).split())
        parts = (self.heading, self.lead_in[-_LONGEST_LEAD:], said)
        return ": ".join(part.rstrip(": ") for part in parts if part)


@dataclass(frozen=True)
class _Lead:
    """An open list's introduction, and where it stands."""

    text: str
    place: tuple[int, str]
    """Its indent, and its kind of marker."""
    of_example: bool
    items: tuple[int, str] | None = None


def statements_of(page_texts: Iterable[str]) -> list[Statement]:
    """In reading order, with pages numbered from 1."""
    reader = _Reader()
    return [
        statement
        for page, text in enumerate(page_texts, 1)
        for block in blocks_of(text)
        for statement in reader.read(block, page)
    ]


class _Reader:
    def __init__(self) -> None:
        self._trail: list[Heading] = []
        self._leads: list[_Lead] = []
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
        self._leads = []
        if _CONTENTS_TITLE.fullmatch(heading.text):
            self._trail.pop()
            self._in_contents, self._contents_page = True, start.page
        self._examples.heading(heading.text)
        # A title that is set in bold may be a term all the same: "5% cashback on dining".
        role = Role.TERM if _FIGURE.search(heading.text) else Role.HEADING
        role = Role.EXAMPLE if self._examples.running else role
        return replace(start, text=heading.text, role=role, heading=self._titles)

    def _sentences(self, paragraph: Paragraph, start: Statement) -> Iterator[Statement]:
        text = paragraph.text
        marker = MARKER.match(text)
        body = text[marker.end() :] if marker else text
        place = (paragraph.indent, _kind_of(marker[0]) if marker else "")
        lead_in = self._lead_for(place, body)
        self._examples.paragraph(text, place[1])
        sentences = [text[slice(*span)] for span in sentence_spans(text, LONGEST_SENTENCE)]
        label = _LABEL.match(body)
        for at, sentence in enumerate(sentences):
            if sentence.endswith("?") and at == 0 and len(sentence) <= _LONGEST_LEAD:
                yield self._heading(Heading(sentence, _QUESTION_LEVEL), start)
                lead_in = ""
                continue
            role = self._role(sentence, listed=bool(lead_in), opening=at == 0)
            if lead_in and self._leads[-1].of_example:
                role = Role.EXAMPLE
            context = label[1] if label and at else lead_in
            if at and _REFERS_BACK.match(sentence):
                context = without_marker(sentences[at - 1])
            yield replace(start, text=sentence, role=role, heading=self._titles, lead_in=context)
        titled = len(body.split()) <= 8 and not _NO_TITLE.search(body)
        if _INTRODUCES.search(sentences[-1]) or (
            titled and not lead_in and place[1] not in _BULLETS
        ):
            self._leads.append(_Lead(without_marker(sentences[-1]), place, self._examples.running))

    def _role(self, sentence: str, *, listed: bool, opening: bool) -> Role:
        body = without_marker(sentence)
        if self._examples.sentence(body):
            return Role.EXAMPLE
        if body.endswith("?"):
            return Role.HEADING
        if listed or (re.search(r"\d|@|\b(?:Nil|NIL|Yes|No)\b", body) and " " in body):
            return Role.TERM
        words = len(body.split())
        if words < 3 or (
            opening and body == sentence and not body[0].isalnum() and body[-1] == ")"
        ):
            return Role.FRAGMENT
        titled = words < 10 and not body.endswith((".", ":")) and not _VERB.search(body)
        return Role.HEADING if titled and not _INTRODUCES.search(body) else Role.TERM

    def _lead_for(self, place: tuple[int, str], body: str) -> str:
        """The introduction of the list that a paragraph here belongs to. Others are closed."""
        while self._leads:
            lead = self._leads[-1]
            # Under a marker like its own, or none, only phrases can be told from the next clause.
            alike = place == lead.place
            phrase = not body.endswith(".") or body[:1].islower() or len(body.split()) < 10
            opens = lead.items is None and place[0] >= lead.place[0]
            if alike and lead.text.endswith(":") and (phrase or (opens and not place[1])):
                belongs = opens or lead.items == place
            elif alike:
                belongs = opens and not place[1] and not _INTRODUCES.search(lead.text)
            else:
                listed = place == lead.items and (bool(place[1]) or phrase)
                belongs = opens or listed or place[0] > (lead.items or lead.place)[0]
            # A long preamble adds nothing to a clause that is a sentence by itself.
            if belongs and len(lead.text) > _LONGEST_LEAD and not phrase:
                return ""
            if belongs:
                self._leads[-1] = replace(lead, items=lead.items or place)
                return lead.text
            self._leads.pop()
        return ""

    def _rows(self, table: Table, start: Statement) -> Iterator[Statement]:
        lead = self._leads[-1] if self._leads else None
        lead_in = lead.text if lead and lead.items in (None, _TABLE) else ""
        if lead and lead_in:
            self._leads[-1] = replace(lead, items=_TABLE)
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


_TABLE = (99, "table")
_BULLETS = frozenset("•●▪■◦‣✓➢·-–*+o")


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


def _kind_of(marker: str) -> str:
    """The same for "a)" and "b)", and for "4." and "12."."""
    kind = re.sub(r"\d+", "1", marker.strip())
    return kind if kind == "o" else re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", kind))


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
