"""Asks the wallet which card to pay with, or what a card is worth in a year."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from agents.assistant.messages import Json
from agents.assistant.reading.cards import without_card_digits
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from agents.assistant.wallet import on_offer, wording
from agents.assistant.wallet.claims import claims
from agents.assistant.wallet.memory import FINDER, Memory
from agents.assistant.wallet.questions import Asking, doubts, for_cards, next_question
from agents.assistant.wallet.updates import hear
from agents.catalogue.budget import budget_for
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.wording.grammar import Words
from agents.wallet.answer import WalletAnswer
from agents.wallet.purchase.answer import PurchaseAnswer
from services import limits
from services.errors import InvalidRequestError
from services.language import _

_OFFERS_SHOWN = 3
_THE_PAGE = _("To keep your cards and see every sum, open “My wallet”.")


def answer(turn: Turn) -> Reply:
    heard = hear(turn)
    memory, notes = heard.memory.but(asked=None), heard.notes
    try:
        reply = _do_the_job(turn, memory, notes)
    except InvalidRequestError as error:
        memory = memory.but(purchase="", amount=None)
        reply = _ask(turn, memory, notes, Asking(error.text))
    return replace(reply, hides_digits=without_card_digits(turn.text) != turn.text)


def _do_the_job(turn: Turn, memory: Memory, notes: Sequence[Words]) -> Reply:
    if len(memory.purchase) > limits.NEED_CHARS:
        raise InvalidRequestError(_("That is a lot to read. Say just the shop and the amount."))
    if memory.job == "best_on_offer":
        return _best_on_offer(turn, memory, notes)
    if not memory.priced:
        return _ask(turn, memory, notes, for_cards(memory))
    cards, beyond = memory.priced[: limits.WALLET_CARDS], memory.priced[limits.WALLET_CARDS :]
    if beyond:
        names = [card.name for card in beyond]
        notes = [*notes, _("That is too many cards, so I have left out {cards}.", cards=names)]
    if memory.job == "year":
        return _year(turn, memory, cards, [*notes, *doubts(memory)])
    if not memory.purchase:
        question = _("What are you buying? Say it like “900 on Swiggy”.")
        return _ask(turn, memory, notes, Asking(question))
    return _best_card(turn, memory, cards, [*notes, *doubts(memory)])


def _best_card(turn: Turn, memory: Memory, cards: list[Card], notes: Sequence[Words]) -> Reply:
    found = _priced(turn, memory, cards, memory.purchase)
    asking = next_question(memory, found.questions, turn.language)
    paragraphs = [notes, *wording.purchase_paragraphs(found, turn.language), [_THE_PAGE]]
    return _tell(turn, memory, found, paragraphs, asking)


def _best_on_offer(turn: Turn, memory: Memory, notes: Sequence[Words]) -> Reply:
    if not (offered := on_offer.open_cards(memory.purchase)):
        return _ask(turn, memory, notes, Asking(_("I know no such card that is on offer.")))
    cards = on_offer.shortlist(offered, memory.purchase, turn.services.wallet.today())
    found = _priced(turn, memory, cards, on_offer.purchase_in(memory.purchase))
    found = found.model_copy(update={"ranked": found.ranked[:_OFFERS_SHOWN]})
    sandbox = Asking(
        _("The sandbox bank has cards too, which are fictional."),
        [_("Show the sandbox bank's credit cards").render(turn.language)],
    )
    paragraphs = [notes, *wording.offer_paragraphs(found, turn.language), [_THE_PAGE]]
    return _tell(turn, memory, found, paragraphs, sandbox)


def _year(turn: Turn, memory: Memory, cards: list[Card], notes: Sequence[Words]) -> Reply:
    spend: Json = memory.spend
    if memory.spend_total and (
        budget := budget_for(cards[0].market, None, own=Decimal(memory.spend_total))
    ):
        spend = dict(budget.monthly)
    found = turn.services.wallet.year(
        _request(turn, memory, cards) | {"monthly_spend": spend or None}
    )
    paragraphs = [
        notes,
        *wording.year_paragraphs(found, turn.language, together=not memory.unsure),
        [wording.spend_assumed(found, shared_out=bool(memory.spend_total)), _THE_PAGE],
    ]
    return _tell(turn, memory, found, paragraphs, next_question(memory, (), turn.language))


def _priced(turn: Turn, memory: Memory, cards: list[Card], purchase: str) -> PurchaseAnswer:
    fields = {"purchase": purchase, "amount": memory.amount}
    return turn.services.wallet.best(_request(turn, memory, cards) | fields)


def _request(turn: Turn, memory: Memory, cards: list[Card]) -> Json:
    ids = [card.id for card in cards]
    return {"cards": ids, "replies": memory.replies, "language": turn.language}


def _tell(
    turn: Turn,
    memory: Memory,
    found: WalletAnswer,
    paragraphs: Iterable[wording.Paragraph],
    asking: Asking | None,
) -> Reply:
    text = wording.joined([*paragraphs, [asking.text] if asking else []], turn.language)
    data = {
        "type": f"wallet_{memory.job}",
        "answer": found.model_dump(mode="json", exclude={"trace"}),
        "options": asking.buttons if asking else [],
    }
    reply = _reply(memory.but(asked=asking and asking.id), text, "The wallet answers.", data)
    return replace(reply, steps=found.trace)


def _ask(turn: Turn, memory: Memory, notes: Sequence[Words], asking: Asking) -> Reply:
    text = wording.joined([[*notes, asking.text]], turn.language)
    data = {"type": "choice", "options": asking.buttons} if asking.options else None
    return _reply(memory, text, "The wallet needs to be told more.", data)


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
        memory=memory.model_dump(mode="json", exclude_defaults=True),
        shared=shared,
    )


WALLET = Specialist("wallet", frozenset(), answer, claims, claims_first=True)
