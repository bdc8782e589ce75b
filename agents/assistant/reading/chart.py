"""A small bottom-up parser: rules join tagged stretches of a message into longer ones.

A pattern is symbols separated by spaces:

    from            an item with that tag
    on|in  the?     either tag; an optional one
    When            a capital passes the item's value to the rule's function, here as `when`
    end:When|Day    the same, under another name
    &order  !to     what must, or must not, come next; it is not made part of the result
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

Build = TypeVar("Build", bound=Callable[..., Any])
_Starting = dict[str, dict[int, Any]]
"""The items that start at one position: by tag, then by where they stop."""


class Item(NamedTuple):
    tag: str
    start: int
    stop: int
    value: Any = True


class _Symbol(NamedTuple):
    tags: list[str]
    name: str
    optional: bool
    peek: str


class _Rule(NamedTuple):
    tag: str
    symbols: list[_Symbol]
    build: Callable[..., Any]


class Grammar:
    def __init__(self, *bases: "Grammar") -> None:
        self._by_first_tag: dict[str, list[_Rule]] = defaultdict(list)
        for base in bases:
            for tag, rules in base._by_first_tag.items():
                self._by_first_tag[tag] += rules

    def rule(self, tag: str, *patterns: str) -> Callable[[Build], Build]:
        """The function gets the context and the values. It returns None to decline."""

        def register(build: Build) -> Build:
            for pattern in patterns:
                symbols = [_symbol(written) for written in pattern.split()]
                for at, symbol in enumerate(symbols):
                    for first in symbol.tags:
                        self._by_first_tag[first].append(_Rule(tag, symbols[at:], build))
                    if not symbol.optional:
                        break
            return build

        return register

    def parse(self, tokens: Sequence[Item], context: object) -> list[Item]:
        """Every item that can be built. Of two with one tag and extent, the first is kept."""
        agendas: dict[int, list[Item]] = defaultdict(list)
        for token in tokens:
            agendas[token.start].append(token)
        chart: dict[int, _Starting] = defaultdict(dict)
        items = []
        # From the right, so that all that can follow an item is known when it is reached.
        for start in sorted(agendas, reverse=True):
            agenda = agendas[start]
            for item in agenda:
                known = chart[start].setdefault(item.tag, {})
                if item.stop in known:
                    continue
                known[item.stop] = item.value
                items.append(item)
                for tag, (first, *rest), build in self._by_first_tag.get(item.tag, ()):
                    given = {first.name: item.value} if first.name else {}
                    for stop, values in _matches(chart, rest, item.stop, given):
                        if (value := build(context, **values)) is not None:
                            agenda.append(Item(tag, start, stop, value))
        return items


def widest(items: Iterable[Item]) -> list[Item]:
    """Those that cover the most without overlapping, in order. Fewer win, then earlier."""
    best: dict[int, tuple[int, int, list[Item]]] = {}
    found: tuple[int, int, list[Item]] = (0, 0, [])
    for item in sorted(items, key=lambda item: (-item.start, item.stop)):
        after = min((start for start in best if start >= item.stop), default=None)
        covered, fewness, chosen = (0, 0, []) if after is None else best[after]
        rival = (covered + item.stop - item.start, fewness - 1, [item, *chosen])
        if rival[:2] >= found[:2]:
            found = rival
        best[item.start] = found
    return found[2]


def _symbol(written: str) -> _Symbol:
    name, _, tags = written.strip("&!?").rpartition(":")
    peek = written[0] if written[0] in "&!" else ""
    if not (name or peek) and tags[0].isupper():
        name = tags.split("|")[0].lower()
    return _Symbol(tags.split("|"), name, written.endswith("?"), peek)


def _matches(
    chart: dict[int, _Starting], symbols: list[_Symbol], at: int, values: dict[str, Any]
) -> Iterator[tuple[int, dict[str, Any]]]:
    if not symbols:
        yield at, values
        return
    symbol, here = symbols[0], chart[at]
    tags = [tag for tag in symbol.tags if tag in here]
    if symbol.peek:
        if bool(tags) == (symbol.peek == "&"):
            yield from _matches(chart, symbols[1:], at, values)
        return
    for tag in tags:
        for stop, value in here[tag].items():
            more = {**values, symbol.name: value} if symbol.name else values
            yield from _matches(chart, symbols[1:], stop, more)
    if symbol.optional:
        yield from _matches(chart, symbols[1:], at, values)
