"""A record that belongs to one card."""

from typing import Any

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Benefit, Fact, Forex, Lounge, Quoted
from agents.catalogue.record import Record
from agents.catalogue.spending import ABROAD
from services.amounts.figures import Figure
from services.language import Language, Text
from services.runtime.lazy import OnDemand, once


class CardRecord(Record, Quoted):
    card: Card
    fact: Fact | None = None
    """What it was worded from. None for one of the card's own `records`, or for its notes."""

    def detail(self, language: Language) -> str:
        """A description that is worded from a fact opens with the title. This is the rest."""
        wording = self.wording(language)
        if self.fact is None:
            return wording.description
        return wording.description.removeprefix(wording.title).lstrip(".। ")

    def retitled(self, title: Text) -> "CardRecord":
        """Under another title, which is a sentence. The rest of the description stays."""

        def worded(language: Language) -> dict[str, str]:
            sentence = title.render(language)
            description = f"{sentence} {self.detail(language)}".strip()
            return {"title": sentence.rstrip(".।"), "description": description}

        translations = OnDemand(
            tuple(self.translations),
            lambda language: self.translations[language].model_copy(update=worded(language)),
        )
        fields: dict[str, Any] = {name: getattr(self, name) for name in CardRecord.model_fields}
        fields |= {**worded(Language.ENGLISH), "translations": translations}
        return CardRecord.model_construct(**fields)

    @once
    def topics(self) -> frozenset[str]:
        """As stated, for a fact: "5% back on hospital bills" is no medical cover."""
        return super().topics if self.fact is None else self.with_broader(self.category)

    @once
    def abroad_only(self) -> bool:
        match self.fact:
            case Lounge(scope=scope):
                return scope == "international"
            case Benefit(categories=categories):
                return categories == (ABROAD,)
        return isinstance(self.fact, Forex) or (self.fact is None and super().abroad_only)

    @once
    def spend_rule(self) -> tuple[int, Figure] | None:
        """A fact says whether it needs a spend, though other conditions may speak of spending."""
        return None if self.fact and not self.min_spend else super().spend_rule

    @property
    def search_text(self) -> str:
        return super().search_text if self.fact is None else self.title
