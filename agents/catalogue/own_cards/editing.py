"""Applies a person's corrections to a draft."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import EarnRule, Exclusions, Fees
from agents.catalogue.cards.wording.grammar import sentences
from agents.catalogue.own_cards.draft import CardFact, Draft, Limit
from agents.catalogue.own_cards.fields import NO_CAP, Field, fields_of
from agents.catalogue.own_cards.preview import limit_text
from agents.catalogue.phrases import Wordings
from services import bounds
from services.amounts.reader import read_typed_amount
from services.errors import InvalidRequestError
from services.language import Language, _
from services.safety.card_numbers import hide_card_numbers

Typed = str | list[str] | None
"""What a field holds on the page."""

_UNLIMITED = _("unlimited")
_NOTHING_LEFT = _("Nothing is left of this fact. Drop it instead.")
_LARGEST = 10**10
_WANTED = {
    "percent": _("a percentage from 0 to 100, such as 1.5"),
    "money": _("an amount in the card's currency, such as 500"),
    "number": _("a number, such as 10"),
    "count": _("a whole number above 0"),
}


class EditedDraft(Draft):
    """Changed by the person, so that it may differ from its quote."""


class EditError(InvalidRequestError):
    text = _("Something is missing. Fill in what you get, such as a rate or an amount.")


def typed_values(draft: Draft) -> dict[str, Typed]:
    """What each field shows before any change."""
    return {field.name: _typed(field, _held(draft, field.name)) for field in fields_of(draft)}


def edit(draft: Draft, typed: Mapping[str, Typed], card: Card) -> Draft:
    """The draft itself if nothing changed. What no field shows is left as it was.

    Raises:
        EditError: Saying what to put right.
    """
    before = typed_values(draft)
    changes = {
        field.name: _read(field, typed[field.name], card.currency)
        for field in fields_of(draft)
        if field.name in typed and typed[field.name] != before[field.name]
    }
    if draft.fact:
        changes = {"fact": _changed(draft.fact, changes)}
    elif "summary" in changes:
        changes = _reworded(draft, changes["summary"][Language.ENGLISH])
    elif changes and draft.limit:
        changes = _changed_limit(draft.limit, changes, card)
    return draft if dict(draft) | changes == dict(draft) else EditedDraft(**dict(draft) | changes)


def _held(draft: Draft, name: str) -> Any:
    outer, _dot, inner = name.partition(".")
    value = draft.summary if name == "summary" else getattr(draft.fact or draft.limit, outer)
    if inner and value == NO_CAP:
        return NO_CAP if inner == "unit" else None
    return getattr(value, inner) if inner and value else value


def _typed(field: Field, value: Any) -> Typed:
    match value:
        case tuple() if field.holds == "lines":
            return "\n".join(line.render(Language.ENGLISH) for line in value)
        case tuple():
            return list(value)
        case Wordings():
            return value.render(Language.ENGLISH)
        case Decimal():
            return f"{value.normalize():f}"
        case None:
            return None if field.holds == "one" else ""
    return str(value)


def _read(field: Field, typed: Typed, currency: str) -> Any:
    if isinstance(typed, list):
        return typed
    text = (typed or "").strip()
    if len(text) > bounds.RECORD_TEXT_CHARS or text != hide_card_numbers(text):
        raise EditError(_("“{field}” is too long, or holds a card number.", field=field.label))
    if field.holds == "lines":
        return [{Language.ENGLISH: line.strip()} for line in text.splitlines() if line.strip()]
    if not text and field.required:
        raise EditError(_("Fill in “{field}”.", field=field.label))
    if not text or field.holds == "one":
        return text or None
    if field.holds == "text":
        return {Language.ENGLISH: text}
    if field.name == "visits" and text.casefold() in map(_UNLIMITED.render, Language):
        return "unlimited"
    return _figure(field, text, currency)


def _figure(field: Field, text: str, currency: str) -> Decimal:
    figure = read_typed_amount(text.removesuffix("%") if field.holds == "percent" else text)
    if figure and 0 <= figure.amount < _LARGEST:
        amount, unit = figure
        fits = {
            "percent": not unit and amount <= 100,
            "count": not unit and amount > 0 and amount == int(amount),
        }
        if fits.get(field.holds, unit in ("", currency)):
            return amount
    wanted = _WANTED[field.holds]
    raise EditError(_("“{field}” needs {wanted}.", field=field.label, wanted=wanted))


def _applied(changes: Mapping[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    if fields.get("cap") == NO_CAP:
        fields["cap"] = {"unit": NO_CAP}
    for name, value in changes.items():
        outer, _dot, inner = name.partition(".")
        fields[outer] = (fields[outer] or {}) | {inner: value} if inner else value
    return fields


def _reworded(draft: Draft, summary: str) -> dict[str, Any]:
    """A way to claim is the draft's own words, and changes with them."""
    limit = draft.limit
    if limit and limit.how_to_use:
        limit = limit.model_copy(update={"how_to_use": Wordings({Language.ENGLISH: summary})})
    return {"summary": summary, "limit": limit}


def _changed_limit(limit: Limit, changes: Mapping[str, Any], card: Card) -> dict[str, Any]:
    fields = _applied(changes, limit.model_dump())
    changed = Limit.model_validate(fields | {"cap": _cap(fields["cap"] or {}, changes)})
    if not (words := limit_text(card, changed)):
        raise EditError(_NOTHING_LEFT)
    summary = sentences([words], Language.ENGLISH)
    return {} if changed == limit else {"limit": changed, "summary": summary}


def _changed(fact: CardFact, changes: Mapping[str, Any]) -> CardFact:
    fields = _applied(changes, fact.model_dump())
    if (spend := fields.get("needs_spend")) and spend["amount"] is None:
        fields["needs_spend"] = None
    if isinstance(fact, EarnRule):
        _check_rate(fields)
        fields["cap"] = _cap(fields["cap"] or {}, changes)
    _check_payments(fields.get("min_payment"), fields.get("max_payment"))
    try:
        changed = type(fact).model_validate(fields)
    except ValidationError:
        raise EditError from None
    if changed in (Fees(), Exclusions()):
        raise EditError(_NOTHING_LEFT)
    return changed


def _check_rate(fields: Mapping[str, Any]) -> None:
    if (fields["percent"] is None) == (fields["points"] is None):
        raise EditError(_("Give either a cashback rate or a number of points."))
    if fields["per"] == 0 or (fields["points"] is None) != (fields["per"] is None):
        raise EditError(
            _("Points and the amount spent for them go together. Give both or neither.")
        )


def _check_payments(smallest: Decimal | None, largest: Decimal | None) -> None:
    if smallest and largest and smallest > largest:
        raise EditError(_("The smallest payment is above the largest."))


def _cap(cap: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any] | str | None:
    unit, amount = cap.get("unit"), cap.get("amount")
    if unit in (None, NO_CAP) and not changes.get("cap.amount"):
        return unit
    if unit in (None, NO_CAP) or not amount:
        raise EditError(_("For a cap, give both its size and what it is on."))
    return cap
