"""Hands product advice to the advisor, whose consultation is this specialist's memory."""

from dataclasses import replace

from agents.advisor.advisor import Advice
from agents.advisor.consultation import Consultation, Intent
from agents.advisor.following import follows_up, listen, says_something
from agents.advisor.hearing.answers import hear
from agents.advisor.hearing.religion import without_religion
from agents.advisor.hearing.request import Request, read_request
from agents.assistant.cues import has_cue, other_words
from agents.assistant.payments.hearing import hear as hear_payment
from agents.assistant.pins import HIDDEN_PIN
from agents.assistant.reading.acts import read_act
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
_ABOUT_PRODUCTS = {Label.LOAN, Label.INVESTMENT, Label.CARD_BENEFITS, Label.UNCLEAR_BANKING}
_SHORT_WORDS = 3


def claims(turn: Turn) -> bool:
    """Answers to the advisor's question, corrections and follow-ups, whatever their label."""
    if turn.text == HIDDEN_PIN or (turn.payment and not turn.spoke_last):
        return False
    consultation = Consultation.model_validate(turn.memory)
    if not (consultation.goal or turn.label in _ABOUT_PRODUCTS or not turn.stands_alone):
        return False
    request = read_request(turn.text)
    if _is_for_the_advisor(turn, request, consultation) or _stops(turn, consultation):
        return True
    return _answers(turn, request, consultation) and not hear_payment(turn).payees


def _is_for_the_advisor(turn: Turn, request: Request, consultation: Consultation) -> bool:
    """The router hears "loan" in "can I get a loan?", and nothing in "and a credit card?"."""
    if turn.label not in _ABOUT_PRODUCTS and turn.label is not Label.OUT_OF_SCOPE:
        return False
    has_subject = bool(request.types or request.category)
    is_short = len(other_words(turn.text)) <= _SHORT_WORDS
    if turn.spoke_last and has_subject and follows_up(turn.text, request, consultation):
        return True
    if (
        turn.spoke_last
        and is_short
        and (request.market or without_religion(turn.text) != turn.text)
    ):
        return True
    if turn.label is Label.CARD_BENEFITS or not has_subject:
        return False
    return request.islamic or (request.intent == "eligibility" and has_cue(turn.text, "myself"))


def _answers(turn: Turn, request: Request, consultation: Consultation) -> bool:
    unprompted = hear(turn.text, None, consultation.profile)
    if unprompted.shariah and (not turn.stands_alone or turn.label in _ABOUT_PRODUCTS):
        return True
    if not consultation.goal:
        return bool(unprompted.values) and not turn.stands_alone
    said = [word for word in other_words(turn.text, "correction", "recurring") if word.isalpha()]
    is_short = len(said) <= _SHORT_WORDS
    if unprompted.values or unprompted.impossible:
        on_topic = turn.spoke_last and not (request.types and turn.label in _ABOUT_PRODUCTS)
        return not turn.stands_alone or (is_short and on_topic) or (on_topic and _asked(turn))
    heard = listen(turn.text, request, consultation)
    is_bare = not has_cue(turn.text, "pay") and (not said or not turn.stands_alone)
    if not _asked(turn):
        expected = consultation.asked or (turn.spoke_last and has_cue(turn.text, "correction"))
        return bool(expected and heard.values and is_bare)
    if heard.refuses or (heard.asks_why and turn.label.intent != "general_faq"):
        return True
    if says_something(heard):
        return is_bare or (len(said) <= 1 and not has_cue(turn.text, "pay"))
    return is_short and turn.label in (Label.OUT_OF_SCOPE, Label.UNCLEAR_BANKING)


def _asked(turn: Turn) -> bool:
    return turn.spoke_last and bool(turn.memory.get("asked"))


def _stops(turn: Turn, consultation: Consultation) -> bool:
    wants_out = _asked(turn) and read_act(turn.text) == "cancel" and not turn.payment
    return wants_out and not hear(turn.text, consultation.slot_asked, consultation.profile).refuses


def answer(turn: Turn) -> Reply:
    consultation = Consultation.model_validate(turn.memory)
    if consultation.goal and _stops(turn, consultation):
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


ADVISOR = Specialist("advisor", _INTENTS.keys(), answer, claims, hears_religion=True)
