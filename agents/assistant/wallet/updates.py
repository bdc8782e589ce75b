"""Adds what a message says to what the conversation has told the wallet."""

from contextlib import suppress

from agents.assistant.cues import has_cue
from agents.assistant.reading.acts import read_act
from agents.assistant.turn import Turn
from agents.assistant.wallet.claims import job_asked
from agents.assistant.wallet.follow_ups import asks_again, card_picked, job_followed
from agents.assistant.wallet.memory import SPEND, Memory
from agents.assistant.wallet.message import Message, read_alone, without_amounts
from agents.assistant.wallet.named_cards import Named
from agents.assistant.wallet.phrases import PERIODS, states, without
from agents.assistant.wallet.spend import read_spend
from agents.wallet.contents import Reply
from agents.wallet.purchase.questions import PRIME
from services import bounds
from services.amounts import find_amounts
from services.errors import InvalidRequestError
from services.language import Text, _

_CHANNELS = {"online": "online", "shop": "in a shop"}


def updated(turn: Turn, memory: Memory) -> tuple[Memory, list[Text]]:
    """With a note on whatever was said and is not used."""
    message = Message.read(turn, memory)
    if job := job_followed(turn, message, memory):
        memory = memory.but(job=job)
        if answered := _answered(turn, message, memory):
            return answered, []
        replaces = job == "year" and not (memory.unsure or message.says("have", "also"))
        corrects = has_cue(message.rest, "correction") and len(message.cards) > 1
        memory = memory.with_cards(message.cards, afresh=replaces or corrects)
    else:
        job = job_asked(turn, message, memory) or "best_card"
        memory = _with_cards_asked_of(message, memory.but(job=job, purchase="", amount=None))
    denied = (card.typed for card in message.cards if card.denied)
    notes = [_("I have left out {card}, as you said.", card=card) for card in denied]
    if memory.job == "year":
        return _with_spend(message, *_with_free_cards(message, memory, notes))
    memory = memory.without_used_caps(message.cards)
    notes += [
        _("I have left out {card}, as its cap is used up.", card=each.typed)
        for each in message.cards
        if each.cap_used
    ]
    if message.states_a_spend:
        notes.append(_("I have priced your figure as one purchase."))
    return _with_purchase(message, memory), notes


def _answered(turn: Turn, message: Message, memory: Memory) -> Memory | None:
    """With the reply to the wallet's question, if the message is one."""
    if card := card_picked(turn, memory):
        return memory.with_cards([Named(card.name, (card,), sure=True)], afresh=False)
    act = read_act(turn.text)
    if act and memory.unsure:
        return memory.but(unsure=memory.unsure[1:]) if act == "no" else memory
    if reply := message.prime or (act if memory.asked == PRIME else None):
        purchase = without(memory.purchase, "prime")
        return memory.but(purchase=purchase, replies=memory.replies | {PRIME: reply})
    if message.channel and memory.job != "year":
        purchase = without(memory.purchase, "online", "shop")
        return memory.but(purchase=f"{purchase} {_CHANNELS[message.channel]}")
    return memory if act or asks_again(turn) else None


def _with_cards_asked_of(message: Message, memory: Memory) -> Memory:
    if memory.job == "best_on_offer":
        issuers = (each.fits[0].issuer for each in message.cards if each.fits)
        return memory.but(on_offer_from=next(issuers, None))
    if memory.job == "best_card" or message.says("all_my_cards") or not memory.in_question:
        memory = memory.but(in_question=memory.held)
    return memory.with_cards(message.cards, afresh=not message.says("also"))


def _with_purchase(message: Message, memory: Memory) -> Memory:
    """A new shop keeps the last amount, and a new amount keeps the last shop."""
    said = without(message.purchase, *PERIODS)
    if message.names_a_purchase or message.words_beside("gain", "no_fee", "credit"):
        has_figure = bool(message.amounts) or any(map(str.isdigit, said))
        amount = None if has_figure else memory.amount or _amount_in(memory.purchase)
        replies = memory.replies | ({PRIME: prime} if (prime := _prime_in(said)) else {})
        return memory.but(purchase=said, amount=amount, replies=replies)
    if amount := _amount_in(said):
        return memory.but(purchase=without_amounts(memory.purchase), amount=amount)
    if message.amounts:
        return memory.but(purchase=f"{said} {without_amounts(memory.purchase)}", amount=None)
    return memory


def _amount_in(text: str) -> str | None:
    amounts = find_amounts(text)
    return text[amounts[0].start : amounts[0].end] if len(amounts) == 1 else None


def _prime_in(text: str) -> Reply | None:
    with suppress(InvalidRequestError):
        return read_alone(text).replies.get(PRIME)
    return None


def _with_spend(message: Message, memory: Memory, notes: list[Text]) -> tuple[Memory, list[Text]]:
    spend = read_spend(message.purchase, next((c.currency for c in memory.priced), "INR"))
    notes += [_("I have not used “{words}” as a monthly spend.", words=w) for w in spend.unused]
    if spend.lines:
        kept = memory.spend if message.says("also") or not message.cards else {}
        memory = memory.but(spend=kept | spend.lines, spend_total=None)
    elif spend.total is not None:
        memory = memory.but(spend={}, spend_total=spend.total)
    # Typical figures would answer for someone else.
    is_untypical = (spend.unused or message.says("little")) and not (spend.lines or spend.total)
    return memory.but(asked=SPEND if is_untypical else None), notes


def _with_free_cards(
    message: Message, memory: Memory, notes: list[Text]
) -> tuple[Memory, list[Text]]:
    if not states(message.rest, "lifetime_free"):
        return memory, notes
    if len(memory.in_question) + len(memory.unsure) > 1:
        return memory, [*notes, _("I have counted every fee. Ask about a free card by itself.")]
    free = dict.fromkeys([*memory.lifetime_free, *(card.id for card in memory.priced)])
    return memory.but(lifetime_free=[*free][-bounds.WALLET_CARDS :]), notes
