"""Adds a kept cap, spend condition or way to claim to the kept facts that it belongs to."""

from collections.abc import Iterator, Sequence

from agents.catalogue.cards.facts import Benefit, Cap, EarnRule, Perk
from agents.catalogue.own_cards.draft import Draft, Limit
from agents.catalogue.own_cards.editing import EditedDraft
from agents.catalogue.phrases import Wordings
from services.language import Language


def with_limits(kept: Sequence[Draft]) -> list[Draft]:
    """The drafts with their facts completed, and a rule for each cap on a category."""
    limits = [(draft, draft.limit) for draft in kept if draft.limit]
    completed = []
    for draft in kept:
        if isinstance(fact := draft.fact, Benefit):
            for stating, limit in limits:
                fact = _limited(fact, stating, limit) if fact.id in limit.ids else fact
        completed.append(draft.model_copy(update={"fact": fact}))
    return [*completed, *_capped_categories(kept, limits)]


def _limited(fact: Benefit, stating: Draft, limit: Limit) -> Benefit:
    added: dict[str, object] = {"needs_spend": limit.needs_spend, "how_to_use": limit.how_to_use}
    if isinstance(fact, EarnRule):
        added["cap"] = limit.cap
    elif isinstance(fact, Perk) and isinstance(limit.cap, Cap):
        added |= {"cap": limit.cap.amount, "period": limit.cap.period}
    missing = {name: value for name, value in added.items() if value and not getattr(fact, name)}
    if missing and not isinstance(stating, EditedDraft):
        return fact.model_copy(update=missing)
    # The person's own words, or a second cap, can only be told.
    told = Wordings({Language.ENGLISH: stating.summary.rstrip(".")})
    return fact.model_copy(update={"conditions": (*fact.conditions, told)})


def _capped_categories(
    kept: Sequence[Draft], limits: Sequence[tuple[Draft, Limit]]
) -> Iterator[Draft]:
    rules = [draft.fact for draft in kept if isinstance(draft.fact, EarnRule)]
    if base := next((rule for rule in rules if rule.is_base), None):
        for number, (stating, limit) in enumerate(limits):
            if limit.categories:
                own = {"id": f"{base.id}-{number}", "categories": limit.categories, "cap": None}
                rule = _limited(base.model_copy(update=own), stating, limit)
                yield stating.model_copy(update={"fact": rule})
