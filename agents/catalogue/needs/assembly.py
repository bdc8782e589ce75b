"""Puts mentions together into wishes: "a phone" and "on Amazon" are one."""

from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import groupby

from agents.catalogue.needs.mentions import Mention, Said
from agents.catalogue.needs.purchases import purchases_in
from agents.catalogue.needs.vocabulary import EARNINGS, MISHAPS, Kind, need_words
from agents.catalogue.needs.wish import Wish
from agents.catalogue.spending import ABROAD, ONLINE, OTHER, categories, merchants
from services.text.topics import all_topics

_ABOUT_A_PURCHASE = EARNINGS | {"forex", "contactless", "interest"}
"""These join the purchase beside them: "cashback on petrol"."""
_PAID_FOR = {"insurance": "insurance", "medical": "health", "cash_withdrawal": "cash_advances"}
"""Topics that are spending when one asks what they earn: "points on insurance"."""
_ON_THE_WAY = frozenset({"travel", "flights"})
_NEEDED_AWAY = frozenset({"lounge", "airport_services", "insurance", "forex", "cash_withdrawal"})
"""Beside these a flight says only when: "a lounge before my flight"."""


def wishes_in(said: Said, positions: Set[int], market: str) -> list[Wish]:
    mentions = [each for each in said.mentions if each.at <= positions]
    wishes: list[Wish] = []
    for number, group in groupby(mentions, key=lambda each: said.part[each.first]):
        words = {at for at in positions if said.part[at] == number}
        wishes += _Part(said, list(group), words, market).wishes()
    insured = any(each.id == "insurance" for each in mentions)
    return _with_the_trip(said, list(dict.fromkeys(_as_cover(wishes) if insured else wishes)))


def _as_cover(wishes: list[Wish]) -> list[Wish]:
    """Beside a word for insurance, a rented car is what is to be covered, and no purchase."""
    if not any(wish.category == "car_rental" and not wish.topics for wish in wishes):
        return wishes
    return [
        Wish(topics=frozenset({"rental_car"}), abroad=wish.abroad)
        if wish.category == "car_rental"
        else wish
        for wish in wishes
        if wish.category != "insurance" and wish.topics != {"insurance"}
    ]


def _with_the_trip(said: Said, wishes: list[Wish]) -> list[Wish]:
    """In "going to Dubai, need a lounge" the trip says where the lounge is."""
    trips = [wish for wish in wishes if wish.trip]
    if len(trips) != 1:
        return wishes
    trip, others = trips[0], [wish for wish in wishes if not wish.trip]
    placed = {
        wish: replace(wish, abroad=trip.abroad)
        for wish in others
        if wish.abroad is None and _happens_on_a_trip(wish)
    }
    listed = any(each.id == "joining" for each in said.mentions) and len(others) == 1
    keep_trip = listed or not placed
    return [placed.get(wish, wish) for wish in wishes if keep_trip or wish is not trip]


def _happens_on_a_trip(wish: Wish) -> bool:
    if wish.category is None:
        return bool(wish.topics - EARNINGS - {"fees"})
    widest = list(categories()[wish.category].lineage())[-1]
    return widest in ("travel", "shopping", "dining", "transit")


def _takes_bills(sellers: list[Mention]) -> bool:
    """A "bill on Amazon" is a utility's, and a "Swiggy bill" is not."""
    return all(
        merchants()[each.id].portal or merchants()[each.id].category == ONLINE for each in sellers
    )


