"""Turns a card's facts into records, which the finder ranks like those of any catalogue."""

from collections.abc import Iterator
from typing import Any

from agents.catalogue.cards.card import Card, WrittenRecord
from agents.catalogue.cards.facts import (
    Benefit,
    EarnRule,
    Fact,
    Lounge,
    Perk,
    PerkKind,
    Quoted,
    Source,
)
from agents.catalogue.cards.record import CardRecord
from agents.catalogue.cards.wording.conditions import conditions_of, steps_to_use
from agents.catalogue.cards.wording.grammar import Told, heading, render, sentences
from agents.catalogue.cards.wording.lounges import tell_lounge
from agents.catalogue.cards.wording.perks import tell_perk
from agents.catalogue.cards.wording.rates import tell_rule
from agents.catalogue.cards.wording.terms import (
    tell_exclusions,
    tell_fees,
    tell_forex,
    tell_notes,
    tell_point_values,
)
from agents.catalogue.record import Record, Wording
from agents.catalogue.spending import categories, merchants
from agents.catalogue.vocabulary import Tier
from services.language import Language, show
from services.runtime.lazy import OnDemand
from services.text.topics import topics_in

_GIFTS = {PerkKind.MILESTONE, PerkKind.WELCOME, PerkKind.RENEWAL}
_TOPICS = {
    PerkKind.FUEL_WAIVER: "fuel",
    PerkKind.SECOND_TICKET: "movies",
    PerkKind.FREE_TICKET: "movies",
}
_EVERY_TIER = tuple(Tier)
_TRANSLATED = tuple(language for language in Language if language is not Language.ENGLISH)


def records_of(card: Card) -> list[CardRecord]:
    return [
        *(_from_rule(card, rule) for rule in card.earn if not rule.told_by),
        *(_from_lounge(card, lounge) for lounge in card.lounges if not lounge.told_by),
        *(_from_perk(card, perk) for perk in card.perks if not perk.told_by),
        *(_as_written(card, record) for record in card.records),
        *_from_terms(card),
    ]


def bare_record(source: Source) -> Record:
    """A record with a source and nothing else."""
    return Record.model_construct(**_provenance(source))


def source_record(card: Card, fact: Fact | None) -> CardRecord:
    """A record with no words, which is enough to tell a fact's source and its weaknesses."""
    return CardRecord.model_construct(card=card, fact=fact, **_cited(card, fact or Fact()))


def _from_rule(card: Card, rule: EarnRule) -> CardRecord:
    topic = "rewards" if rule.percent is None else "cashback"
    return _from_benefit(card, rule, tell_rule(card, rule), category=topic)


def _from_lounge(card: Card, lounge: Lounge) -> CardRecord:
    return _from_benefit(card, lounge, tell_lounge(card, lounge), category="lounge")


def _from_perk(card: Card, perk: Perk) -> CardRecord:
    fields: dict[str, Any] = {"category": perk.topic or _topic_of(perk)}
    if perk.kind is PerkKind.LIMIT:
        fields["kind"] = "good_to_know"
    elif perk.kind is PerkKind.COVER:
        fields |= {"value": perk.amount, "value_kind": "cover"}
    elif perk.amount and not perk.percent:
        fields |= {"value": perk.amount, "value_kind": "saving"}
    return _from_benefit(card, perk, tell_perk(card, perk), **fields)


def _topic_of(perk: Perk) -> str | None:
    if perk.kind is PerkKind.LIMIT:
        named = topics_in(show(perk.what, Language.ENGLISH))
        return "cash_withdrawal" if "cash_withdrawal" in named else None
    if perk.kind in _TOPICS:
        return _TOPICS[perk.kind]
    spent_on = [*perk.categories, *(merchants()[each].category for each in perk.merchants)]
    topics = (categories()[c].topic for each in spent_on for c in categories()[each].lineage())
    return next(filter(None, topics), "rewards" if perk.kind in _GIFTS else None)


def _from_benefit(card: Card, benefit: Benefit, told: Told, **fields: Any) -> CardRecord:
    return _record(
        card,
        benefit,
        told,
        id=benefit.id,
        valid_from=benefit.valid_from,
        valid_until=benefit.valid_until,
        min_spend=benefit.needs_spend.amount if benefit.needs_spend else None,
        **fields,
    )


def _from_terms(card: Card) -> Iterator[CardRecord]:
    def good_to_know(name: str, fact: Fact | None, told: Told, topic: str | None) -> CardRecord:
        record_id = f"{card.id}-{name}"
        return _record(card, fact, told, id=record_id, kind="good_to_know", category=topic)

    if forex := card.forex:
        kind = "benefit" if forex.markup_percent == 0 else "good_to_know"
        yield _record(card, forex, tell_forex(forex), id=forex.id, kind=kind, category="forex")
    if fees := card.fees:
        yield good_to_know("fees", fees, tell_fees(card, fees), "fees")
    if exclusions := card.exclusions:
        yield good_to_know("exclusions", exclusions, tell_exclusions(card, exclusions), "rewards")
    if card.point_values:
        yield good_to_know("point-value", card.point_values[0], tell_point_values(card), "rewards")
    if card.notes or card.status == "closed":
        yield good_to_know("notes", None, tell_notes(card), None)


def _record(card: Card, fact: Fact | None, told: Told, **fields: Any) -> CardRecord:
    conditions = conditions_of(card, fact) if fact else []
    steps = steps_to_use(fact) if fact else []

    def worded(language: Language) -> Wording:
        title = heading(told.title, language)
        # `CardRecord.detail` takes the title off again only when there is a fact.
        description = [title, *told.details] if fact else told.details
        return Wording(
            title=title,
            description=sentences(description, language),
            conditions=tuple(render(condition, language) for condition in conditions),
            how_to_use=sentences(steps, language),
        )

    # The card was validated when it was read. Doing so again for each record takes seconds.
    return CardRecord.model_construct(
        **dict(worded(Language.ENGLISH)),
        **_identity(card),
        **fields,
        translations=OnDemand(_TRANSLATED, worded),
        fact=fact,
        tiers=_EVERY_TIER,
        currency=card.currency,
        **_cited(card, fact or Fact()),
    )


def _cited(card: Card, fact: Fact) -> dict[str, Any]:
    quoted = {name: getattr(fact, name) for name in Quoted.model_fields}
    return _provenance(card.source_of(fact)) | quoted


def _provenance(source: Source) -> dict[str, Any]:
    return {
        "source_url": source.url,
        "source_kind": source.kind,
        "source_date": source.date,
        "source_ref": source.title or _credit(source),
        "checked_on": source.recorded_on,
    }


def _credit(source: Source) -> str | None:
    via = source.via and f"via {source.via}"
    licence = source.licence and f"licence: {source.licence}"
    return "; ".join(filter(None, (via, licence))) or None


def _as_written(card: Card, record: WrittenRecord) -> CardRecord:
    fields = dict(record) | _identity(card)
    if card.document and not record.source_url:
        fields |= _provenance(card.document)
    if record.currency == Record.model_fields["currency"].default:
        fields["currency"] = card.currency
    return CardRecord.model_construct(**fields)


def _identity(card: Card) -> dict[str, Any]:
    return {
        "card": card,
        "issuer": card.issuer,
        "card_type": card.card_type,
        "card_name": (card.product,),
        "market": card.market,
    }
