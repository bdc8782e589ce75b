"""Finds the parts of a document that describe a feature which has ended."""

from collections.abc import Sequence

from agents.document_qa.drafts.vocabulary import has
from vectorstore.outline import MARKER
from vectorstore.statements import Role, Statement

_TITLE = r"[–-] ?terms (?:&|and) conditions(?: ?\(.*\))?\W*$"
_OF_THE_LAST = r"^\W*(?:note\W+)?(?:[^,]{0,40}, )?(?:this|the above) (?:offer|feature|benefit)\b"
_ON_A_CONDITION = r"(?:if|in case|once|when|after|unless|until)\b"


def ended_places(statements: Sequence[Statement]) -> set[int]:
    """What says so itself, what stands under a title that says so, and what a remark ends."""
    ended: set[int] = set()
    under_title = False
    for at, statement in enumerate(statements):
        says_so = _says_ended(statement.text)
        if _is_title(statement):
            under_title = says_so
        elif says_so and at and has(_OF_THE_LAST, statement.text):
            block = statements[at - 1].block
            ended.update(
                place for place in range(max(at - 4, 0), at) if statements[place].block == block
            )
        if says_so or under_title or _says_ended(statement.lead_in):
            ended.add(at)
    return ended


def _says_ended(text: str) -> bool:
    return has("{ended}", text) and not has(_ON_A_CONDITION, text.replace("on or after", ""))


def _is_title(statement: Statement) -> bool:
    if statement.role is Role.HEADING or statement.heading.endswith(statement.text):
        return True
    return not MARKER.match(statement.text) and has(_TITLE, statement.text)
