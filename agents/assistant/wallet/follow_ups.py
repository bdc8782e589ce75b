"""Messages that answer the wallet's question, or change a part of the last one."""

from agents.assistant.card_claims import gives_up, is_unsure
from agents.assistant.card_memory import picked_cards
from agents.assistant.cues import has_cue, other_words
from agents.assistant.reading.acts import read_act
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from agents.assistant.wallet.memory import CARDS, SPEND, Job, Memory, known_cards
from agents.assistant.wallet.message import Message
from agents.assistant.wallet.phrases import PERIODS, says, states, without
from agents.catalogue.cards.card import Card

OTHER_PRODUCTS = {Label.LOAN, Label.INVESTMENT}
_MOST_UNKNOWN = 2


def job_followed(turn: Turn, message: Message, memory: Memory) -> Job | None:
    if not (turn.spoke_last and memory.job):
        return None
    if card_picked(turn, memory) or _only_names_cards(message, memory):
        return "best_card" if memory.job == "best_on_offer" else memory.job
    if message.cards:
        return None
    if message.prime or message.channel or asks_again(turn):
        return memory.job
    is_free = states(message.rest, "lifetime_free") and not message.says("card", "which", "best")
    if memory.job == "year" and (is_free or (memory.asked == SPEND and is_unsure(turn))):
        return "year"
    if act := read_act(turn.text):
        return memory.job if memory.asked and not turn.payment and act in ("yes", "no") else None
    if memory.job != "best_on_offer" and _tells_a_spend(turn, message, memory):
        return "year"
    is_a_new_question = message.says("card") and message.says("which", "best")
    if is_a_new_question or message.says("worth", "a_year"):
        return None
    if _changes_the_purchase(turn, message):
        return "best_card" if memory.job == "year" else memory.job
    return None


def card_picked(turn: Turn, memory: Memory) -> Card | None:
    """As in "the HDFC one", after a name that fits several cards."""
    if not (turn.spoke_last and memory.unsure):
        return None
    picked = picked_cards(turn, known_cards(memory.unsure[0].ids))
    return picked[0] if len(picked) == 1 and not says(turn.text, "not_before") else None


def cannot_name_a_card(turn: Turn, memory: Memory) -> bool:
    """As in "I don't know" or "cancel", when asked for a card and none is known."""
    is_asked = turn.spoke_last and memory.asked == CARDS and not (memory.priced or turn.payment)
    return is_asked and (gives_up(turn) or is_unsure(turn))


def asks_again(turn: Turn) -> bool:
    """The last answer holds the reply to "why?" and "is there a cap?"."""
    return says(turn.text, "why") and not other_words(without(turn.text, "why", "it"), "about_card")


def _only_names_cards(message: Message, memory: Memory) -> bool:
    is_known = any(each.fits for each in message.cards)
    is_offered = memory.asked == CARDS or message.says("have", "also", "opening")
    return bool(message.cards) and (is_known or is_offered) and not message.words_beside()


def _tells_a_spend(turn: Turn, message: Message, memory: Memory) -> bool:
    is_listed = memory.job == "year" and (
        len(message.amounts) > 1 or message.says("spend") or memory.asked == SPEND
    )
    if not (message.amounts and (message.states_a_spend or is_listed)) or message.says("income"):
        return False
    is_an_order = turn.label.starts_payment and has_cue(message.rest, "pay")
    is_plain = message.says("spend") and not is_an_order
    return is_plain or not message.strays(*PERIODS, "spend")


def _changes_the_purchase(turn: Turn, message: Message) -> bool:
    # Beside an open payment, an amount alone is that payment's.
    if not (message.names_a_purchase or (message.amounts and not turn.payment)):
        return False
    strays = message.strays()
    if not strays:
        return True
    # A shop that we do not know, as in "and 500 at Zorbmart?".
    opens = says(" ".join(message.rest.split()[:2]), "opening")
    allowed = _MOST_UNKNOWN if opens else len(message.amounts[:1])
    is_free = not turn.stands_alone or (opens and turn.label is Label.CARD_BENEFITS)
    return is_free and len(strays) <= allowed
