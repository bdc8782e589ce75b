"""Answers each question with the guide's own words, or says that it has none."""

from langgraph.runtime import Runtime

from agents.guides.guide import Guide
from agents.guides.question import english_queries
from agents.guides.report import GuideAnswer, Quote
from agents.guides.state import Context, GuideState
from agents.guides.wording import NOT_SAID, NOT_UNDERSTOOD
from agents.trace import Outcome
from services.language import Language


def retrieve(state: GuideState, runtime: Runtime[Context]) -> Outcome:
    answers = [
        _answer(question, state["guide"], state["language"])
        for question in state["questions"] or ()
        if runtime.context.awaited()
    ]
    return Outcome(
        {"answers": answers},
        f"The guide answers {sum(answer.answered for answer in answers)} of {len(answers)}.",
        output={"not_understood": sum(not answer.understood for answer in answers)},
    )


def _answer(question: str, guide: Guide, language: Language) -> GuideAnswer:
    if not (queries := english_queries(question)):
        message = NOT_UNDERSTOOD.render(language)
        return GuideAnswer(question=question, answered=False, answer=message, understood=False)
    for query in queries:
        if (evidence := guide.index.search(query)).answered:
            break
    found = evidence.matches if evidence.answered else []
    quotes = [Quote.of(match.passage, match.key_sentence) for match in found]
    return GuideAnswer(
        question=question,
        answered=evidence.answered,
        answer=quotes[0].key_sentence if quotes else NOT_SAID.render(language),
        passages=quotes,
        searched_for=None if query == question else query,
    )
