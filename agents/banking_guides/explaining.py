"""Answers from the guides that a question names, leading with the facts that it asks for."""

from collections.abc import Sequence
from dataclasses import replace

from agents.banking_guides.answer import KnowledgeAnswer, Specialist
from agents.banking_guides.cards import guide_card, selection_card
from agents.banking_guides.guides import Fact, Guide
from agents.banking_guides.query import Query
from agents.rewording import reword
from services.language import Language, _
from services.llm import Awaited, LanguageModel


def explain(
    specialist: Specialist, guides: Sequence[Guide], query: Query, language: Language
) -> KnowledgeAnswer:
    found = [(guide, query.facts_in(guide)) for guide in guides]
    text = "\n\n".join(_paragraph(guide, facts, language) for guide, facts in found)
    answered = any(facts is not None for _guide, facts in found)
    if len(guides) == 1:
        card = guide_card(guides[0], language)
    elif specialist == "support":
        cards = [guide_card(guide, language) for guide in guides]
        card = {
            "type": "support",
            "title": ", ".join(part["title"] for part in cards),
            "steps": [f"{part['title']}: {step}" for part in cards for step in part["steps"]],
            "citations": [citation for part in cards for citation in part["citations"]],
        }
    else:
        card = selection_card(specialist, guides, language)
    outcome = "Answered from" if answered else "The detail asked for is not in"
    names = ", ".join(guide.id for guide in guides)
    return KnowledgeAnswer(text, card, specialist, answered, f"{outcome} the guide: {names}.")


def reworded(
    found: KnowledgeAnswer, model: LanguageModel | None, language: Language, awaited: Awaited
) -> KnowledgeAnswer:
    """Safety advice stays as written, and a rewording can be checked only in English."""
    on_product = (found.structured_data or {}).get("type") in ("loan", "investment")
    if not (model and found.answered and on_product and language is Language.ENGLISH):
        return found
    result = reword(model, found.text, awaited)
    caveats = ("fictional", "not the current", "not a current")
    if any(words in found.text and words not in result.text for words in caveats):
        return replace(found, decision=f"{found.decision} The rewording dropped a caveat.")
    text = f"{result.text}\n\n{result.note}" if result.accepted else found.text
    return replace(found, text=text, decision=f"{found.decision} {result.decision}")


def _paragraph(guide: Guide, facts: list[Fact] | None, language: Language) -> str:
    name = guide.name[language]
    if facts is None:
        return _(
            "My guide on {subject} does not give that detail, so please ask your bank.",
            subject=name,
        ).render(language)
    parts = [fact.text for fact in facts] or [guide.summary, guide.facts[0].text]
    body = " ".join(part[language] for part in parts)
    return body if body.startswith(name) else f"{name}: {body}"
