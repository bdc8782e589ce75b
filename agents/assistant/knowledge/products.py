"""The loan and investment specialists, which differ only in their guides and their words."""

from dataclasses import dataclass
from typing import Literal

from agents.banking_guides.answer import KnowledgeAnswer
from agents.banking_guides.cards import selection_card
from agents.banking_guides.explaining import explain
from agents.banking_guides.guides import guides_of
from agents.banking_guides.query import Query
from services.language import Language, Text, _


@dataclass(frozen=True)
class ProductSpecialist:
    kind: Literal["loan", "investment"]
    invitation: Text

    def answer(self, query: Query, language: Language) -> KnowledgeAnswer:
        if named := [guide for guide in query.guides if guide.is_product]:
            return explain(self.kind, named, query, language)
        guides = guides_of(self.kind)
        card = selection_card(self.kind, guides, language)
        text = self.invitation.render(language)
        if query.uncovered or (query.unknown and not query.wants_overview):
            refusal = _("My guides do not cover that.").render(language)
            text = f"{refusal} {text}"
            return KnowledgeAnswer(text, card, self.kind, False, "No guide covers the subject.")
        return KnowledgeAnswer(text, card, self.kind, True, "An open question gets a selection.")


LOANS = ProductSpecialist("loan", _("These are the loans that I can explain. Which one?"))
INVESTMENTS = ProductSpecialist(
    "investment", _("These are the savings schemes that I can explain. Which one?")
)
