"""Whether an enquiry is about money that went out, or came in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agents.assistant.enquiries.enquiry import Direction, Selection
from agents.assistant.enquiries.names import Named
from agents.assistant.enquiries.signals import Signals

_BOTH: tuple[Direction, ...] = ("out", "in")


class Directions(NamedTuple):
    ways: tuple[Direction, ...]
    stray: Sequence[int] = ()
    """The places of words that cannot go that way, as the name in "what did Meena spend"."""


def read_directions(
    signals: Signals, named: Sequence[Named], wanted: Selection, category_of: Mapping[str, str]
) -> Directions:
    categories = {*wanted.categories, *(category_of[name] for name in wanted.names)}
    if signals("net"):
        return Directions(_BOTH, signals.places("net") if wanted else ())
    if categories == {"salary"}:
        return Directions(("in",), signals.places("spend"))
    for each in named:
        if found := _by_who_acts(signals, each, category_of[each.names[0]] == "transfers"):
            return found
    # In Hindi and Tamil a bill "comes", as money does.
    is_a_bill = not (categories & {"salary", "transfers"} or named or signals("getting", "sums"))
    if categories and is_a_bill and signals("in"):
        return Directions(("out",))
    if _only_comes_in(signals):
        return Directions(("in",))
    return Directions(_BOTH if "salary" in categories else tuple(filter(signals, _BOTH)))


def _by_who_acts(signals: Signals, name: Named, is_person: bool) -> Directions | None:
    following = signals.at(name.places.stop)
    is_subject = bool(signals.at(name.places.start - 1) & {"whether", "how_much", "asking"})
    spends = is_person and is_subject and "spend" in following and "sums" not in following
    if spends or ("agent" in following and signals("spend")):
        return Directions(("out",), name.places)
    gives = is_subject and "giving" in following and not signals("my")
    if gives or following & {"agent", "to_me"}:
        return Directions(("in",))
    return Directions(("out",)) if is_subject and "getting" in following else None


def _only_comes_in(signals: Signals) -> bool:
    if signals("to_me") and signals("whether") and not signals("out"):
        return True
    if signals("making") and signals("how_much") and not signals("out", "entries"):
        return True
    # "Payments received" go one way, though "payments" alone go out.
    return (
        signals("in")
        and all("entries" in mark.signals for mark in signals.of("out"))
        and not any(mark.signals & {"entries", "sums"} for mark in signals.of("in"))
    )
