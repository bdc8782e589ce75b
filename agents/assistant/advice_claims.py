"""Decides whether a message that the router gave to another specialist is the advisor's."""

from agents.advisor.consultation import Consultation
from agents.advisor.follow_ups import follows_up, parse_in_context, says_something
from agents.advisor.parsing.answers import parse_answers
from agents.advisor.parsing.religion import without_religion
from agents.advisor.parsing.request import Request, read_request
from agents.advisor.rules import slots_needed
from agents.assistant.cues import has_cue, other_words
from agents.assistant.payments.parsing import without_amounts
from agents.assistant.pins import HIDDEN_PIN
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.payees import find_payees
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from services.errors import PayanError

_PUZZLING = {Label.UNCLEAR_BANKING, Label.OUT_OF_SCOPE}
_ABOUT_PRODUCTS = {Label.LOAN, Label.INVESTMENT, Label.CARD_BENEFITS}
_SHORT_WORDS = 3


def claims(turn: Turn) -> bool:
    """Answers to the advisor's question, corrections and follow-ups, whatever their label."""
    if turn.text == HIDDEN_PIN or (turn.payment and not turn.spoke_last):
        return False
    consultation = Consultation.model_validate(turn.memory)
    if turn.stands_alone and not (consultation.goal or turn.label in _ABOUT_PRODUCTS):
        return False
    request = read_request(turn.text)
    if turn.label in _PUZZLING | _ABOUT_PRODUCTS and (
        _follows(turn, request, consultation) or _asks_for_advice(turn, request, consultation)
    ):
        return True
    if calls_off(turn, consultation):
        return True
    return _tells_about_self(turn, request, consultation) and not names_a_payee(turn)


def calls_off(turn: Turn, consultation: Consultation) -> bool:
    waiting = turn.spoke_last and consultation.asked and not turn.payment
    if not waiting or read_act(turn.text) != "cancel":
        return False
    return not parse_answers(turn.text, consultation.slot_asked, consultation.profile).refuses


def _follows(turn: Turn, request: Request, consultation: Consultation) -> bool:
    """As in "and a personal loan?", "which is best?" or "in Bangladesh"."""
    if not (turn.spoke_last and consultation.goal):
        return False
    if request.types or request.category:
        return follows_up(turn.text, request, consultation)
    states_a_faith = without_religion(turn.text) != turn.text
    about_the_list = consultation.shown and request.intent not in (None, "explain")
    is_short = len(other_words(turn.text)) <= _SHORT_WORDS
    return is_short and bool(request.market or states_a_faith or about_the_list)


def _asks_for_advice(turn: Turn, request: Request, consultation: Consultation) -> bool:
    """The router hears only "loan" in "can I get a loan?". What no rule decides, a guide may."""
    if turn.label is Label.CARD_BENEFITS or not (request.types or request.category):
        return False
    about_self = request.intent == "eligibility" and has_cue(turn.text, "myself")
    is_ruled = about_self and request.category and slots_needed(request.types)
    if request.islamic or request.intent == "compare" or is_ruled:
        return True
    try:
        market = consultation.with_context(turn.user_context).market
        named = turn.services.advisor.products.named_in(turn.text, market)
    except PayanError:
        # A faulty products file must not keep the guides from answering.
        return False
    return any(not p.guide and p.name.casefold() in turn.text.casefold() for p in named)


def _tells_about_self(turn: Turn, request: Request, consultation: Consultation) -> bool:
    unprompted = parse_answers(turn.text, None, consultation.profile)
    if unprompted.shariah and (not turn.stands_alone or turn.label in _ABOUT_PRODUCTS):
        return True
    if not consultation.goal:
        # An age alone opens nothing: "I am 30 minutes late".
        return bool(unprompted.values.keys() - {"age"}) and not turn.stands_alone
    is_waiting = turn.spoke_last and consultation.asked is not None
    is_trouble = turn.stands_alone and turn.label.intent == "general_faq"
    # "Lakh" is part of an answer, though the router hears a payment in it.
    beside = other_words(without_amounts(turn.text), "correction", "recurring")
    said = [word for word in beside if word.isalpha()]
    is_short = len(said) <= _SHORT_WORDS
    parsed = parse_in_context(turn.text, request, consultation)
    names_work = is_waiting and is_short and "employment_type" in parsed.values
    if names_work or (turn.spoke_last and parsed.shariah == "off"):
        return True
    if unprompted.values or unprompted.impossible:
        elsewhere = is_trouble or bool(request.types and turn.label in _ABOUT_PRODUCTS)
        on_topic = turn.spoke_last and (is_short or is_waiting) and not elsewhere
        return on_topic or not turn.stands_alone

    pays = has_cue(turn.text, "pay")
    if not is_waiting:
        is_offered = not said or has_cue(turn.text, "correction")
        expected = consultation.asked or (turn.spoke_last and is_offered)
        return bool(expected and parsed.values) and not pays and not (said and turn.stands_alone)
    if parsed.refuses or parsed.asks_why:
        return not is_trouble or len(said) < _SHORT_WORDS
    if says_something(parsed):
        return not pays and (len(said) <= 1 or not turn.stands_alone)
    return is_short and turn.label in _PUZZLING


def names_a_payee(turn: Turn) -> bool:
    return bool(find_payees(turn.text, [one.name for one in turn.bank.payees(turn.customer_id)]))
