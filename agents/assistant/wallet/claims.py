"""Decides whether a message is for the wallet, and for which of its jobs."""

from agents.assistant.card_memory import picked_cards
from agents.assistant.cues import has_cue
from agents.assistant.payments.hearing import holds_upi_target
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.payees import find_payees
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from agents.assistant.wallet.memory import Job, Memory, known_cards, recall
from agents.assistant.wallet.message import Message
from agents.assistant.wallet.phrases import says
from agents.catalogue.cards.card import Card

_BRIEF_WORDS = 2
_OTHER_PRODUCTS = {Label.LOAN, Label.INVESTMENT}


def claims(turn: Turn) -> bool:
    memory = recall(turn)
    # Most turns are spared the search for every name.
    if not (turn.mention or memory.held or memory.job or says(turn.text, "card")):
        return False
    message = Message.read(turn.text)
    if _is_for_another(turn, message):
        return False
    return bool(job_followed(turn, message, memory) or job_asked(turn, message, memory))


def job_asked(turn: Turn, message: Message, memory: Memory) -> Job | None:
    """For a message that is a whole question."""
    if _asks_of_a_year(turn, message, memory):
        return "year"
    is_choosing = message.says("which", "best")
    is_priced = message.names_a_purchase or bool(message.amounts)
    if len(message.cards) > 1 and any(not each.bank_only for each in message.cards):
        if is_priced or message.says("to_use"):
            return "best_card"
        if is_choosing:
            return "best_card" if message.words_beside("gain", "fee", "spend") else "year"
        return "best_card" if message.says("have") and not message.words_beside() else None
    if not (is_choosing and is_priced):
        return None
    if message.cards:
        return "best_card" if _compares_one_card(message, memory) else None
    return _whose_cards(turn, message, memory)


def job_followed(turn: Turn, message: Message, memory: Memory) -> Job | None:
    """For a message that answers the wallet's question, or changes a part of the last one."""
    if not (turn.spoke_last and memory.job):
        return None
    if card_picked(turn, memory) or _names_cards_alone(message):
        return "best_card" if memory.job == "best_on_offer" else memory.job
    if message.cards:
        return None
    if message.prime or message.channel:
        return memory.job
    if act := read_act(turn.text):
        is_open = bool(memory.asked or memory.unsure) and not turn.payment
        return memory.job if is_open and act in ("yes", "no") else None
    if memory.job != "best_on_offer" and _tells_a_spend(message, memory):
        return "year"
    if _asks_of_a_year(turn, message, memory) or not _changes_the_purchase(turn, message):
        return None
    if message.says("card") and message.says("which", "best"):
        return None
    return "best_card" if memory.job == "year" else memory.job


def card_picked(turn: Turn, memory: Memory) -> Card | None:
    """As in "the HDFC one", after a name that fits several cards."""
    if not (turn.spoke_last and memory.unsure):
        return None
    picked = picked_cards(turn, known_cards(memory.unsure[0].ids))
    return picked[0] if len(picked) == 1 and not says(turn.text, "not_before") else None


def _is_for_another(turn: Turn, message: Message) -> bool:
    """A card in trouble, the sandbox's own money, a perk, or an order to pay someone."""
    if has_cue(message.rest, "errand", "myself_applying") or message.says("trouble", "own_money"):
        return not (message.says("worth") and message.cards and not message.says("trouble"))
    if message.asks_of_a_perk and not (message.says("worth") or message.names_a_purchase):
        return True
    if message.says("which") or (message.is_a_question and len(message.cards) > 1):
        return False
    payees = [each.name for each in turn.bank.payees(turn.customer_id)]
    if find_payees(message.rest, payees) or holds_upi_target(turn.text) or turn.masked - {"card"}:
        return True
    return _is_an_order(turn, message) and not message.says("worth", "a_year", "a_month")


def _is_an_order(turn: Turn, message: Message) -> bool:
    """As "pay 200 for coffee" and "can you pay my rent?" are, but not "what if I pay 200?"."""
    wonders = message.is_a_question and (message.says("to_use", "asides", "best", "gain"))
    is_a_choice = len(message.cards) > 1 and message.names_a_purchase
    return (
        has_cue(message.rest, "pay") and turn.label.starts_payment and not (wonders or is_a_choice)
    )


