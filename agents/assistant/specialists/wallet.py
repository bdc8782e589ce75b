"""Asks the wallet which card to pay with, or what a card is worth in a year."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal

from agents.assistant.messages import Json
from agents.assistant.reading.cards import without_card_digits
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from agents.assistant.wallet import questions, wording
from agents.assistant.wallet.claims import claims
from agents.assistant.wallet.follow_ups import cannot_name_a_card
from agents.assistant.wallet.memory import FINDER, SPEND, TOTAL, Memory, recall
from agents.assistant.wallet.on_offer import shortlist
from agents.assistant.wallet.questions import Asking
from agents.assistant.wallet.updates import updated
from agents.catalogue.budget import budget_for
from agents.catalogue.cards.card import Card
from agents.wallet.answer import WalletAnswer
from agents.wallet.purchase.answer import PurchaseAnswer
from agents.wallet.purchase.price import UnclearPriceError
from services import bounds
from services.errors import InvalidRequestError
from services.language import Text, _

_OFFERS_SHOWN = 3


def answer(turn: Turn) -> Reply:
    if cannot_name_a_card(turn, memory := recall(turn)):
        return _ask(turn, memory, [], questions.WHERE_THE_NAME_IS)
    memory, notes = updated(turn, memory)
    try:
        reply = _do_the_job(turn, memory, notes)
    except UnclearPriceError as error:
        reply = _ask(turn, memory, notes, Asking(error.text, id=TOTAL))
    except InvalidRequestError as error:
        reply = _ask(turn, memory.but(purchase="", amount=None), notes, Asking(error.text))
    return replace(reply, hides_digits=without_card_digits(turn.text) != turn.text)


def _do_the_job(turn: Turn, memory: Memory, notes: list[Text]) -> Reply:
    if len(memory.purchase) > bounds.NEED_CHARS:
        raise InvalidRequestError(_("That is a lot to read. Say just the shop and the amount."))
    if memory.job == "best_on_offer":
        return _best_on_offer(turn, memory, notes)
    notes = [*notes, *questions.doubts(memory)]
    cards, beyond = memory.priced[: bounds.WALLET_CARDS], memory.priced[bounds.WALLET_CARDS :]
    if not cards:
        return _ask(turn, memory, notes, questions.for_cards(memory))
    if beyond:
        names = [card.name for card in beyond]
        notes.append(_("That is too many cards, so I have left out {cards}.", cards=names))
    job = _year if memory.job == "year" else _best_card
    return job(turn, memory, cards, notes)


def _best_card(turn: Turn, memory: Memory, cards: list[Card], notes: list[Text]) -> Reply:
    if not memory.purchase:
        return _ask(turn, memory, notes, questions.about_a_name(memory) or questions.WHAT_FOR)
    found = _priced(turn, memory, cards)
    asking = questions.about_a_name(memory) or questions.about_a_purchase(found, turn.language)
    doubted = {card for each in memory.unsure for card in each.ids}.difference(memory.in_question)
    paragraphs = [notes, *wording.purchase(found, doubted, turn.language)]
    return _tell(turn, memory, found, paragraphs, asking)


def _best_on_offer(turn: Turn, memory: Memory, notes: list[Text]) -> Reply:
    if not memory.purchase:
        return _ask(turn, memory, notes, questions.WHAT_FOR)
    offered = shortlist(memory.purchase, memory.on_offer_from, turn.services.wallet.today())
    found = _priced(turn, memory.but(purchase=offered.purchase), offered.cards)
    found = found.model_copy(update={"ranked": found.ranked[:_OFFERS_SHOWN]})
    if memory.on_offer_from:
        notes.append(_("I have looked only at the cards of {bank}.", bank=memory.on_offer_from))
    paragraphs = [notes, *wording.offers(found, offered, turn.language)]
    return _tell(turn, memory, found, paragraphs, questions.sandbox_cards(turn.language))


def _year(turn: Turn, memory: Memory, cards: list[Card], notes: list[Text]) -> Reply:
    if memory.asked == SPEND:
        return _ask(turn, memory, notes, questions.WHAT_SPEND)
    spend = _monthly_spend(memory, cards[0].market)
    found = turn.services.wallet.year(_request(turn, memory, cards) | {"monthly_spend": spend})
    paragraphs = [
        notes,
        [wording.spend_assumed(found, shared_out=bool(memory.spend_total))],
        *wording.year(found, together=not any(each.counted for each in memory.unsure)),
    ]
    return _tell(turn, memory, found, paragraphs, questions.about_a_name(memory))


def _monthly_spend(memory: Memory, market: str) -> Mapping[str, Decimal] | None:
    total = memory.spend_total
    if not (total and (budget := budget_for(market, None, own=total))):
        return memory.spend or None
    largest = max(budget.monthly, key=budget.monthly.__getitem__)
    return {**budget.monthly, largest: budget.monthly[largest] + total - budget.total}


def _priced(turn: Turn, memory: Memory, cards: list[Card]) -> PurchaseAnswer:
    fields = {"purchase": memory.purchase, "amount": memory.amount}
    return turn.services.wallet.best(_request(turn, memory, cards) | fields)


def _request(turn: Turn, memory: Memory, cards: list[Card]) -> Json:
    held = [{"id": card.id, "lifetime_free": card.id in memory.lifetime_free} for card in cards]
    return {"cards": held, "replies": memory.replies, "language": turn.language}


def _tell(
    turn: Turn,
    memory: Memory,
    found: WalletAnswer,
    paragraphs: Iterable[wording.Paragraph],
    asking: Asking | None,
) -> Reply:
    shown = found.model_copy(update={"disclaimers": wording.disclaimers(turn.language)})
    data = {
        "type": f"wallet_{memory.job}",
        "answer": shown.model_dump(mode="json", exclude={"trace", "suggestions"}),
        "options": asking.buttons if asking else [],
    }
    text = wording.joined([*paragraphs, [asking.text] if asking else []], turn.language)
    reply = _reply(memory.but(asked=asking and asking.id), text, "The wallet answers.", data)
    return replace(reply, steps=found.trace)


def _ask(turn: Turn, memory: Memory, notes: list[Text], asking: Asking) -> Reply:
    text = wording.joined([[*notes, asking.text]], turn.language)
    data = {"type": "choice", "options": asking.buttons} if asking.options else None
    return _reply(memory.but(asked=asking.id), text, "The wallet needs to be told more.", data)


def _reply(memory: Memory, text: str, decision: str, data: Json | None) -> Reply:
    """A question about one card hands it to the finder, for "does it have a lounge?"."""
    shared = {}
    if len(memory.in_question) == 1 and memory.in_question != [memory.finder_card]:
        memory = memory.but(finder_card=memory.in_question[0])
        shared = {FINDER: {"card_id": memory.finder_card}}
    return Reply(
        [text],
        decision,
        Label.CARD_BENEFITS,
        data,
        action=memory.job,
        asks=memory.asked in (TOTAL, SPEND),
        memory=memory.model_dump(mode="json", exclude_defaults=True),
        shared=shared,
    )


WALLET = Specialist("wallet", frozenset(), answer, claims, claims_first=True)
