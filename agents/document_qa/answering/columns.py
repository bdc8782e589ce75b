"""Trims a table's row to what was asked about: its columns, and the card that was named."""

import re
from collections.abc import Sequence

from agents.document_qa.answering.glossary import ideas_written, narrow_ideas
from agents.document_qa.answering.question import Question
from agents.document_qa.card_names import cards_named
from vectorstore.statements import Row

_VALUE = re.compile(r"(?i)\d|^(?:na|n/a|none|free|-)\W*$|^(?:nil|no cap|not applicable)")
_BETWEEN_NAMES = re.compile(r" ?[\n,/] ?|(?<=[Cc]ard) (?=[A-Z])")
_MORE_THAN_NAMES = re.compile(r"(?i)[\d(]|\b(?:except|exclud|other|not)")


def asked_part(row: Row, question: Question, cards: Sequence[str]) -> Row:
    """Of the columns of figures, those whose headings fit best, and any cap. Names all stay."""
    headings = row.headings if len(row.headings) == len(row.cells) else ("",) * len(row.cells)
    columns = [
        (heading, _asked_card(cell, question, cards))
        for at, (heading, cell) in enumerate(zip(headings, row.cells, strict=True))
        # A cell that is merged across comes once.
        if at == 0 or (heading, cell) != (headings[at - 1], row.cells[at - 1])
    ]
    fits = {
        at: _heading_fit(heading, question)
        for at, (heading, cell) in enumerate(columns)
        if at and _VALUE.search(cell)
    }
    best = max(fits.values(), default=0)
    if best > 0:
        columns = [
            (heading, cell)
            for at, (heading, cell) in enumerate(columns)
            if fits.get(at, best) == best or "cap" in ideas_written(heading)
        ]
    kept = tuple(heading for heading, _cell in columns)
    return Row(kept if any(kept) else (), tuple(cell for _heading, cell in columns))


def _heading_fit(heading: str, question: Question) -> float:
    ideas = ideas_written(heading)
    special = bool((ideas & narrow_ideas()) - question.idea_ids - {"cash"})
    return len(ideas & question.idea_ids) - special / 2


def _asked_card(cell: str, question: Question, cards: Sequence[str]) -> str:
    """Of a cell that lists several cards, only the one that was named."""
    if not question.cards or _MORE_THAN_NAMES.search(cell):
        return cell
    names = _BETWEEN_NAMES.split(cell)
    asked = [name for name in names if question.names_one_of(cards_named(name, cards))]
    return "\n".join(asked) or cell
