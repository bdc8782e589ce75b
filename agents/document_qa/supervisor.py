"""Checks the questions before any work is done on the document."""

from langgraph.runtime import Runtime

from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome
from services import bounds
from services.errors import InvalidRequestError
from services.language import _
from services.safety.card_numbers import hide_card_numbers


def check_request(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    if state["questions"] is None:
        return Outcome({}, "No question yet, so the guide's topics are listed.")
    questions = [" ".join(question.split()) for question in state["questions"]]
    if not any(questions):
        raise InvalidRequestError(_("Type a question first."))
    if len(questions) > bounds.GUIDE_QUESTIONS:
        raise InvalidRequestError(
            _("Ask at most {count} questions at a time.", count=bounds.GUIDE_QUESTIONS)
        )
    if max(map(len, questions)) > bounds.QUESTION_CHARS:
        raise InvalidRequestError(
            _("A question can have at most {count} characters.", count=bounds.QUESTION_CHARS)
        )
    return Outcome(
        {"questions": [hide_card_numbers(question.strip()) for question in state["questions"]]},
        "The questions are within the limits.",
        input={"questions": len(questions), "language": state["language"]},
    )
