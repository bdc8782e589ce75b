"""Decides whether a message that the router gave to another specialist is about card benefits."""

from agents.assistant.card_memory import answer_about_name, is_waiting, need_in
from agents.assistant.cues import has_cue, other_words
from agents.assistant.reading.acts import read_act
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from agents.catalogue.cards.mentions import without_names
from agents.catalogue.cards.search import identify
from agents.catalogue.vocabulary import Tier
from agents.catalogue.wishes import read_need
from services.safety.card_numbers import HIDDEN
from services.text.words import words

_NEED_WORDS = 4
_NUMBER_WORDS = 6
_FOLLOW_UP_WORDS = 2
_ASKING = ("asking", "card_terms")
_TROUBLE = {Label.FRAUD, Label.PIN_CHANGE, Label.CARD_DECLINED, Label.PAYMENT_FAILED}
_OPEN_TO_A_NAME = {
    Label.OUT_OF_SCOPE,
    Label.UNCLEAR_BANKING,
    Label.ADVICE_EXPLORE,
    Label.ADVICE_EXPLAIN,
    Label.ADVICE_COMPARE,
}


def claims(turn: Turn) -> bool:
    """A card's name or tier answers the question. A bank, a city or a need then refines it."""
    if _asks_of_a_named_card(turn):
        return True
    if not turn.memory:
        return False
    talk, waiting = turn.card_talk, is_waiting(turn.memory)
    said = talk.details()
    if not turn.spoke_last:
        if answer_about_name(turn) or _goes_back_to_the_card(turn):
            return True
        # The question stays open across an aside, but "gold" may by then mean a loan.
        tier = said.get("card_tier")
        plain = tier != Tier.GOLD or len(said) > 1 or not turn.stands_alone
        return waiting and bool(tier) and plain and not talk.more_words()
    if waiting and (gives_up(turn) or is_unsure(turn)):
        return True
    # A card number is a natural answer to "which card?", and is all but erased by now.
    if gives_digits(turn) and len(words(turn.text)) <= _NUMBER_WORDS:
        return waiting
    if has_cue(turn.text, "other_network"):
        return not talk.more_words("other_network")
    if found := answer_about_name(turn):
        is_puzzling = turn.label in (Label.OUT_OF_SCOPE, Label.UNCLEAR_BANKING)
        is_known = bool(found.card or found.choices) and not talk.is_a_banking_task
        if is_known or is_puzzling:
            return True
    if _follows_up(turn) or asks_about_last_answer(turn, "its_terms", "the_rest"):
        return True
    if turn.stands_alone:
        return bool(said) and not talk.more_words(*(["unsure"] if waiting else []))
    need = need_in(turn)
    is_short = len(words(turn.text)) <= _NEED_WORDS
    return bool(said or (need and (is_short or not read_need(need, "IN").unread)))


def _goes_back_to_the_card(turn: Turn) -> bool:
    is_idle = "card_id" in turn.memory and not (turn.payment or turn.stands_alone)
    is_of_it = turn.last_speaker == "wallet" and has_cue(turn.text, "that_card")
    return is_idle and (is_of_it or has_cue(turn.text, "follow_up")) and _follows_up(turn)


def _asks_of_a_named_card(turn: Turn) -> bool:
    """The name is strong evidence, unless the card is in trouble or is the way to pay someone."""
    talk = turn.card_talk
    if not talk.name or talk.is_a_banking_task:
        return False
    # A second name, such as SBI Cashback, asks nothing.
    asks = has_cue(talk.rest, *_ASKING) and has_cue(without_names(talk.rest), *_ASKING)
    if asks or not talk.more_words("unsure", "follow_up"):
        return True
    found = identify(talk.name)
    if not (found.card or found.choices):
        return False
    if turn.label in _OPEN_TO_A_NAME:
        return True
    # "Can I pay rent with it?" asks what it earns. "Pay 500 to Meena with it" does not.
    is_an_order = has_cue(talk.rest, "pay") and not has_cue(talk.rest, "wondering")
    is_own_money = turn.label.intent == "banking_operation" and not turn.label.starts_payment
    is_lost = turn.label is Label.LOST_CARD and not has_cue(talk.rest, "wondering")
    if is_an_order or is_lost or (is_own_money and has_cue(talk.rest, "past")):
        return False
    return turn.label not in _TROUBLE and bool(need_in(turn))


def _follows_up(turn: Turn) -> bool:
    """As in "and fuel?", "what about Amazon?" or "does it have lounge access?"."""
    if turn.card_talk.is_a_banking_task or has_cue(turn.text, "past") or turn.label is Label.LOAN:
        return False
    about = other_words(turn.text, "follow_up", "about_card")
    is_short = len(about) <= _FOLLOW_UP_WORDS and not has_cue(turn.text, "pay")
    is_brief = is_short and turn.label is not Label.INVESTMENT and turn.label not in _TROUBLE
    is_of_it = has_cue(turn.text, "that_card") and has_cue(turn.text, "wondering", "card_terms")
    has_figures = any(map(str.isdigit, turn.text))
    return ((is_brief and not has_figures) or is_of_it) and bool(need_in(turn))


def asks_about_last_answer(turn: Turn, *cues: str) -> bool:
    """As in "is there a cap?" or "what else does it give?", with no other subject in it."""
    if not (turn.spoke_last and "card_id" in turn.memory and has_cue(turn.text, *cues)):
        return False
    idle = ("follow_up", "about_card", "unsure", "asking", "that_card", "wondering", "giving")
    return not other_words(turn.text, *cues, *idle)


def gives_up(turn: Turn) -> bool:
    return read_act(turn.text) in ("no", "cancel") and not is_unsure(turn)


def is_unsure(turn: Turn) -> bool:
    """As in "I don't know", "where is it?" or "it only says Visa"."""
    talk = turn.card_talk
    if turn.label is Label.GREETING or talk.name or talk.details():
        return False
    return has_cue(turn.text, "unsure", "visa") and not talk.more_words("unsure")


def gives_digits(turn: Turn) -> bool:
    return HIDDEN in turn.text or "card" in turn.masked
