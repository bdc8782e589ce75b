"""What a lounge, a perk and a fee each show: a title, the conditions and the source."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Fees, Lounge, Perk
from agents.catalogue.cards.wording.conditions import conditions_of, steps_to_use
from agents.catalogue.cards.wording.grammar import Told, Words, heading, sentences
from agents.catalogue.cards.wording.lounges import tell_lounge
from agents.catalogue.cards.wording.perks import tell_perk
from agents.catalogue.cards.wording.terms import tell_fees
from agents.wallet.sourcing import sourced
from agents.wallet.usage.answer import Item
from services.language import Language, _


@dataclass(frozen=True)
class CardWriter:
    card: Card
    today: date
    language: Language

    def item(self, fact: Lounge | Perk | Fees) -> Item:
        told = self._told(fact)
        until = None if isinstance(fact, Fees) else fact.valid_until
        terms = [
            *told.details,
            *conditions_of(self.card, fact),
            *steps_to_use(fact),
            _("the offer ends on {day}", day=until) if until else None,
        ]
        return Item(
            title=self.heading(told.title),
            conditions=self.sentences(terms),
            **dict(sourced(self.card, fact, self.today, self.language)),
        )

    def heading(self, words: Words) -> str:
        return heading(words, self.language)

    def sentences(self, parts: Iterable[Words | None]) -> list[str]:
        return [sentences([part], self.language) for part in parts if part]

    def _told(self, fact: Lounge | Perk | Fees) -> Told:
        if isinstance(fact, Fees):
            return tell_fees(self.card, fact)
        if isinstance(fact, Lounge):
            return tell_lounge(self.card, fact)
        return tell_perk(self.card, fact)
