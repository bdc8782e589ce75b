"""Finds where a document contradicts itself or our card, and applies what the person chose."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from agents.catalogue.cards.facts import Perk
from agents.catalogue.own_cards.draft import CardFact
from agents.catalogue.own_cards.overlap import (
    Matter,
    allows_others,
    matters_of,
    narrowed,
    says_all_of,
)
from services.errors import InvalidRequestError
from services.language import _


class UnsettledError(InvalidRequestError):
    text = _("Some facts disagree. Choose between them first.")


@dataclass(frozen=True)
class Side:
    facts: tuple[CardFact, ...]
    is_ours: bool


@dataclass(frozen=True)
class Difference:
    """It is equal to another only if both have the same facts, so a choice cannot go stale."""

    matters: tuple[Matter, ...]
    sides: tuple[Side, ...]

    @property
    def is_with_ours(self) -> bool:
        return any(side.is_ours for side in self.sides)

    @property
    def all_can_hold(self) -> bool:
        """A rate or an allowance that both sources give is the same one, and would count twice."""
        facts = [fact for side in self.sides for fact in side.facts]
        if self.is_with_ours and not all(isinstance(fact, Perk) for fact in facts):
            return False
        return all(map(allows_others, facts))

    def at_stake(self, side: Side) -> list[CardFact]:
        """The side's facts, without the parts on which there is no difference."""
        return [narrowed(fact, self.matters) for fact in side.facts]


Chosen = Mapping[Difference, Collection[Side]]


def find_differences(ours: Sequence[CardFact], read: Sequence[CardFact]) -> list[Difference]:
    """One for each set of facts that disagree, however many merchants or fees that is about."""
    matters_by_sides = defaultdict(list)
    for matter, sides in _sides_by_matter(ours, read).items():
        if len(sides) > 1:
            matters_by_sides[sides].append(matter)
    return [Difference(tuple(matters), sides) for sides, matters in matters_by_sides.items()]


def settle(ours: Sequence[CardFact], read: Sequence[CardFact], chosen: Chosen) -> list[CardFact]:
    """What is left of each fact, the document's first. Ours stay where the document is silent.

    Raises:
        UnsettledError: If a difference has no choice.
    """
    standing: dict[Matter, Collection[Side]] = dict(_sides_by_matter(ours, read))
    for difference in find_differences(ours, read):
        if not chosen.get(difference):
            raise UnsettledError
        standing |= dict.fromkeys(difference.matters, chosen[difference])
    held = defaultdict(list)
    for matter, sides in standing.items():
        for fact in (fact for side in sides for fact in side.facts):
            held[fact].append(matter)
    return [narrowed(fact, held[fact]) for fact in dict.fromkeys([*read, *ours]) if fact in held]


def adds_nothing(fact: CardFact, ours: Sequence[CardFact]) -> bool:
    """Whether our facts already say all that it does."""
    held = _by_matter(ours)
    return all(
        any(says_all_of(our, fact, matter) for our in held[matter]) for matter in matters_of(fact)
    )


def _sides_by_matter(
    ours: Sequence[CardFact], read: Sequence[CardFact]
) -> dict[Matter, tuple[Side, ...]]:
    held, said = _by_matter(ours), _by_matter(read)
    return {matter: _sides(matter, held[matter], said[matter]) for matter in said | held}


def _by_matter(facts: Sequence[CardFact]) -> defaultdict[Matter, list[CardFact]]:
    by_matter = defaultdict(list)
    for fact in facts:
        for matter in matters_of(fact):
            by_matter[matter].append(fact)
    return by_matter


def _sides(matter: Matter, ours: list[CardFact], read: list[CardFact]) -> tuple[Side, ...]:
    """A fact that only repeats part of another is no side."""
    fullest: list[CardFact] = []
    for fact in read:
        if not any(says_all_of(other, fact, matter) for other in fullest):
            fullest = [*(other for other in fullest if not says_all_of(fact, other, matter)), fact]
    if len(ours) == 1 and any(_restates(fact, ours[0]) for fact in fullest):
        ours = []
    news = [fact for fact in fullest if not any(says_all_of(our, fact, matter) for our in ours)]
    sides = [Side((fact,), is_ours=False) for fact in news]
    return (*sides, Side(tuple(ours), is_ours=True)) if ours else tuple(sides)


def _restates(fact: CardFact, our: CardFact) -> bool:
    """It then takes the place of ours. In part it must not, which would make one cap into two."""
    return all(
        matter in matters_of(fact)
        and says_all_of(fact, our, matter)
        and says_all_of(our, fact, matter)
        for matter in matters_of(our)
    )
