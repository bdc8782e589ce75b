"""What a conversation has told the wallet. The chat cannot see the one that a browser keeps."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from agents.assistant.turn import Turn
from agents.assistant.wallet.named_cards import Named
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.files import all_cards
from agents.wallet.contents import Reply
from services import bounds

Job = Literal["best_card", "year", "best_on_offer"]
FINDER = "card_benefits"
CARDS = "cards"
"""The id of a question that a card's name answers."""
TOTAL = "total"
"""That of a question about a purchase's amount."""
SPEND = "spend"
"""That of a question about the monthly spend."""
_MOST_COUNTED = 3


class Unsure(BaseModel):
    """A name that does not settle its card."""

    typed: str
    ids: list[str]
    counted: bool
    """Whether the cards are few enough for each to be priced until the person picks one."""
    unknown: bool = False
    """If so, `ids` are only like it, and it is asked about once."""


class Memory(BaseModel):
    model_config = ConfigDict(frozen=True)

    job: Job | None = None
    held: list[str] = []
    """Every card that has been named."""
    in_question: list[str] = []
    unsure: list[Unsure] = []
    lifetime_free: list[str] = []
    on_offer_from: str | None = None
    """The bank whose cards on offer are asked about. None for any."""
    purchase: str = ""
    amount: str | None = None
    """That of an earlier message, when `purchase` has none."""
    spend: dict[str, Decimal] = {}
    spend_total: Decimal | None = None
    replies: dict[str, Reply] = {}
    asked: str | None = None
    """The id of the wallet's question that is open."""
    finder_card: str | None = None
    """The finder's card when the wallet last spoke. Any other has been named since."""

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    @property
    def priced(self) -> list[Card]:
        counted = (card for each in self.unsure if each.counted for card in each.ids)
        return known_cards([*self.in_question, *counted])

    def with_cards(self, named: Sequence[Named], *, afresh: bool) -> Self:
        """`afresh` puts the named cards in the place of those in question, not beside them."""
        wanted = [each for each in named if not (each.denied or each.cap_used)]
        denied = {card.id for each in named if each.denied for card in each.fits}
        kept = self.but(in_question=[], unsure=[]) if afresh and wanted else self
        sure = [card for each in wanted if (card := self._settled(each))]
        doubts = [_unsure(each) for each in wanted if not self._settled(each)]
        # In "Regalia and another HDFC card", the first does not answer for the second.
        earlier = [
            each
            for each in kept.unsure
            if not each.unknown and denied.union(sure).isdisjoint(each.ids)
        ]
        unsure = {each.typed: each for each in (*doubts, *earlier)}.values()
        gone = denied.difference(sure)
        return kept.but(
            held=_latest([*self.held, *sure], gone),
            in_question=_latest([*kept.in_question, *sure], gone),
            unsure=sorted(unsure, key=lambda each: not each.unknown)[: bounds.WALLET_CARDS],
        )

    def without_used_caps(self, named: Sequence[Named]) -> Self:
        """Such a card is still held, and is in the next question."""
        used = {card.id for each in named if each.cap_used for card in each.fits}
        return self.but(
            in_question=[each for each in self.in_question if each not in used],
            unsure=[each for each in self.unsure if used.isdisjoint(each.ids)],
        )

    def _settled(self, named: Named) -> str | None:
        """Once it is known to be HDFC's, "Millennia" is not asked about again."""
        ids = [card.id for card in named.fits if named.sure or card.id in self.held]
        return ids[0] if len(ids) == 1 else None


def recall(turn: Turn) -> Memory:
    """With the card that the finder has been asked about since."""
    memory = Memory.model_validate(turn.memory)
    card = turn.memories.get(FINDER, {}).get("card_id")
    if card is None or card == memory.finder_card:
        return memory
    held = _latest([*memory.held, card], set())
    return memory.but(held=held, in_question=[card], unsure=[], finder_card=card)


def known_cards(ids: Iterable[str]) -> list[Card]:
    """A card may have left the catalogue since it was named."""
    return [all_cards()[each] for each in dict.fromkeys(ids) if each in all_cards()]


def _unsure(named: Named) -> Unsure:
    if not named.fits:
        near = [card.id for card in named.near[:_MOST_COUNTED]]
        return Unsure(typed=named.typed, ids=near, counted=False, unknown=True)
    counted = len(named.fits) <= _MOST_COUNTED and not named.bank_only
    return Unsure(typed=named.typed, ids=[card.id for card in named.fits], counted=counted)


def _latest(ids: Iterable[str], gone: set[str]) -> list[str]:
    return [each for each in dict.fromkeys(ids) if each not in gone][-2 * bounds.WALLET_CARDS :]
