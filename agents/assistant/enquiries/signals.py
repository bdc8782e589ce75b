"""What each known word of an enquiry signals, by data/assistant/reading/enquiries.toml.

| Signal | Its words |
|---|---|
| `balance`, `statement`, `entries`, `sums` | Name the subject. `holding` hints at a balance |
| `out`, `in` | Give the direction, which `giving` and `getting` verbs reverse after a name |
| `how_much`, `whether`, `asking`, `past` | Make a question, or put it in the past |
| `order`, `order_first` | Give an order: anywhere, or only at the start of a clause |
| `lead`, `continues`, `refers`, `adds`, `narrows`, `further` | Tie the message to the last one |
| `again`, `rest`, `preceding` | Ask for its amount, what it left out, or the entry before it |
| `in_all` | Ask for a total over the whole history, unless a period is in play |
| `negated`, `judging`, `repeats` | Make a question that a bare yes or no would not settle |
| `product` | Ask about accounts that are on offer |
| `by_month` and the like, `which`, `most` | Group the entries, or ask for the highest group |
| `vague` | Name entries only in a message that is already about the account |
| `filler` | Change nothing |
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from agents.assistant.enquiries.spelling import respelt
from services.bundled import read_toml
from services.text.phrases import PhraseMatcher, parse_term

CATEGORY = "category:"


@dataclass(frozen=True)
class Mark:
    signals: frozenset[str]
    places: range


class Signals:
    def __init__(self, words: Sequence[str]) -> None:
        found: dict[range, set[str]] = {}
        for key, places in _matcher().longest(list(map(respelt, words))):
            found.setdefault(places, set()).update(key.split())
        self.marks = [Mark(frozenset(signals), places) for places, signals in found.items()]
        self._all = {signal for mark in self.marks for signal in mark.signals}

    def __call__(self, *signals: str) -> bool:
        """Whether any of these is signalled."""
        return not self._all.isdisjoint(signals)

    def of(self, *signals: str) -> Iterator[Mark]:
        return (mark for mark in self.marks if not mark.signals.isdisjoint(signals))

    def places(self, *signals: str) -> list[int]:
        return [at for mark in self.of(*signals) for at in mark.places]

    def at(self, place: int) -> frozenset[str]:
        return next((mark.signals for mark in self.marks if place in mark.places), frozenset())


@cache
def _matcher() -> PhraseMatcher[str]:
    lists = read_toml("assistant/reading/enquiries.toml")
    categories = {f"category {CATEGORY}{name}": said for name, said in lists["categories"].items()}
    return PhraseMatcher(
        (key, parse_term(phrase.strip()))
        for key, said in (lists["enquiry_signals"] | categories).items()
        for phrase in said.split(",")
    )
