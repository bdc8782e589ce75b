"""The support specialist: what to do when something goes wrong, and what a term means."""

from agents.banking_guides.answer import KnowledgeAnswer
from agents.banking_guides.cards import guide_card
from agents.banking_guides.guides import Guide
from agents.banking_guides.query import Query
from services.language import Language, _


def advise(guide: Guide, query: Query, language: Language) -> KnowledgeAnswer:
    """What to do first is always said, however the trouble was described."""
    asked = (fact.text[language] for aspect in query.aspects for fact in guide.facts_on(aspect))
    text = " ".join([*dict.fromkeys(asked), guide.summary[language]])
    decision = f"Answered from the guide: {guide.id}."
    return KnowledgeAnswer(text, guide_card(guide, language), "support", True, decision)


def decline(language: Language) -> KnowledgeAnswer:
    text = _(
        "My guides do not cover that, so please ask your bank. I can explain loans, savings "
        "schemes and transfer limits, or help with a lost card, fraud, a PIN or a failed payment."
    )
    return KnowledgeAnswer(text.render(language), None, "support", False, "No guide covers it.")
