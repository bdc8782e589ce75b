"""Checks the questions before any work is done on the document."""

from langgraph.runtime import Runtime

from agents.guides.state import Context, GuideState
from agents.trace import Outcome
from services import limits
from services.card_numbers import hide_card_numbers
from services.errors import InvalidRequestError
from services.language import _


def check_request(state: GuideState, runtime: Runtime[Context]) -> Outcome:
    if state["questions"] is None:
        return Outcome({}, "No question yet, so the guide's topics are listed.")
    questions = [" ".join(question.split()) for question in state["questions"]]
    if not any(questions):
        raise InvalidRequestError(_("Type a question first."))
    if len(questions) > limits.GUIDE_QUESTIONS:
        raise InvalidRequestError(
            _("Ask at most {count} questions at a time.", count=limits.GUIDE_QUESTIONS)
        )
    if max(map(len, questions)) > limits.QUESTION_CHARS:
        raise InvalidRequestError(
            _("A question can have at most {count} characters.", count=limits.QUESTION_CHARS)
        )
    return Outcome(
        {"questions": [hide_card_numbers(question.strip()) for question in state["questions"]]},
        "The questions are within the limits.",
        input={"questions": len(questions), "language": state["language"]},
    )
