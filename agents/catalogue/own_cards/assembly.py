"""Puts the drafts that a person kept together into one card."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from string import ascii_lowercase
from typing import Any, TypeVar

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import (
    Benefit,
    EarnRule,
    Exclusions,
    Fees,
    Forex,
    Lounge,
    Perk,
    PointValue,
)
from agents.catalogue.own_cards.differences import (
    Chosen,
    Difference,
    adds_nothing,
    find_differences,
    settle,
)
from agents.catalogue.own_cards.draft import CardFact, Draft
from agents.catalogue.own_cards.editing import EditedDraft
from agents.catalogue.own_cards.identity import DOCUMENT
from agents.catalogue.own_cards.limits import with_limits
from agents.catalogue.own_cards.quotes import clipped, joined_quotes
from agents.catalogue.phrases import Wordings
from services.language import Language, _

Kind = TypeVar("Kind", bound=CardFact)
Single = TypeVar("Single", Fees, Exclusions)

_RULE = re.compile(r"(?i)\b(?:for redemption|expire|lapse|redemption \w+ capped|redeem up)")
"""How points may be used is a term, though it is drafted as a perk."""
_TITLE_CHARS = 120
_PARTLY_OURS = _("part of this is from Payan's own sources, and not from your document")


def differences_of(card: Card, kept: Sequence[Draft]) -> list[Difference]:
    """What the person must choose between before the drafts can be added to the card."""
    return find_differences(_facts_of(card), _facts_in(with_limits(kept)))


def already_has(card: Card, draft: Draft) -> bool:
    return draft.fact is not None and adds_nothing(draft.fact, _facts_of(card))


def assemble(card: Card, kept: Sequence[Draft], chosen: Chosen) -> Card:
    """Add the drafts to a card from `starting_card`.

    Raises:
        UnsettledError: If one of `differences_of` has no choice.
    """
    kept = with_limits(kept)
    taken = {each.id for each in (*card.benefits(), card.forex, *card.records) if each}
    facts = [_with_id(f, card, taken) for f in settle(_facts_of(card), _facts_in(kept), chosen)]
    told_by = {fact.told_by for fact in facts if isinstance(fact, Benefit)}
    # A bank-wide record would go on telling the fact that the person has just turned down.
    overruled = [b.told_by for b in card.benefits() if b.told_by and b.told_by not in told_by]
    changes = {
        "fees": _merged(_only(Fees, facts)),
        "exclusions": _merged(_only(Exclusions, facts)),
        "forex": next(iter(_only(Forex, facts)), None),
        "point_values": _only(PointValue, facts),
        "earn": _only(EarnRule, facts),
        "lounges": _only(Lounge, facts),
        "perks": _only(Perk, facts),
        "records": [
            *(_record(draft, card, taken) for draft in kept if draft.fact is None),
            *(record.model_dump(exclude_defaults=True) for record in card.records),
        ],
        "replaces": tuple(dict.fromkeys([*card.replaces, *overruled])),
    }
    return Card.model_validate({name: getattr(card, name) for name in Card.model_fields} | changes)


def _facts_of(card: Card) -> list[CardFact]:
    return [fact for fact in card.facts() if isinstance(fact, CardFact)]


def _facts_in(drafts: Sequence[Draft]) -> list[CardFact]:
    return [
        draft.fact.model_copy(update={"source": DOCUMENT, **_quoted(draft)})
        for draft in drafts
        if draft.fact
    ]


def _quoted(draft: Draft) -> dict[str, Any]:
    edited = isinstance(draft, EditedDraft)
    return {"quote": clipped(draft.quote), "page": draft.page, "edited": edited}


def _only(kind: type[Kind], facts: Sequence[CardFact]) -> list[Kind]:
    return [fact for fact in facts if isinstance(fact, kind)]


def _with_id(fact: CardFact, card: Card, taken: set[str]) -> CardFact:
    if fact.source != DOCUMENT or not isinstance(fact, Benefit | Forex):
        return fact
    return fact.model_copy(update={"id": _new_id(card, f"{fact.id} {fact.quote}", taken)})


def _new_id(card: Card, content: str, taken: set[str]) -> str:
    """Made from the content, since a wallet's ticks hold it when the card is made again."""
    new = next(each for each in _ids(card, content) if each not in taken)
    taken.add(new)
    return new


def _ids(card: Card, content: str) -> Iterator[str]:
    for attempt in count():
        digest = sha256(f"{attempt} {content}".encode()).digest()
        # In letters, since digits could join those of the card's name to look like a card number.
        yield f"{card.id}-{''.join(ascii_lowercase[byte % 26] for byte in digest[:6])}"


def _merged(parts: Sequence[Single]) -> Single | None:
    """A card has one of each. The parts speak of different matters, the document's first."""
    if len(parts) < 2:
        return next(iter(parts), None)
    first = parts[0]
    fields: dict[str, Any] = {}
    for name, field in type(first).model_fields.items():
        values = [value for part in parts if (value := getattr(part, name)) != field.default]
        if values and isinstance(values[0], tuple):
            fields[name] = tuple(dict.fromkeys(item for value in values for item in value))
        elif values:
            fields[name] = values[0]
    if any(part.source != DOCUMENT for part in parts):
        caution = Wordings({language: _PARTLY_OURS.render(language) for language in Language})
        fields["conditions"] = (*fields.get("conditions", ()), caution)
    quote = joined_quotes([(part.quote, part.page) for part in parts if part.quote])
    return type(first).model_validate(fields | {"quote": clipped(quote)})


def _record(draft: Draft, card: Card, taken: set[str]) -> dict[str, Any]:
    summary = clipped(" ".join(draft.summary.split()))
    is_a_term = draft.limit or draft.kind in ("fee", "exclusion") or _RULE.search(summary)
    return {
        "id": _new_id(card, draft.quote, taken),
        "kind": "good_to_know" if is_a_term else "benefit",
        "category": draft.topic,
        "title": clipped(summary.rstrip(".") or summary, _TITLE_CHARS),
        "description": summary,
        **_quoted(draft),
    }
