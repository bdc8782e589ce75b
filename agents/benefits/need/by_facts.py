"""Meets a need from a known card's facts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from agents.benefits.need.by_meaning import CLOSE_ENOUGH_OFF_TOPIC, query_for
from agents.benefits.need.fit import ASIDE, DIRECT, LIKELY, RELATED, Fit, Fits, best_of
from agents.benefits.need.named import asks_for_bonus, named_in, speaks_of_travel
from agents.benefits.need.purchases import earns_nothing, markup_note, purchase_fits
from agents.catalogue.cards.card import Card
from agents.catalogue.cards.facts import Benefit, Fact, Lounge
from agents.catalogue.cards.record import CardRecord
from agents.catalogue.cards.wording import category_label
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.earning import Purchase, excluded_as, lineage
from agents.catalogue.record import Record
from agents.catalogue.spending import ABROAD, OTHER
from agents.catalogue.wishes import Reading, Wish
from agents.catalogue.worth.reach import categories_of
from services.language import Text, _
from services.text.topics import all_topics
from vectorstore.index import Hits, Mask

_EARNING = frozenset({"cashback", "rewards"})
_FOR_A_TRIP = frozenset(
    {"airport_services", "baggage", "trip_delay", "trip_cancellation", "medical", "rental_car"}
)
_TRAVEL_COVER = _FOR_A_TRIP | {"accident_cover"}
_ALSO_A_PAYMENT = {"cash_withdrawal": "cash_advances", "wellness": OTHER}
"""With no perk on such a topic, what the payment itself earns is the answer."""
_ON_THE_WAY, _WARNING = 0.4, 0.35
"""For a trip abroad: a lounge at home matters more than the markup, and both more than an aside."""


class CardNeed:
    def __init__(
        self, reading: Reading, card: Card, catalogue: Catalogue, among: Mask, as_of: date
    ) -> None:
        self._card, self._as_of, self._reading = card, as_of, reading
        self._records = [catalogue.records[at] for at in np.flatnonzero(among)]
        self.query = query_for(reading)

        wanted = reading.wanted
        named = named_in(reading, self._records, [w.purchase for w in wanted if w.category])
        if wanted or reading.unread or named:
            fits = best_of(map(self._fits_of, wanted))
            if named:
                fits = {id_: _at_most(ASIDE, fit) for id_, fit in fits.items()} | named
        else:
            fits = {r.id: Fit(None) for r in self._records if r.kind == "benefit"}
        refused = set().union(*map(self._plainly_about, reading.unwanted))
        partly = reading.wanted and reading.unread and not named
        admission = (_half_understood(reading.unread),) if partly else ()
        self.fits: Fits = {
            record_id: replace(fit, lead=(*admission, *fit.lead))
            for record_id, fit in fits.items()
            if record_id not in refused
        }
        self.understood = bool(reading.wanted or reading.unwanted or self.fits)
        self.is_by_meaning = bool(self.query and not self.understood)
        self._fitting, self._refused = catalogue.among(self.fits), catalogue.among(refused)

    def narrow(self, hits: Hits) -> Hits:
        keep = self._fitting[hits.positions]
        if self.is_by_meaning:
            keep |= (hits.similarities >= CLOSE_ENOUGH_OFF_TOPIC) & ~self._refused[hits.positions]
        return hits.where(keep)

    def _fits_of(self, wish: Wish) -> Fits:
        abroad = wish.is_paid_abroad
        fits = best_of(self._parts(wish, abroad))
        if not abroad:
            return fits
        warns = not wish.topics - _EARNING - {"forex"}
        return {
            id_: replace(fit, lead=fit.lead + self._cost_abroad(id_, fit, warns), abroad=True)
            for id_, fit in fits.items()
        }

    def _cost_abroad(self, record_id: str, fit: Fit, warns: bool) -> tuple[Text, ...]:
        """The markup, and that nothing is earned there, unless the answer says so already."""
        forex, said = self._card.forex, [*fit.lead, fit.title]
        costs = [markup_note(forex)] if forex and record_id != forex.id else []
        if excluded_as(self._card, Purchase(ABROAD)):
            costs.append(earns_nothing(category_label(ABROAD)))
        return tuple(cost for cost in costs if warns and cost not in said)

    def _parts(self, wish: Wish, abroad: bool) -> Iterator[Fits]:
        asked = wish.topics - _EARNING
        for topic in asked:
            yield self._on_topic(topic, wish)
        for category in filter(None, map(_ALSO_A_PAYMENT.get, asked)):
            paying = self._buying(Purchase(category))
            yield {id_: _at_most(ASIDE, fit) for id_, fit in paying.items()}
        if asked - {"forex"}:
            return
        if wish.category:
            yield self._buying(wish.purchase)
            if abroad and (forex := self._card.forex):
                yield {forex.id: Fit(DIRECT if wish.category == ABROAD else ASIDE)}
        elif wish.through:
            yield {b.id: Fit(DIRECT) for b in self._card.benefits() if _is_at(b, wish.through)}
        elif wish.topics & _EARNING and not wish.trip:
            yield self._earning()
        if (
            wish.trip
            or (wish.category == "travel" and not (wish.merchant or wish.through))
            or (abroad and not (wish.category or asked))
        ):
            yield from self._for_a_trip(wish)

    def _buying(self, purchase: Purchase) -> Fits:
        return purchase_fits(self._card, self._records, purchase, self._as_of)

    def _on_topic(self, topic: str, wish: Wish) -> Fits:
        narrower = {each.id for each in all_topics().values() if each.broader == topic}
        said_which = any(other.topics & narrower for other in self._reading.wanted)
        if narrower and (said_which or self._reading.unread):
            return {}  # Not every insurance is for a lost bag, or is "pet insurance".
        on_it = [record for record in self._records if topic in record.topics]
        if topic == "lounge":
            return _lounges(on_it, wish)
        if narrower and speaks_of_travel(self._reading.positive):
            on_it = [record for record in on_it if record.topics & _TRAVEL_COVER]
        lead = (
            (_("First tell the bank, so that it can block the card."),) if topic == "fraud" else ()
        )
        at_home = not wish.abroad and topic != "forex"
        return {r.id: Fit(_topic_score(r, at_home), lead) for r in on_it}

    def _earning(self) -> Fits:
        """The rules as a whole, unless the words ask for a bonus or for the points' value."""
        if asks_for_bonus(self._reading.positive):
            return {}
        earners = (r for r in self._records if r.kind == "benefit" and r.topics & _EARNING)
        return {record.id: Fit(None) for record in earners}

    def _for_a_trip(self, wish: Wish) -> Iterator[Fits]:
        yield _lounges([r for r in self._records if "lounge" in r.topics], wish, for_a_trip=True)
        yield {r.id: Fit(ASIDE) for r in self._records if r.topics & _FOR_A_TRIP}
        booking = self._buying(Purchase("travel"))
        yield {
            id_: _at_most(ASIDE if wish.abroad else RELATED, fit) for id_, fit in booking.items()
        }
        if wish.abroad:
            paying = self._buying(Purchase(ABROAD, abroad=True))
            base = self._card.base_rule
            yield {
                id_: _at_most(ASIDE if base and id_ == base.id else RELATED, fit)
                for id_, fit in paying.items()
            }
            if forex := self._card.forex:
                yield {forex.id: Fit(DIRECT if forex.markup_percent == 0 else _WARNING)}

    def _plainly_about(self, wish: Wish) -> set[str]:
        """To want no fuel offer is not to turn down the rate that fuel would happen to earn."""
        inferred = {rule.id for rule in self._card.earn if not _names(rule, wish)}
        return {
            record_id
            for record_id, fit in self._fits_of(wish).items()
            if fit.score is None or (fit.score >= RELATED and record_id not in inferred)
        }


