"""Words an answer from the guides that a question names, with its `structured_data`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from agents.banking_guides.follow_ups import Subject
from agents.banking_guides.guides import Fact, Guide, guides_of
from agents.banking_guides.query import Query
from agents.rewording import reword
from services.language import Language, Text, _
from services.llm import Awaited, LanguageModel

Specialist = Literal["loan", "investment", "support"]


Card = dict[str, Any]


@dataclass(frozen=True)
class KnowledgeAnswer:
    text: str
    """Already in the language that was asked for."""
    structured_data: dict[str, Any] | None
    specialist: Specialist
    answered: bool
    decision: str
    """For the trace. It never quotes the question."""
    subject: Subject = field(default_factory=Subject)
    """For a follow-up question to lean on."""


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
    decision = f"{outcome} the guide: {names}."
    return KnowledgeAnswer(text, card, specialist, answered, decision, _subject(guides, query))


def _subject(guides: Iterable[Guide], query: Query) -> Subject:
    return Subject(guides=tuple(guide.id for guide in guides), aspects=query.aspects)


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


def guide_card(guide: Guide, language: Language) -> Card:
    citations = [source.model_dump() for source in guide.sources]
    if not guide.is_product:
        steps = [fact.text[language] for fact in guide.facts]
        title = guide.name[language]
        return {"type": "support", "title": title, "steps": steps, "citations": citations}
    return {
        "type": guide.type,
        "id": guide.id,
        "name": guide.name[language],
        "summary": guide.summary[language],
        "facts": [{"label": f.label(language), "value": f.text[language]} for f in guide.facts],
        "citations": citations,
    }


def selection_card(kind: str, guides: Iterable[Guide], language: Language) -> Card:
    options = [
        {
            "label": guide.name[language],
            "message": _("Tell me about {product}", product=guide.name[language]).render(language),
            "summary": guide.summary[language],
        }
        for guide in guides
    ]
    return {"type": f"{kind}_selection", "options": options}


def advise(guide: Guide, query: Query, language: Language) -> KnowledgeAnswer:
    """What to do first is always said, however the trouble was described."""
    asked = (fact.text[language] for aspect in query.aspects for fact in guide.facts_on(aspect))
    text = " ".join([*dict.fromkeys(asked), guide.summary[language]])
    decision = f"Answered from the guide: {guide.id}."
    card = guide_card(guide, language)
    return KnowledgeAnswer(text, card, "support", True, decision, _subject([guide], query))


def advise_further(guide: Guide, query: Query, language: Language) -> KnowledgeAnswer:
    """A follow-up that no fact answers is told so, and then the advice again."""
    found = advise(guide, query, language)
    if not query.aspects or any(map(guide.facts_on, query.aspects)):
        return found
    silent = _("My guide does not give that detail, so please ask your bank.").render(language)
    return replace(found, text=f"{silent} {found.text}", answered=False)


def not_used(parts: Sequence[str]) -> list[Text]:
    """Owns up to the parts of a message that had no effect on the answer."""
    quoted = [f"“{part}”" for part in parts]
    return [_("I could not take this into account: {words}.", words=quoted)] if parts else []


def not_worked_out(query: Query) -> list[Text]:
    """Owns up that a guide's terms were not applied to the figures in the question."""
    if not any(guide.is_product or guide.id == "emi" for guide in query.guides):
        return []
    if query.wants_calculation:
        return [
            _(
                "I do not work out an EMI or a maturity value in the chat. The calculators on "
                "the Product advisor page do."
            )
        ]
    general = _("These are the general terms. I have not applied them to your figures.")
    return [general] if query.has_figures else []


def decline(language: Language) -> KnowledgeAnswer:
    text = _(
        "My guides do not cover that, so please ask your bank. I can explain loans, savings "
        "schemes and transfer limits, or help with a lost card, fraud, a PIN or a failed payment."
    )
    return KnowledgeAnswer(text.render(language), None, "support", False, "No guide covers it.")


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
        decision = "An open question gets a selection."
        return KnowledgeAnswer(text, card, self.kind, True, decision, _subject(guides, query))


LOANS = ProductSpecialist("loan", _("These are the loans that I can explain. Which one?"))
INVESTMENTS = ProductSpecialist(
    "investment", _("These are the savings schemes that I can explain. Which one?")
)
