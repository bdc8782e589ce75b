"""Hands product advice to the advisor, whose consultation is this specialist's memory."""

from dataclasses import replace

from agents.advisor.advisor import Advice
from agents.advisor.consultation import Consultation, Intent
from agents.assistant.advice_claims import calls_off, claims
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from services.language import _

_INTENTS: dict[Label, Intent] = {
    Label.ADVICE_EXPLORE: "explore",
    Label.ADVICE_ELIGIBILITY: "eligibility",
    Label.ADVICE_COMPARE: "compare",
    Label.ADVICE_EXPLAIN: "explain",
}
_LABELS = {intent: label for label, intent in _INTENTS.items()}


def answer(turn: Turn) -> Reply:
    consultation = Consultation.model_validate(turn.memory)
    if calls_off(turn, consultation):
        return Reply(
            [_("All right, I will stop asking. What else can I help with?")],
            "The questions were called off.",
            Label.UNCLEAR_BANKING,
            memory=consultation.but(asked=None, goal=None).model_dump(mode="json"),
        )
    advice = turn.services.advisor.reply(
        turn.text,
        consultation,
        language=turn.language,
        user_context=turn.user_context,
        hint=_INTENTS.get(turn.label),
        awaited=turn.awaited,
    )
    if advice.structured_data["type"] == "declined":
        advice = _from_the_folder(turn, advice)
    steps = advice.steps_by_graph()
    return Reply(
        [advice.response],
        f"The conversation manager invoked {' and '.join(step.agent for step in steps)}.",
        _LABELS[advice.intent],
        structured_data=advice.structured_data,
        eligible_products=advice.eligible_products,
        memory=advice.consultation.model_dump(mode="json"),
        asks=advice.asks,
        steps=steps,
    )


def _from_the_folder(turn: Turn, advice: Advice) -> Advice:
    """What the guides do not explain, the operator's own documents may."""
    knowledge = turn.services.knowledge
    found = knowledge.answer(Label.ADVICE_EXPLAIN, turn.text, turn.language, turn.awaited)
    card = found.structured_data or {}
    if card.get("type") != "passage":
        return advice
    return replace(advice, response=found.text, structured_data=advice.structured_data | card)


ADVISOR = Specialist("advisor", _INTENTS.keys(), answer, claims, reads_religion=True)
