"""A document's statements, and what is known of it as a whole."""

import re
from collections.abc import Sequence

from agents.document_qa.answering.glossary import ideas_written
from agents.document_qa.card_names import document_cards
from services.text.words import words
from vectorstore.chunks import Passage
from vectorstore.statements import Statement

_EARLIER = 4
_TITLE_STATEMENTS = 3
_LONGEST_TITLE = 140
_NAME = re.compile(r"\b[A-Z][A-Za-z]{2,}")


class Terms:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = {each: passage for passage in passages for each in passage.statements}
        self.statements = list(self.passages)
        self.places = {statement: at for at, statement in enumerate(self.statements)}
        self.cards = document_cards(self.statements)
        opening = (each.text for each in self.statements[:_TITLE_STATEMENTS] if not each.row)
        titles = (text for text in opening if len(text) <= _LONGEST_TITLE and text[-1] != ".")
        self.title_ideas = ideas_written(" ".join(titles))
        whole = "\n".join(passage.text for passage in passages)
        self.vocabulary = frozenset(words(whole))
        self.names = frozenset(_NAME.findall(whole))

    def earlier(self, statement: Statement) -> list[str]:
        """The few sentences before it in its paragraph."""
        at = self.places[statement]
        before = self.statements[max(at - _EARLIER, 0) : at]
        return [each.text for each in before if each.block == statement.block and not each.row]
