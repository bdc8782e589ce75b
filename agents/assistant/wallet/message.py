"""One message, read for what the wallet needs of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from agents.assistant.cues import has_cue
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.cards import without_card_digits
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from agents.assistant.wallet.memory import CARDS, Memory
from agents.assistant.wallet.named_cards import Named, named_cards
from agents.assistant.wallet.phrases import PERIODS, WORD, says, without, words_beside
from agents.catalogue.cards.files import all_cards
from agents.catalogue.needs.vocabulary import EARNINGS
from agents.catalogue.wishes import Reading, read_need
from agents.wallet.contents import HeldCard, Reply
from agents.wallet.held_cards import Holding
from agents.wallet.purchase.reading import Bought, read_purchase
from services.amounts import Amount, find_amounts
from services.runtime.lazy import once

_OF_MONEY_BACK = EARNINGS | {"fees", "forex"}
_MOST_WORDS = 10
_PER = regex.compile(r"(?i)\s*/\s*(?=(?:day|week|month|year)\b)")
_LINKING = ("linking", "opening", "which", "to_use", "also", "small_talk", "gain")
_NOT_THE_PURCHASE = ("which", "best", "to_use", "also", "small_talk", "my_card", "new")


@dataclass(frozen=True)
class Message:
    cards: Sequence[Named]
    rest: str

    @classmethod
    def read(cls, turn: Turn, memory: Memory) -> "Message":
        is_asked = memory.asked == CARDS and not memory.priced
        adds_one = says(turn.text, "have") and says(turn.text, "also")
        is_chatter = turn.stands_alone or turn.label is Label.THANKS or read_act(turn.text)
        expected = turn.spoke_last and (is_asked or adds_one) and not is_chatter
        text = _PER.sub(" per ", without_card_digits(turn.text))
        return cls(*named_cards(text, expected=expected))

    def says(self, *kinds: str) -> bool:
        return says(self.rest, *kinds)

    @once
    def purchase(self) -> str:
        """Without the words that only ask the question."""
        return without(self.rest, *_NOT_THE_PURCHASE)

    @once
    def reading(self) -> Reading:
        return read_need(self.purchase, "IN")

    @once
    def amounts(self) -> list[Amount]:
        return find_amounts(self.purchase)

    @property
    def names_a_purchase(self) -> bool:
        return any(
            wish.category or wish.through or wish.trip or "forex" in wish.topics
            for wish in self.reading.wanted
        )

    @property
    def chooses_for_a_purchase(self) -> bool:
        return self.says("which", "best") and (self.names_a_purchase or bool(self.amounts))

    @property
    def asks_of_a_perk(self) -> bool:
        """Such as a lounge or insurance, which the finder answers."""
        return any(w.topics - _OF_MONEY_BACK and not w.category for w in self.reading.wanted)

    @property
    def states_a_spend(self) -> bool:
        return bool(self.amounts) and self.says(*PERIODS)

    @property
    def is_a_question(self) -> bool:
        return "?" in self.rest or self.says("which") or has_cue(self.rest, "wondering")

    @property
    def prime(self) -> Reply | None:
        """For a message that says nothing else. In a purchase, the wallet reads it."""
        rest = without(self.rest, "not_before", "not_after").casefold().replace("amazon", "")
        if not self.says("prime") or set(words_beside(rest, "prime")) - {"member", "membership"}:
            return None
        return "no" if self.says("not_before", "not_after") else "yes"

    @property
    def channel(self) -> Reply | None:
        """For a message that says nothing else."""
        said: list[Reply] = [each for each in ("online", "shop") if self.says(each)]
        rest = without(without(self.rest, "online", "shop"), *_LINKING)
        return said[0] if len(said) == 1 and not WORD.search(rest) else None

    def words_beside(self, *kinds: str) -> list[str]:
        """Those that are no amount, and no part of asking."""
        beside = words_beside(without_amounts(self.purchase), *kinds)
        return [word for word in beside if not has_cue(word, "correction")]

    def unread(self, *kinds: str) -> set[str]:
        """Those of `words_beside` that name no purchase either."""
        return set(self.words_beside(*kinds)).intersection(self.reading.unread)

    def strays(self, *kinds: str) -> list[str]:
        """What makes it more than a fragment: the "find my" of "find my phone".

        These are the words that are no amount, name no purchase, and link nothing.
        """
        text = without_amounts(self.rest)
        left = WORD.findall(without(text, *_LINKING, *kinds, *["best"] * self.says("which")))
        if len(left) > _MOST_WORDS:
            return left
        wanted = read_need(text, "IN").wanted
        return [
            word
            for word in left
            if not read_need(word, "IN").wanted
            and read_need(text.replace(word, " "), "IN").wanted == wanted
        ]


def without_amounts(text: str) -> str:
    for amount in reversed(find_amounts(text)):
        text = f"{text[: amount.start]} {text[amount.end :]}"
    return text


def read_alone(purchase: str) -> Bought:
    """As the wallet will read it, before the cards are known. Any Indian card stands in."""
    card = next(each for each in all_cards().values() if each.market == "IN")
    return read_purchase(purchase, None, [Holding(card, HeldCard(id=card.id))])
