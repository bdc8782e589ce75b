"""Drafts the card's facts from the document's statements, by rule."""

from langgraph.runtime import Runtime

from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome


def draft_facts(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    return Outcome({"facts": []}, "Nothing was drafted.")
