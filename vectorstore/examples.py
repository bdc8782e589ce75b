"""Tells a document's worked examples from its terms. Their figures are nobody's entitlement."""

import re
from dataclasses import dataclass

from vectorstore.outline import Table

_OPENING = re.compile(
    r"(?i)\W*(?:for (?:e\.? ?g\b|ex\b|example|instance|illustrat)|e\.g\b|eg\b|examples?\b|illustrat"
    r"|scenario\b|case \w\b|let(?:['’]s| us) (?:say|assume|take|consider)|assum(?:e|ing)\b|suppose"
    r"|consider (?:a|an|the)\b|sample\b|to illustrate)"
)
_ANNOUNCEMENT = re.compile(
    r"(?i)\b(?:illustrat(?:ion|ive|ed|es)|(?:following|below|above|an|this|the|in) examples?"
    r"|examples? (?:below|above|of how)|sample (?:calculation|statement|transaction))"
)
_SUM = re.compile(r"[\d%)] ?= ?\(?(?:₹|\$|Rs|INR|\d)")
_OPERATION = re.compile(r"\d\)?%? ?[-–+*x×/] ?\(?(?:₹|\$|Rs\.?|INR)? ?\d|% of (?:₹|\$|Rs|INR|\d)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = re.compile(
    rf"(?i)\b\d\d?(?:st|nd|rd|th)?[- ]{_MONTH}\b|\b{_MONTH} \d\d?\b|\b\d\d?/\d\d?/\d{{2,4}}\b"
)
_EVENT = re.compile(r"(?i)purchase|payment|statement|transaction|balance|total|\b[CD]r\b")
_FROM_A_DAY = re.compile(r"(?i)w\.?e\.?f|effective|onwards|valid|till|until")
_PERSON = re.compile(r"\b(?:Mr|Mrs|Ms)\.? [XYZA]\b|\b(?:Customer|Cardholder) [ABXY]\b")


def opens_example(sentence: str) -> bool:
    return bool(_OPENING.match(sentence) or _ANNOUNCEMENT.search(sentence))


def is_worked(text: str) -> bool:
    """Whether it does a sum, or speaks of a made-up person."""
    return bool((_SUM.search(text) and _OPERATION.search(text)) or _PERSON.search(text))


def is_ledger(table: Table) -> bool:
    """Whether its rows are someone's dated transactions, or sums."""
    rows = [" ".join(row) for row in table.rows]
    dated = sum(bool(_DAY.search(row)) and not _FROM_A_DAY.search(row) for row in rows)
    eventful = _EVENT.search(" ".join([*table.headings, *rows]))
    titled = any(map(opens_example, table.headings[:1]))
    worked = sum(map(is_worked, rows))
    return titled or 3 * worked >= len(rows) or (bool(eventful) and 2 * dated >= max(len(rows), 3))


@dataclass
class ExampleTracker:
    """Follows a document in order. An example runs on for as long as what follows has figures."""

    running: bool = False
    _clause: str = ""
    """The kind of marker that the terms were listed with, when the example began."""

    def heading(self, text: str) -> None:
        self.running = opens_example(text) or (self.running and bool(_DAY.search(text)))

    def paragraph(self, text: str, marker: str) -> None:
        """Call before its sentences. `marker` is the kind of its list marker, if it has one."""
        particular = _DAY.search(text) or is_worked(text)
        if self.running and not particular:
            next_clause = bool(marker) and marker == self._clause
            leads_on = text.endswith((":", "-", "–"))
            footnote = text.startswith(("*", "#", "^"))
            figured = re.search(r"\d", text[3:])
            self.running = not (next_clause or footnote) and bool(figured or leads_on)
        if marker and not self.running:
            self._clause = marker

    def sentence(self, text: str) -> bool:
        """Whether it belongs to an example."""
        if opens_example(text):
            self.running = True
        return self.running or is_worked(text)

    def table(self, table: Table) -> bool:
        return self.running or is_ledger(table)
