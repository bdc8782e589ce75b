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
    r"(?i)\b(?:(?<!with )(?<!with an )illustrat(?:ion|ive|ed|es)"
    r"|(?:following|below|above|an|this|the|in) examples?|examples? (?:below|above|of how)"
    r"|sample (?:calculation|statement|transaction))"
)
_SUM = re.compile(r"= ?\(?(?:₹|\$|Rs|INR|\d)")
_TOTAL = re.compile(r"(?i)\b(?:total|hence|thus|therefore|gst)\b[^=]{0,120}= ?(?:₹|\$|Rs|INR) ?\d")
_CONCLUSION = re.compile(r"(?i)\W*(?:thus|hence|therefore|so,|in (?:this|the above) case|here,)")
_AMOUNT = re.compile(r"(?:₹|\$|\bRs\b\.?|\bINR) ?\d|\d,\d{3}")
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
    summed = _TOTAL.search(text) or (_SUM.search(text) and _OPERATION.search(text))
    return bool(summed or _PERSON.search(text))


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
    """Follows a document in order, to see how far each example runs."""

    running: bool = False
    _announced: bool = False
    """Whether it was opened by a title or a lead-in, and is more than a sentence in passing."""
    _clause: str = ""
    """The kind of marker that the terms were listed with, when the example began."""

    def heading(self, text: str) -> None:
        self.running = opens_example(text) or (self.running and bool(_DAY.search(text)))
        self._announced = self.running

    def paragraph(self, text: str, marker: str) -> None:
        """Call before its sentences. `marker` is the kind of its list marker, if it has one."""
        if self.running:
            self.running = self._runs_on(text, marker)
        if not self.running:
            self._announced = False
            self._clause = marker or self._clause

    def sentence(self, text: str) -> bool:
        """Whether it belongs to an example."""
        self.running |= opens_example(text)
        if self.running and (_ANNOUNCEMENT.search(text) or not text.endswith((".", ")"))):
            self._announced = True
        return self.running or is_worked(text)

    def table(self, table: Table) -> bool:
        return self.running or is_ledger(table)

    def _runs_on(self, text: str, marker: str) -> bool:
        dated = _DAY.search(text) and not _FROM_A_DAY.search(text)
        if is_worked(text) or _CONCLUSION.match(text):
            return True
        if (marker and marker == self._clause) or text.startswith(("*", "#", "^")):
            return False
        figured = _AMOUNT.search(text) or text.endswith((":", "-", "–"))
        return bool(dated or (self._announced and figured))