def _lounges(records: Sequence[Record], wish: Wish, *, for_a_trip: bool = False) -> Fits:
    """A trip abroad starts at a lounge at home, but that is no lounge abroad."""
    if wish.category == "trains":
        scores = {"railway": DIRECT}
    elif wish.abroad:
        scores = {"international": DIRECT, "airport": LIKELY, "domestic": ASIDE}
    else:
        scores = {"domestic": DIRECT, "airport": DIRECT, "railway": ASIDE}
        scores |= {"international": RELATED} if wish.abroad is None else {}
    if for_a_trip and wish.abroad:
        scores["domestic"] = _ON_THE_WAY
    fits = {}
    for record in records:
        fact = _fact(record)
        scope = fact.scope if isinstance(fact, Lounge) else "airport"
        if (score := scores.get(scope)) and not (for_a_trip and record.kind != "benefit"):
            other_kind = score == ASIDE and not for_a_trip
            lead = (_("We know of no such lounge on this card, only this."),) if other_kind else ()
            fits[record.id] = Fit(score if record.kind == "benefit" else RELATED, lead)
    return fits


def _topic_score(record: Record, at_home: bool) -> float:
    if record.abroad_only and at_home:
        return RELATED
    return DIRECT if _is_own(record) else LIKELY


def _half_understood(unread: Sequence[str]) -> Text:
    return _(
        "We did not understand “{words}”, so this answers only the rest.", words=" ".join(unread)
    )


def _at_most(score: float, fit: Fit) -> Fit:
    return replace(fit, score=min(fit.score or score, score))


def _names(rule: Benefit, wish: Wish) -> bool:
    """Whether a rule is for nothing but what the wish names."""
    if wish.merchant:
        return rule.merchants == (wish.merchant,)
    about = categories_of(rule)
    return bool(about) and all((wish.category or "travel") in lineage(each) for each in about)


def _is_at(benefit: Benefit, merchant: str) -> bool:
    return merchant in (benefit.through, *benefit.merchants)


def _is_own(record: Record) -> bool:
    return isinstance(record, CardRecord)


def _fact(record: Record) -> Fact | None:
    return record.fact if isinstance(record, CardRecord) else None
