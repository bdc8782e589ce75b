"""Requests to choose a product, which the router hears as a guide's subject or as a payment."""

from agents.advisor.consultation import Consultation
from agents.advisor.parsing.marks import marks_in
from agents.advisor.reading import Message, read_message
from agents.assistant.advice_claims import names_a_payee
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from agents.banking_guides.query import read_query
from services.errors import PayanError

_ABOUT_PRODUCTS = {Label.LOAN, Label.INVESTMENT}
_PUZZLING = {Label.UNCLEAR_BANKING, Label.OUT_OF_SCOPE, Label.GREETING, Label.SUPPORT_OTHER}
_CHOOSING = {"best", "where", "what_to_do"}
_WORTH_READING = {
    *_CHOOSING,
    *("loan", "deposit", "investment", "saves_tax", "no_interest", "no_risk", "safe"),
    *("cheap", "high_return", "low_rate"),
}


def asks_to_choose(turn: Turn) -> bool:
    """A guide can list its products, but cannot rank them, filter them or fit them to a sum."""
    cues = {mark.kind for mark in marks_in(turn.text, "request")}
    if turn.payment or turn.mention or cues.isdisjoint(_WORTH_READING):
        return False
    catalogue = turn.services.advisor.products
    try:
        known = Consultation.model_validate(turn.memory).with_context(turn.user_context)
        message = read_message(turn.text, known, catalogue)
    except PayanError:
        # A faulty products file must not keep the guides from answering.
        return False
    request, query = message.request, read_query(message.text)
    if query.uncovered or request.intent == "explain" or not request.has_subject:
        return False
    if query.guides:
        is_open = turn.label in _ABOUT_PRODUCTS | _PUZZLING
        return is_open and (request.no_interest or request.intent == "compare")
    if turn.label in _ABOUT_PRODUCTS:
        return _needs_a_choice(message, cues)
    # Where to put a sum is asked of the advisor whatever else is said, but not where a PIN goes.
    places_a_sum = "where" in cues and (message.parsed.values or "scale" in cues)
    if (message.unused(catalogue) and not places_a_sum) or request.types == ("credit_card",):
        return False
    if turn.label in _PUZZLING:
        return _needs_a_choice(message, cues)
    is_asked = not cues.isdisjoint(_CHOOSING) or (
        "able" in cues and message.limits.instalment is not None
    )
    return is_asked and request.category != "credit" and not names_a_payee(turn)


def _needs_a_choice(message: Message, cues: set[str]) -> bool:
    request = message.request
    is_filtered = request.islamic or message.consultation.profile.shariah_only or message.limits
    is_ranked = request.wishes or request.saving or not cues.isdisjoint(_CHOOSING)
    return bool(is_filtered or is_ranked or request.market == "BD" or message.parsed.values)
