"""The cards that go with an answer, as `structured_data`."""

from collections.abc import Iterable
from typing import Any

from agents.banking_guides.guides import Guide
from services.language import Language, _

Card = dict[str, Any]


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