def _asks_of_a_year(turn: Turn, message: Message, memory: Memory) -> bool:
    is_of_cards = turn.last_speaker in ("wallet", "card_benefits") and bool(memory.priced)
    refers_back = is_of_cards and turn.label not in _OTHER_PRODUCTS and _is_all_understood(message)
    is_named = any(not each.bank_only for each in message.cards)
    is_own = message.says("my_card") or (bool(message.cards) and says(turn.text, "card"))
    if not (is_named or is_own or refers_back or (message.says("card") and message.says("fee"))):
        return False
    is_one_purchase = message.says("to_use") and message.names_a_purchase
    if message.says("worth") or (message.says("fee") and has_cue(message.rest, "asking")):
        asks_the_fee = not message.says("worth") and "worth" not in message.rest.casefold()
        return not asks_the_fee and (message.says("fee") or not is_one_purchase)
    if message.says("other_terms"):
        return False
    if message.states_a_spend and message.says("gain", "which", "best", "spend"):
        return True
    return message.says("a_year") and message.says("gain") and not message.says("sandbox")


def _is_all_understood(message: Message) -> bool:
    """In "is Netflix worth it?", the subject is not the card."""
    has_a_subject = message.names_a_purchase and not (message.amounts or message.says("fee", "it"))
    return not (has_a_subject or _unread(message, "worth", "a_year", "a_month", "gain", "it"))


def _unread(message: Message, *kinds: str) -> set[str]:
    return set(message.words_beside(*kinds)).intersection(message.reading.unread)


def _compares_one_card(message: Message, memory: Memory) -> bool:
    """One card's best offer at a shop is the finder's question."""
    card = message.cards[0]
    if has_cue(message.rest, "asking") and not message.says("best"):
        return False
    has_others = bool(memory.held) and (card.denied or message.says("also"))
    return has_others or (message.says("which") and message.says("have") and not card.bank_only)


def _whose_cards(turn: Turn, message: Message, memory: Memory) -> Job | None:
    """With no card named: the person's own, those on offer, or the sandbox bank's."""
    if not message.names_a_purchase and not (message.says("card") and message.says("to_use")):
        return None
    has_cards = bool(memory.job and (memory.held or memory.unsure))
    if not message.says("card"):
        return "best_card" if has_cards and message.says("to_use") else None
    if has_cue(_without_praise(message), "asking") or turn.card_talk.details().get("card_tier"):
        return None
    if message.says("my_card"):
        return "best_card" if message.says("all_my_cards", "to_use") else None
    if message.says("to_use") or (has_cards and message.says("which")):
        return "best_card"
    return None if _is_about_the_sandbox(turn, message) else "best_on_offer"


def _without_praise(message: Message) -> str:
    """ "Which card offers most?" has no "offer" in the finder's sense."""
    return "" if message.says("which") else message.purchase


def _is_about_the_sandbox(turn: Turn, message: Message) -> bool:
    advice = turn.memories.get("advisor", {})
    is_browsing = turn.last_speaker == "advisor" and bool(advice.get("shown"))
    market = turn.user_context.get("market") or advice.get("market") or "IN"
    return message.says("sandbox") or is_browsing or str(market).upper() != "IN"


def _names_cards_alone(message: Message) -> bool:
    return bool(message.cards) and not message.words_beside()


def _tells_a_spend(message: Message, memory: Memory) -> bool:
    is_listed = memory.job == "year" and (len(message.amounts) > 1 or message.says("spend"))
    is_a_spend = message.states_a_spend or (is_listed and bool(message.amounts))
    return is_a_spend and (message.names_a_purchase or not _unread(message, "a_month", "a_year"))


def _changes_the_purchase(turn: Turn, message: Message) -> bool:
    if turn.label in _OTHER_PRODUCTS and not message.names_a_purchase:
        return False
    beside = message.words_beside()
    if not message.names_a_purchase:
        # Beside an open payment, an amount alone is that payment's.
        is_an_amount = bool(message.amounts) and not turn.payment
        return is_an_amount and (not beside or (len(beside) <= 1 and not turn.stands_alone))
    if has_cue(message.rest, "past") and not message.amounts:
        return False
    is_brief = len(beside) <= _BRIEF_WORDS and not message.says("other_terms")
    is_priced = bool(message.amounts) or message.says("which", "best")
    return is_brief or (
        is_priced and len(_unread(message)) <= 1 and not message.says("other_terms")
    )
