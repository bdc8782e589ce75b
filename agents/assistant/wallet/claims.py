"""Decides whether a message is for the wallet, and which job a whole question asks for."""

from agents.advisor.parsing.religion import without_religion
from agents.assistant.cues import has_cue
from agents.assistant.payments.parsing import holds_upi_target
from agents.assistant.reading.cards import is_a_complaint
from agents.assistant.reading.payees import find_payees
from agents.assistant.turn import Turn
from agents.assistant.wallet.follow_ups import OTHER_PRODUCTS, cannot_name_a_card, job_followed
from agents.assistant.wallet.memory import FINDER, Job, Memory, recall
from agents.assistant.wallet.message import Message
from agents.assistant.wallet.phrases import picks_a_card, says, without

_BRIEF_WORDS = 5


def claims(turn: Turn) -> bool:
    memory = recall(turn)
    # Most turns are spared the search for every name.
    may_be = says(turn.text, "card", "which", "worth", "a_year", "a_month", "value")
    if not (may_be or turn.mention or turn.spoke_last):
        return False
    if cannot_name_a_card(turn, memory):
        return True
    message = Message.read(turn, memory)
    if _is_for_another(turn, message):
        return False
    return bool(job_followed(turn, message, memory) or job_asked(turn, message, memory))


def job_asked(turn: Turn, message: Message, memory: Memory) -> Job | None:
    if _asks_of_a_year(turn, message, memory):
        return "year"
    if not message.cards:
        return _job_with_no_name(turn, message, memory)
    if not any(each.fits for each in message.cards):
        is_of_cards = says(turn.text, "card") or bool(message.amounts)
        return "best_card" if is_of_cards and message.chooses_for_a_purchase else None
    if _asks_of_a_banks_range(turn.text, message):
        return "best_on_offer"
    if len(message.cards) > 1:
        return _job_with_several(message)
    return "best_card" if _compares_one_card(message, memory) else None


def _is_for_another(turn: Turn, message: Message) -> bool:
    """A card in trouble, the sandbox's own money, a perk, or an order to pay someone."""
    if message.says("trouble") or is_a_complaint(message.rest):
        return True
    # A choice between cards may be for this month, too.
    rest = without(message.rest, "this_month") if len(message.cards) > 1 else message.rest
    if has_cue(rest, "banking_task", "myself_applying") or says(rest, "own_money"):
        return not (message.says("worth") and message.cards)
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
    wonders = message.is_a_question and message.says("to_use", "small_talk", "best", "gain")
    is_a_choice = len(message.cards) > 1 and message.names_a_purchase
    says_pay = has_cue(message.rest, "pay") and turn.label.starts_payment
    return says_pay and not (wonders or is_a_choice)


def _asks_of_a_year(turn: Turn, message: Message, memory: Memory) -> bool:
    is_named = any(each.fits and not each.bank_only for each in message.cards)
    is_own = message.says("my_card") or (bool(message.cards) and says(turn.text, "card", "fee"))
    is_a_fee = message.says("fee") and message.says("card", "spend")
    if not (is_named or is_own or is_a_fee or _refers_back(turn, message, memory)):
        return False
    if message.says("worth"):
        return message.says("fee") or not (message.says("to_use") and message.names_a_purchase)
    if message.says("fee") and message.says("value"):
        return True
    if message.says("other_terms"):
        return False
    if message.states_a_spend and message.says("gain", "which", "best", "spend"):
        return True
    return message.says("a_year") and message.says("gain") and not message.says("sandbox")


def _refers_back(turn: Turn, message: Message, memory: Memory) -> bool:
    """In "is Netflix worth it?", the subject is not the card."""
    if turn.last_speaker not in ("wallet", FINDER) or turn.label in OTHER_PRODUCTS:
        return False
    has_a_subject = message.names_a_purchase and not (message.amounts or message.says("fee", "it"))
    unread = message.unread("worth", "a_year", "a_month", "gain", "it")
    is_brief = len(message.words_beside("worth", "a_year", "a_month", "gain")) <= _BRIEF_WORDS
    return bool(memory.priced) and is_brief and not (has_a_subject or unread)


def _asks_of_a_banks_range(text: str, message: Message) -> bool:
    """As in "best SBI card for dining"."""
    is_a_bank = len(message.cards) == 1 and message.cards[0].bank_only
    is_own = says(text, "my", "have")
    return is_a_bank and not is_own and picks_a_card(text) and message.names_a_purchase


def _job_with_several(message: Message) -> Job | None:
    if all(each.bank_only for each in message.cards) and not message.chooses_for_a_purchase:
        return None
    if message.names_a_purchase or message.amounts or message.says("to_use"):
        return "best_card"
    if message.says("which", "best"):
        return "best_card" if message.words_beside("gain", "fee", "spend") else "year"
    return "best_card" if message.says("have") and not message.words_beside() else None


def _compares_one_card(message: Message, memory: Memory) -> bool:
    """One card's best offer at a shop is the finder's question, unless there is a price."""
    card = message.cards[0]
    is_priced = bool(message.amounts) and message.names_a_purchase and not message.asks_of_a_perk
    if is_priced and message.says("gain") and not card.bank_only:
        return True
    if memory.held and (card.denied or message.says("also")):
        return message.chooses_for_a_purchase or not message.words_beside()
    if not message.chooses_for_a_purchase or has_cue(message.purchase, "asking"):
        return False
    return message.says("which") and message.says("have") and not card.bank_only


def _job_with_no_name(turn: Turn, message: Message, memory: Memory) -> Job | None:
    """The cards are the person's own, those on offer, or the sandbox bank's."""
    if not message.says("which", "best"):
        return None
    has_cards = bool(memory.job and (memory.held or memory.unsure))
    if not message.says("card"):
        is_a_choice = has_cards and message.says("which") and message.names_a_purchase
        return "best_card" if is_a_choice and not message.strays() else None
    if not picks_a_card(turn.text):
        return None
    wants_money_back = message.says("gain") and not message.words_beside("gain", "no_fee", "credit")
    is_priced = message.names_a_purchase or (bool(message.amounts) and message.says("to_use"))
    wants_offers = has_cue(message.purchase, "asking") and not message.says("which")
    has_a_tier = "card_tier" in turn.card_talk.details()
    if not (is_priced or wants_money_back) or wants_offers or has_a_tier:
        return None
    if message.says("my_card"):
        return "best_card" if is_priced and message.says("all_my_cards", "to_use") else None
    if message.says("which") and (message.says("to_use") or has_cards) and not message.says("new"):
        return "best_card"
    return None if _is_for_the_advisor(turn, message) else "best_on_offer"


def _is_for_the_advisor(turn: Turn, message: Message) -> bool:
    """It has the sandbox bank's cards, Bangladesh's, and those that are Shariah-compliant."""
    advice = turn.memories.get("advisor", {})
    known = {**advice, **advice.get("profile", {}), **turn.user_context}
    is_browsing = turn.last_speaker == "advisor" and bool(advice.get("shown"))
    is_abroad = str(known.get("market") or "IN").upper() != "IN"
    has_a_faith = bool(known.get("shariah_only")) or without_religion(turn.text) != turn.text
    return message.says("sandbox") or is_browsing or is_abroad or has_a_faith
