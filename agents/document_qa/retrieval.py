"""Answers each question with the guide's own words, or says that it is not sure or has none."""

from collections import Counter

from langgraph.runtime import Runtime

from agents.document_qa.answering.answer import answer_from
from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome


def retrieve(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    context, guide = runtime.context, state["guide"]
    answers = [
        answer_from(guide, question, state["language"], context.reranker, context.answer_check)
        for question in state["questions"] or ()
        if context.awaited()
    ]
    outcomes = Counter(answer.outcome for answer in answers)
    return Outcome(
        {"answers": answers},
        f"The guide answers {outcomes['answer']} of {len(answers)}.",
        output={"not_sure": outcomes["not_sure"], "not_understood": outcomes["not_understood"]},
    )