class _Part:
    """The words between two pauses or conjunctions."""

    def __init__(self, said: Said, mentions: list[Mention], words: Set[int], market: str) -> None:
        self._said, self._mentions, self._words, self._market = said, mentions, words, market

    def wishes(self) -> Iterator[Wish]:
        abroad, topics = self._abroad(), self._topics()
        if topics & MISHAPS:
            yield Wish(topics=topics & MISHAPS, abroad=abroad)
            yield from (
                Wish(topics=frozenset({each}), abroad=abroad)
                for each in sorted(topics - MISHAPS - EARNINGS)
            )
            return
        bought = self._ids(Kind.CATEGORY)
        if topics & EARNINGS:
            bought += [_PAID_FOR[each] for each in sorted(topics) if each in _PAID_FOR]
            topics = topics.difference(_PAID_FOR)
        if "lounge" in topics and "trains" in bought:
            yield Wish(category="trains", topics=frozenset({"lounge"}), abroad=abroad)
            topics, bought = topics - {"lounge"}, [each for each in bought if each != "trains"]
            if not topics and not bought:
                return
        if topics & _NEEDED_AWAY:
            bought = [each for each in bought if each not in _ON_THE_WAY]
        trip = self._is_trip(abroad) and set(bought) <= {"travel"}
        sellers = [each for each in self._mentions if each.kind is Kind.MERCHANT]
        if trip and not sellers:
            bought = []
        if not bought and not topics - EARNINGS and (vague := self._vague(sellers, trip)):
            if vague.kind is Kind.VAGUE_TOPIC:
                topics |= {"forex" if abroad and vague.id == "fees" else vague.id}
            else:
                bought = [vague.id]

        purchases = purchases_in(self._said, self._mentions, bought, self._online(), self._words)
        if not purchases and not topics - EARNINGS:
            purchases = list(self._implied(abroad, trip))
        joined = topics & _ABOUT_A_PURCHASE if purchases else frozenset()
        yield from (replace(each, topics=joined, abroad=abroad) for each in purchases)
        alone = topics - joined
        if alone - EARNINGS:
            alone -= EARNINGS if self._has("before_merchant") else frozenset()
        yield from (Wish(topics=frozenset({each}), abroad=abroad) for each in sorted(alone))

    def _ids(self, *kinds: Kind) -> list[str]:
        return list(dict.fromkeys(each.id for each in self._mentions if each.kind in kinds))

    def _has(self, cue: str) -> bool:
        return self._said.has(cue, self._words)

    def _topics(self) -> frozenset[str]:
        """The most specific ones: "baggage insurance" is about bags."""
        topics = set(self._ids(Kind.TOPIC))
        if "insurance" in topics and self._ids(Kind.CATEGORY) == ["health"]:
            topics.add("medical")
        return frozenset(topics - {all_topics()[each].broader for each in topics})

    def _abroad(self) -> bool | None:
        countries = set(self._ids(Kind.PLACE, Kind.DESTINATION))
        leaving = self._has("outside") and self._market in countries
        if self._has("abroad") or leaving or countries - {self._market}:
            return None if self._has("domestic") else True
        return False if countries or self._has("domestic") else None

    def _online(self) -> bool | None:
        online, offline = self._has("online"), self._has("offline")
        return None if online == offline else online

    def _is_trip(self, abroad: bool | None) -> bool:
        if self._has("trip"):
            return True
        travel = "travel" in self._ids(Kind.CATEGORY)
        if abroad is None:
            return travel and self._has("going")
        if travel or self._has("going"):
            return True
        places = [each for each in self._mentions if each.kind in (Kind.PLACE, Kind.DESTINATION)]
        away = abroad or len(places) > 1 or bool(self._ids(Kind.DESTINATION))
        return away and not self._has("paying") and self._online() is None

    def _vague(self, sellers: list[Mention], trip: bool) -> Mention | None:
        """The vague word that counts. Few do beside an unknown one: a "vet bill" is no utility."""
        unread = self._words & set(self._said.unread)
        if self._said.has("uncategorised", unread):
            return None
        order = [
            *((Kind.VAGUE_TOPIC, each) for each in need_words()["vague_topics"]),
            *((Kind.VAGUE_CATEGORY, each) for each in need_words()["vague_categories"]),
        ]
        vague = [
            each
            for each in self._mentions
            if (each.kind, each.id) in order
            and (not unread or each.id in ("shopping", "lounge"))
            and (not sellers or (each.id == "utilities" and _takes_bills(sellers)))
            and not (trip and each.id in (ABROAD, "shopping", "travel"))
        ]
        return min(vague, key=lambda each: order.index((each.kind, each.id)), default=None)

    def _implied(self, abroad: bool | None, trip: bool) -> Iterator[Wish]:
        """What is asked when the words say only where or how: "Dubai", "online"."""
        online = self._online()
        if trip:
            yield Wish(trip=True)
        elif abroad:
            yield Wish(category=ABROAD, online=online)
        elif online is not None and not self._said.has("uncategorised", self._words):
            yield Wish(category=ONLINE if online else OTHER, online=online)
