"""Sorts the categories, names and networks of a sentence into those wanted and those left out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from agents.assistant.enquiries.enquiry import Selection
from agents.assistant.enquiries.names import Named
from agents.assistant.enquiries.signals import CATEGORY, Signals
from agents.assistant.enquiries.spelling import respelt
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import names_in, phrases
from services.text.words import words

_NETWORKS = frozenset({"UPI", "IMPS", "NEFT"})
_MARKERS = ("except_before", "except_after", "including_before", "including_after")
# What may stand between "except" and its object: "except what I paid for the rent".
_BRIDGING = {"filler", "noun", "my", "out", "in", "asking", "entries", "past"}
_TAMIL_AND = ("ும்", "um")


@dataclass(frozen=True)
class _Item:
    selection: Selection
    places: range


@dataclass(frozen=True)
class Selections:
    included: Selection
    excluded: Selection
    restored: Selection
    """Named as in "including rent", which narrows nothing."""
    stray: Sequence[int]
    """The places of words that were known, but made no sense where they stood."""


def read_selections(
    sentence: Sentence, signals: Signals, named: Sequence[Named], category_of: Mapping[str, str]
) -> Selections:
    items = [_Item(Selection(names=each.names), each.places) for each in named]
    items = sorted(
        [*items, *_marked(sentence, signals, category_of)], key=lambda item: item.places.start
    )
    excluded: list[_Item] = []
    restored: list[_Item] = []
    items, stray = _without_retracted(sentence, signals, items)
    for mark in signals.of(*_MARKERS):
        marker = next(name for name in _MARKERS if name in mark.signals)
        objects = _objects(sentence, signals, items, mark.places, marker.endswith("before"))
        # "किराया और बिजली मिलाकर कितना" adds the two, where "मिलाकर कुल खर्च" includes them.
        if marker == "including_after" and len(objects) > 1 and not signals("sums"):
            continue
        (excluded if marker.startswith("except") else restored).extend(objects)
        items = [item for item in items if item not in objects]
        if not objects and sentence.words[mark.places.start] != "but":
            stray += mark.places
    for item in list(items):
        others = [each for each in items if each.selection.names]
        if item.selection.categories and others:
            if any(_are_listed(sentence, signals, item, each) for each in items if each != item):
                continue
            # "Food at Tandoor Lane" is that shop alone, and "fuel at Tandoor Lane" is a puzzle.
            items.remove(item)
            theirs = {category_of[name] for each in others for name in each.selection.names}
            stray += [] if item.selection.categories[0] in theirs else item.places
    included = _merged([*items, *restored] if items else [])
    return Selections(included, _merged(excluded), _merged(restored), stray)


def _without_retracted(
    sentence: Sentence, signals: Signals, items: list[_Item]
) -> tuple[list[_Item], list[int]]:
    """With the places of any "no" that corrects nothing, as in "no rent"."""
    stray: list[int] = []
    for mark in signals.of("correction"):
        following = mark.places.stop
        ends_clause = sentence.clause(mark.places).stop == following
        if mark.places.start == 0 and (ends_clause or not sentence.free[following]):
            continue
        retracted = _objects(sentence, signals, items, mark.places, forwards=False)
        if retracted and ends_clause and items[-1].places.start >= following:
            items = [item for item in items if item not in retracted]
        else:
            stray += mark.places
    return items, stray


def _marked(
    sentence: Sentence, signals: Signals, category_of: Mapping[str, str]
) -> Iterator[_Item]:
    for mark in signals.of("category", *_NETWORKS):
        if networks := mark.signals & _NETWORKS:
            yield _Item(Selection(networks=tuple(networks)), mark.places)
            continue
        category = next(s for s in mark.signals if s.startswith(CATEGORY)).removeprefix(CATEGORY)
        typed, start = sentence.typed(mark.places), mark.places.start
        follows_one = "category" in signals.at(start - 1) and not _has_comma(sentence, start)
        if follows_one and phrases("category_words", "noun").holds(typed):
            continue
        meant = " ".join(map(respelt, words(typed)))
        if shops := _shops_for(meant, category, category_of):
            yield _Item(Selection(names=shops), mark.places)
            continue
        parts = () if phrases("category_words", "whole").holds(meant) else ((typed, category),)
        yield _Item(Selection(categories=(category,), parts=parts), mark.places)


def _shops_for(typed: str, category: str, category_of: Mapping[str, str]) -> tuple[str, ...]:
    """Those whose names tell their trade: "electricity" is City Power, not every utility."""
    trades = {name for name in names_in("shop_trades") if phrases("shop_trades", name).holds(typed)}
    return tuple(
        name for name, its in category_of.items() if its == category and trades & {*words(name)}
    )


def _objects(
    sentence: Sentence, signals: Signals, items: Sequence[_Item], marker: range, forwards: bool
) -> list[_Item]:
    """The list of items that starts beside the marker, and runs away from it."""
    if forwards:
        side = [item for item in items if item.places.start >= marker.stop]
    else:
        side = [item for item in reversed(items) if item.places.stop <= marker.start]
    if not side or not all(signals.at(at) & _BRIDGING for at in _gap(marker, side[0].places)):
        return []
    objects = side[:1]
    for item in side[1:]:
        if not _are_listed(sentence, signals, objects[-1], item):
            break
        objects.append(item)
    return objects


def _are_listed(sentence: Sentence, signals: Signals, one: _Item, other: _Item) -> bool:
    """Whether "and" or a comma joins the two, with nothing else of weight between them."""
    gap = _gap(one.places, other.places)
    if not gap:
        return _has_comma(sentence, gap.start) or sentence.words[gap.start - 1].endswith(_TAMIL_AND)
    between = [signals.at(at) for at in gap]
    joined = any(each & {"and", "compare"} for each in between) or "um" in sentence.words[gap.start]
    return joined and all(
        each & {"and", "compare", "filler", "noun", "my", "sums"} for each in between
    )


def _gap(one: range, other: range) -> range:
    return range(min(one.stop, other.stop), max(one.start, other.start))


def _has_comma(sentence: Sentence, before: int) -> bool:
    between = sentence.text[sentence.spans[before - 1][1] : sentence.spans[before][0]]
    return any(sign in between for sign in ",&+/")


def _merged(items: Iterable[_Item]) -> Selection:
    return reduce(or_, (item.selection for item in items), Selection())
