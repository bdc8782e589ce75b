"""Adds a kept cap, spend condition or way to claim to the kept facts that it belongs to."""

from collections.abc import Sequence

from agents.catalogue.cards.facts import Cap, EarnRule, Lounge, Perk
from agents.catalogue.own_cards.draft import Draft, Limit
from agents.catalogue.own_cards.editing import EditedDraft
from agents.catalogue.own_cards.quotes import joined_quotes
from agents.catalogue.phrases import Wordings
from services.language import Language

_Benefit = EarnRule | Lounge | Perk


def with_limits(kept: Sequence[Draft]) -> list[Draft]:
    """The drafts with their facts completed, and a rule for each cap on a category.

    A limit stays a draft of its own only if nothing that it belongs to was kept.
    """
    added = [rule for stating in kept if (rule := _capped_category(stating, kept))]
    alone = [stating for stating in kept if not any(limits(stating, each) for each in kept)]
    return [*(completed(draft, kept) for draft in alone), *added]


def limits(stating: Draft, draft: Draft) -> bool:
    """Whether the first is a limit on the second's fact."""
    limit, fact = stating.limit, draft.fact
    if not (limit and isinstance(fact, _Benefit)):
        return False
    return fact.id in limit.ids or (bool(limit.categories) and _is_base_rate(draft))


def completed(draft: Draft, kept: Sequence[Draft]) -> Draft:
    """With each kept limit on its own fact, and that limit's quote."""
    for stating in kept:
        if stating.limit and not stating.limit.categories and limits(stating, draft):
            draft = _limited(draft, stating, stating.limit)
    return draft


def _is_base_rate(draft: Draft) -> bool:
    return isinstance(draft.fact, EarnRule) and draft.fact.is_base


def _capped_category(stating: Draft, kept: Sequence[Draft]) -> Draft | None:
    base = next(filter(_is_base_rate, kept), None)
    if not (base and base.fact and stating.limit and stating.limit.categories):
        return None
    rule = base.fact.model_copy(update={"categories": stating.limit.categories, "cap": None})
    return _limited(base.model_copy(update={"fact": rule}), stating, stating.limit)


def _limited(draft: Draft, stating: Draft, limit: Limit) -> Draft:
    fact = draft.fact
    assert isinstance(fact, _Benefit)
    added: dict[str, object] = {"needs_spend": limit.needs_spend, "how_to_use": limit.how_to_use}
    if isinstance(fact, EarnRule):
        added["cap"] = limit.cap
    elif isinstance(fact, Perk) and isinstance(limit.cap, Cap):
        added |= {"cap": limit.cap.amount, "period": limit.cap.period}
    changes = {name: value for name, value in added.items() if value}
    if not changes or any(getattr(fact, name) not in (None, changes[name]) for name in changes):
        # What has no figure, or a second cap, can only be told.
        told = Wordings({Language.ENGLISH: stating.summary.rstrip(".")})
        changes = {"conditions": (*fact.conditions, told)}
    quote = joined_quotes([(each.quote, each.page) for each in (draft, stating)])
    kind = EditedDraft if isinstance(stating, EditedDraft) else type(draft)
    return kind(**dict(draft) | {"fact": fact.model_copy(update=changes), "quote": quote})
