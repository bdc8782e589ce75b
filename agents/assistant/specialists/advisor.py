"""Hands product advice to the advisor, whose consultation is this specialist's memory."""

from dataclasses import replace

from agents.advisor.advisor import Advice, standing
from agents.advisor.consultation import Consultation, Intent
from agents.advisor.details import described, details_of
from agents.advisor.payloads import product_card
from agents.assistant import advice_claims, guide_memory
from agents.assistant.advice_follow_ups import Detail, applying_for, detail_asked, is_qualified
from agents.assistant.advice_requests import asks_to_choose
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from agents.banking_guides.answers import not_used
from services.language import _

_INTENTS: dict[Label, Intent] = {
    Label.ADVICE_EXPLORE: "explore",
    Label.ADVICE_ELIGIBILITY: "eligibility",
    Label.ADVICE_COMPARE: "compare",
    Label.ADVICE_EXPLAIN: "explain",
}
_LABELS = {intent: label for label, intent in _INTENTS.items()}


def overrules(turn: Turn) -> bool:
    """The router hears a payment in "I can save 2000 a month, what should I do?"."""
    is_misheard = turn.label.starts_payment or turn.label is Label.SPENDING
    return is_misheard and asks_to_choose(turn)


def claims(turn: Turn) -> bool:
    if detail_asked(turn) or is_qualified(turn) or applying_for(turn):
        return True
    return (advice_claims.claims(turn) or asks_to_choose(turn)) and not _is_for_the_guides(turn)


def _is_for_the_guides(turn: Turn) -> bool:
    """After a guide's answer, "can I take a loan against it?" is no application for a loan."""
    is_waiting = turn.spoke_last and turn.memory.get("asked")
    return not is_waiting and guide_memory.follow_up(turn) is not None


def answer(turn: Turn) -> Reply:
    consultation = Consultation.model_validate(turn.memory)
    if advice_claims.calls_off(turn, consultation):
        return Reply(
            [_("All right, I will stop asking. What else can I help with?")],
            "The questions were called off.",
            Label.UNCLEAR_BANKING,
            memory=consultation.but(asked=None, goal=None).model_dump(mode="json"),
        )
    if detail := detail_asked(turn):
        return _with_detail(turn, consultation, detail)
    advice = turn.services.advisor.reply(
        " ".join([turn.text, *applying_for(turn)]),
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
        shared={guide_memory.SLOT: guide_memory.remembering(advice.subject, turn)},
    )


def _with_detail(turn: Turn, consultation: Consultation, detail: Detail) -> Reply:
    products, asked = detail
    card = {"type": "products", "products": [product_card(p, turn.language) for p in products]}
    said = described(products)
    if asked:
        said = [*details_of(products, asked.query), *not_used(asked.strange_words)]
    return Reply(
        said,
        "Gave a detail of the products that were last shown.",
        Label.ADVICE_EXPLAIN,
        structured_data=card | standing(consultation, []),
        memory=turn.memory,
    )


def _from_the_folder(turn: Turn, advice: Advice) -> Advice:
    """What the guides do not explain, the operator's own documents may."""
    knowledge = turn.services.knowledge
    found = knowledge.answer(Label.ADVICE_EXPLAIN, turn.text, turn.language, turn.awaited)
    card = found.structured_data or {}
    if card.get("type") != "passage":
        return advice
    return replace(advice, response=found.text, structured_data=advice.structured_data | card)


ADVISOR = Specialist(
    "advisor", _INTENTS.keys(), answer, claims, overrules=overrules, reads_religion=True
)
