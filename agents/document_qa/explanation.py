"""Lets a model put a quoted answer in simpler words, shown beside the quote if no fact changes."""

import time

from langgraph.runtime import Runtime

from agents.document_qa.report import GuideAnswer
from agents.document_qa.state import Context, DocumentState
from agents.rewording import reword
from agents.trace import Outcome
from services.language import Language


def explain(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    context, model = runtime.context, runtime.context.rewriter
    # Rewordings can be checked only in English.
    if model is None or state["language"] is not Language.ENGLISH:
        return Outcome({}, "Quoted from the guide, with no model.")
    # The questions share one deadline, or a request with many would wait for minutes.
    deadline = time.monotonic() + context.rewording_seconds

    def awaited() -> bool:
        return context.awaited() and time.monotonic() < deadline

    answers: list[GuideAnswer] = []
    decisions: list[str] = []
    for answer in state["answers"]:
        if answer.answered and awaited():
            result = reword(model, answer.answer, awaited, also_true=answer.passages[0].heading)
            decisions.append(result.decision)
            if result.accepted:
                worded = {"reworded": result.text, "wording_note": str(result.note)}
                answer = answer.model_copy(update=worded)
        answers.append(answer)
    return Outcome(
        {"answers": answers},
        f"{sum(bool(answer.reworded) for answer in answers)} of {len(answers)} reworded.",
        input={"model": model.name},
        output={"decisions": decisions},
    )
