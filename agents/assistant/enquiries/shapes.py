"""The shape of the answer that an enquiry wants: its subject, measure, grouping and length."""

from collections.abc import Sequence

from agents.assistant.enquiries.enquiry import Direction, Grouping, Measure
from agents.assistant.enquiries.signals import Signals
from agents.assistant.reading.sentence import Sentence
from agents.assistant.routing.labels import Label

_TOP_FEW = 5
_RANKINGS: tuple[Measure, ...] = ("largest", "smallest", "earliest")
_GROUPINGS: tuple[Grouping, ...] = ("month", "week", "day", "name", "category")


def likeliest_subject(signals: Signals, label: Label) -> Label:
    """The router hears a balance in "what is my salary?"."""
    is_misheard = signals("category", "net") and not signals("balance", "holding")
    return Label.SPENDING if label is Label.BALANCE and is_misheard else label


def subject_of(
    signals: Signals, assumed: Label, directions: Sequence[Direction], *, has_count: bool
) -> Label | None:
    """The message's own words come before the router's label."""
    if signals("statement"):
        return Label.STATEMENT
    is_plain = not (directions or signals("entries"))
    is_now = assumed is Label.BALANCE and (
        signals("affords") or not signals("past", "sums", "latest")
    )
    if signals("balance") or (signals("holding") and (is_plain or is_now)):
        return Label.BALANCE
    if assumed is Label.BALANCE and not (signals("past", "sums", "entries") and directions):
        return Label.TRANSACTIONS if signals("entries") and signals("latest", "recently") else None
    is_grouped = signals("by_category", "by_name") and not signals("latest", "entries")
    if is_grouped or signals("net") or _seeks_a_peak(signals):
        return Label.SPENDING
    is_listed = signals("listing") and not signals("total")
    if has_count or is_listed or signals(*_RANKINGS, "latest", "when"):
        return Label.TRANSACTIONS
    if signals("average", "total") or (signals("how_much") and directions):
        return Label.SPENDING
    if signals("entries", "count") or (signals("refers") and signals("showing")):
        return Label.TRANSACTIONS
    if signals("spend", "sums"):
        return Label.SPENDING
    if directions and signals("whether") and assumed is not Label.SPENDING:
        return Label.TRANSACTIONS
    return None


def measure_of(sentence: Sentence, signals: Signals) -> Measure:
    # Hindi has one word for "how much" and "how many": कितने लेनदेन.
    counts = any(
        "entries" in signals.at(mark.places.stop) and sentence.words[mark.places[-1]] != "much"
        for mark in signals.of("how_much")
        if not sentence.words[mark.places.start].endswith(("ा", "a"))
    )
    if counts or signals("count"):
        return "count"
    if _seeks_a_peak(signals):
        return "smallest" if signals("least", "smallest") else "largest"
    is_a_rate = signals("by_week", "by_day") and not signals("when", "entries")
    if is_a_rate or signals("average"):
        return "average"
    if signals("by_category", "by_name") and not _is_of_one(signals):
        return "smallest" if signals("least", "smallest") else "total"
    return next((each for each in _RANKINGS if signals(each)), "total")


def grouping_of(signals: Signals) -> Grouping | None:
    # "Which day did I pay" asks for an entry, and groups nothing.
    if signals("when") and not _seeks_a_peak(signals):
        return None
    return next((each for each in _GROUPINGS if signals(f"by_{each}")), None)


def implied_count(sentence: Sentence, signals: Signals, measure: Measure) -> int | None:
    nouns = [sentence.words[mark.places[-1]] for mark in signals.of("entries", "sums")]
    is_plural = any(noun.endswith("s") or "கள" in noun for noun in nouns)
    if measure in _RANKINGS:
        return _TOP_FEW if is_plural else 1
    is_one = signals("one", "when") or not nouns
    return 1 if signals("latest") and is_one and not is_plural else None


def _seeks_a_peak(signals: Signals) -> bool:
    """As in "which month did I spend the most"."""
    is_ranked = signals("most", "least", "compare", "largest", "smallest")
    return signals("which") and is_ranked and not _is_of_one(signals)


def _is_of_one(signals: Signals) -> bool:
    return any("one" in mark.signals for mark in signals.of("entries", "sums"))
