"""The Shariah preference in a message, and the message without the speaker's religion."""

from collections.abc import Iterator, Sequence
from typing import Literal

from agents.advisor.parsing.marks import (
    NUMBER,
    WORD,
    Clause,
    Mark,
    about_others,
    clauses_of,
    marks_in,
)

Preference = Literal["muslim", "on", "off"]

MASK = "[…]"

_FAITHS = ("muslim", "faith", "faith_or_name")
_DENIALS = ("not", "not_after")


def shariah_preference(text: str) -> Preference | None:
    """An express choice outranks being Muslim, which only suggests one."""
    clauses = clauses_of(marks_in(text, "shariah"))
    choices = [choice for choice in map(_choice, clauses) if choice]
    if choices:
        return choices[-1]
    is_muslim = any(mark.kind == "muslim" and affirmed for mark, affirmed in _own_faiths(clauses))
    return "muslim" if is_muslim else None


def without_religion(text: str) -> str:
    """Masks a faith whoever's it is, since "my family is ..." gives the speaker's away.

    One that is also a name, as Jain is, is masked only where the speaker says it of themselves.
    """
    marks = marks_in(text, "shariah")
    own = {mark for mark, _ in _own_faiths(clauses_of(marks))}
    for mark in reversed(marks):
        if mark.kind in ("muslim", "faith") or mark in own:
            text = text[: mark.start] + MASK + text[mark.end :]
    return text


def _own_faiths(clauses: Sequence[Clause]) -> Iterator[tuple[Mark, bool]]:
    """Each faith that the speaker claims or disclaims, and whether it is claimed."""
    theirs = about_others(clauses)
    for clause in clauses:
        for at, mark in enumerate(clause):
            if mark.kind not in _FAITHS or mark in theirs:
                continue
            lead = [one.kind for one in clause[:at] if one.kind not in (NUMBER, *_DENIALS)]
            after = clause.kind_at(at + 1)
            is_alone = not lead and after in (None, "not_after", NUMBER)
            is_stated = lead[-1:] == ["i_am"] or (lead == ["me"] and after != WORD)
            if is_alone or after == "am" or (is_stated and after != "other"):
                denied = clause.kind_at(at - 1) == "not" or after == "not_after"
                yield mark, not denied and "question" not in lead and "past" not in lead


def _choice(clause: Clause) -> Preference | None:
    kinds = [mark.kind for mark in clause if mark.kind not in ("only", "show", "too")]
    subject = next((kind for kind in ("conventional", "shariah") if kind in kinds), None)
    if subject is None or clause.has("question", "other"):
        return None
    if clause.has("off", "on") and clause.has(*_DENIALS, "unwanted"):
        return None
    # Only a neighbour counts: "an Islamic card with no annual fee" rejects nothing.
    at = kinds.index(subject)
    beside = set(kinds[max(at - 1, 0) : at + 2])
    rejects = bool(beside & {"off", "unwanted"}) or (clause.has("only") and "not" in beside)
    chooses = "on" in beside or kinds[at + 1 :] == ["on_after"] or clause.has("only")
    if subject == "shariah":
        return "off" if rejects else "on" if chooses else None
    return "on" if rejects else "off" if chooses or clause.has("too", "show") else None
