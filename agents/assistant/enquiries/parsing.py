"""Reads a message as one `Enquiry`, keeping account of every word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from agents.assistant.enquiries.clauses import Split
from agents.assistant.enquiries.enquiry import (
    SUBJECTS,
    Direction,
    Enquiry,
    Grouping,
    Measure,
    Period,
)
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.leftovers import quoted, without
from agents.assistant.enquiries.names import Named, take_full_names, take_short_names
from agents.assistant.enquiries.numbers import take_bounds, take_count, take_exact_amount
from agents.assistant.enquiries.selections import Selections, read_selections
from agents.assistant.enquiries.signals import Signals
from agents.assistant.reading.periods import day_like, take_periods
from agents.assistant.reading.sentence import Sentence
from agents.assistant.routing.labels import Label

_RECENT_DAYS = 30
_TOP_FEW = 5
_RANKINGS: tuple[Measure, ...] = ("largest", "smallest", "earliest")
_GROUPINGS: tuple[Grouping, ...] = ("month", "day", "name", "category")
_DIRECTIONS: tuple[Direction, ...] = ("out", "in")
_NOT_OF_A_BALANCE = ("average", "largest", "smallest", "by_month", "by_day")


@dataclass(frozen=True)
class Parsed:
    enquiry: Enquiry
    """What this message says by itself."""
    signals: Signals
    selections: Selections
    names_subject: bool
    """Otherwise the subject is the router's guess, or that of the last enquiry."""
    understood: str
    """The message without its unexplained words."""
    unused: str
    """Words that cannot change today's balance, and were passed over."""
    other_request: str


def parse_enquiry(split: Split, history: History, assumed: Label) -> Parsed:
    """Readers go from the most particular to the least, each taking the words that it explains."""
    sentence, category_of = Sentence(split.enquiry), history.categories_by_name()
    named = take_full_names(sentence, category_of)
    bounds = take_bounds(sentence, dates_taken=False)
    whole = Signals(sentence.free)
    if whole("balance", "holding"):
        sentence.take_places(at for mark in whole.of("opening", "closing") for at in mark.places)
    sentence.take_places(at for mark in whole.of("ever") for at in mark.places)
    periods = take_periods(sentence, history.today)
    bounds += take_bounds(sentence, dates_taken=True)

    signals = _signals_in(sentence)
    count = take_count(sentence, signals)
    unknown = [at for at in sentence.left() if not signals.at(at)]
    named += take_short_names(sentence, unknown, category_of, history.people())
    chosen = read_selections(sentence, signals, named, category_of)
    directions, stray = _directions(signals, named, chosen, category_of)
    stated = _subject(signals, assumed, directions, has_count=count is not None)
    subject = stated or (assumed if assumed in SUBJECTS else Label.SPENDING)
    measure = _measure(sentence, signals)
    if subject is Label.TRANSACTIONS or measure == "count":
        bounds += take_exact_amount(sentence)
    if subject is Label.SPENDING and signals("whether") and not signals("how_much", "count"):
        bounds = []  # "Did I spend over 5,000?" is about the total, which answers it.

    stray += [*chosen.stray, *_misplaced(signals, subject, measure)]
    left = sorted({*stray, *(at for at in sentence.left() if not signals.at(at))})
    unused: list[int] = []
    doubts_date = bool(left) and bool(day_like(_only(sentence, left)))
    if subject is Label.BALANCE:
        is_dated = doubts_date or any(end != history.today for _start, end in periods)
        left, unused = _for_a_balance(signals, named, left, is_dated)
        periods += [(history.today, history.today)] if signals("now") and not periods else []
    enquiry = Enquiry(subject=subject, periods=tuple(periods), at_opening=whole("opening"))
    if subject is not Label.BALANCE:
        enquiry = Enquiry(
            subject=subject,
            measure=measure,
            grouping=next((each for each in _GROUPINGS if signals(f"by_{each}")), None),
            periods=tuple(periods or _implied_periods(whole, subject, history)),
            included=chosen.included,
            excluded=chosen.excluded,
            directions=directions,
            bounds=tuple(bounds),
            count=count or _implied_count(sentence, signals, measure),
        )
    return Parsed(
        enquiry.changed(unexplained=quoted(sentence, signals, left), doubts_date=doubts_date),
        signals,
        chosen,
        names_subject=stated is not None,
        understood=without(sentence, signals, left),
        unused=quoted(sentence, signals, unused),
        other_request=split.other_request,
    )


def _signals_in(sentence: Sentence) -> Signals:
    """The "last" of a period that was not understood does not ask for the latest entry."""
    free = list(sentence.free)
    for mark in Signals(free).of("latest"):
        following = range(mark.places.stop, min(mark.places.stop + 1, len(free)))
        if all(free[at].isalpha() for at in following) and day_like(_only(sentence, following)):
            free[mark.places.start] = ""
    return Signals(free)


def _subject(
    signals: Signals, assumed: Label, directions: Sequence[Direction], *, has_count: bool
) -> Label | None:
    """The message's own words come before the router's label."""
    if signals("statement"):
        return Label.STATEMENT
    is_plain = not (directions or signals("entries"))
    is_now = assumed is Label.BALANCE and not signals("past", "sums", "latest")
    if signals("balance") or (signals("holding") and (is_plain or is_now)):
        return Label.BALANCE
    if assumed is Label.BALANCE and not (signals("past", "sums", "entries") and directions):
        return Label.TRANSACTIONS if signals("entries") and signals("latest", "recently") else None
    ranks = signals(*_RANKINGS, "latest", "when") or has_count
    if signals("by_category", "by_name") and not signals("latest", "entries"):
        return Label.SPENDING
    if ranks or signals("listing"):
        return Label.TRANSACTIONS
    if signals("average", "total") or (signals("how_much") and directions):
        return Label.SPENDING
    if signals("entries", "count"):
        return Label.TRANSACTIONS
    if signals("spend", "sums"):
        return Label.SPENDING
    if directions and signals("whether") and assumed is not Label.SPENDING:
        return Label.TRANSACTIONS
    return None


def _measure(sentence: Sentence, signals: Signals) -> Measure:
    # Hindi has one word for "how much" and "how many": कितने लेनदेन.
    counts = any(
        "entries" in signals.at(mark.places.stop) and sentence.words[mark.places[-1]] != "much"
        for mark in signals.of("how_much")
        if not sentence.words[mark.places.start].endswith(("ा", "a"))
    )
    if counts or signals("count"):
        return "count"
    if signals("average"):
        return "average"
    if signals("by_category", "by_name"):
        return "total"
    return next((each for each in _RANKINGS if signals(each)), "total")


def _directions(
    signals: Signals, named: Sequence[Named], chosen: Selections, category_of: dict[str, str]
) -> tuple[tuple[Direction, ...], list[int]]:
    """With the places of a name that cannot be the one who acts, as in "what did Meena spend"."""
    wanted = {*chosen.included.categories, *(category_of[name] for name in chosen.included.names)}
    if wanted == {"salary"}:
        spends = [at for mark in signals.of("spend") for at in mark.places]
        return ("in",), spends
    for each in named:
        following = signals.at(each.places.stop)
        is_person = category_of[each.names[0]] == "transfers"
        acts = signals.at(each.places.start - 1) & {"whether", "how_much", "asking"}
        if (
            "agent" in following
            and signals("spend")
            or (is_person and acts and "spend" in following and "sums" not in following)
        ):
            return ("out",), list(each.places)
        if following & {"agent", "to_me"} or (acts and "giving" in following and not signals("my")):
            return ("in",), []
        if acts and "getting" in following:
            return ("out",), []
    if signals("to_me") and signals("whether") and not signals("out"):
        return ("in",), []
    # In Hindi and Tamil a bill "comes", as money does.
    is_a_bill = not (named or wanted & {"salary", "transfers"} or signals("getting", "sums"))
    if wanted and is_a_bill and signals("in"):
        return ("out",), []
    # "Payments received" and "payments from" go one way, though "payments" alone go out.
    if signals("in") and all("entries" in mark.signals for mark in signals.of("out")):
        if not any(
            "entries" in mark.signals or "sums" in mark.signals for mark in signals.of("in")
        ):
            return ("in",), []
    if signals("making") and signals("how_much") and not signals("out", "entries"):
        return ("in",), []
    if "salary" in wanted:
        return _DIRECTIONS, []
    return tuple(each for each in _DIRECTIONS if signals(each)), []


def _misplaced(signals: Signals, subject: Label, measure: Measure) -> Iterable[int]:
    """Known words that this kind of question has no use for."""
    names = ["unsupported"]
    if subject is Label.BALANCE:
        names += _NOT_OF_A_BALANCE
    else:
        names += ["opening", "closing"] if subject is not Label.STATEMENT else []
        names += ["by_day"] if measure != "average" else []
        names += ["by_month"] if subject is Label.TRANSACTIONS and measure != "count" else []
        names += ["latest", "earliest"] if subject is Label.SPENDING else []
    return (at for mark in signals.of(*names) for at in mark.places)


def _for_a_balance(
    signals: Signals, named: Sequence[Named], left: list[int], is_dated: bool
) -> tuple[list[int], list[int]]:
    """The words that stop a balance from being given, and those that are only passed over."""
    names = [at for each in named for at in each.places]
    filters = signals.of("category", "except_before", "except_after")
    others = sorted({*left, *names, *(at for mark in filters for at in mark.places)})
    is_anothers = bool(names) and not signals("my")
    if is_anothers or is_dated or signals("past", *_NOT_OF_A_BALANCE):
        return others, []
    return [], others


def _implied_periods(signals: Signals, subject: Label, history: History) -> list[Period]:
    if signals("ever"):
        return [(history.first_day, history.today)]
    if signals("recently") and subject is Label.SPENDING:
        return [(history.today - timedelta(days=_RECENT_DAYS - 1), history.today)]
    return []


def _implied_count(sentence: Sentence, signals: Signals, measure: Measure) -> int | None:
    nouns = [sentence.words[mark.places[-1]] for mark in signals.of("entries", "sums")]
    is_plural = any(noun.endswith("s") or "கள" in noun for noun in nouns)
    if measure in _RANKINGS:
        return _TOP_FEW if is_plural else 1
    return 1 if signals("latest") and signals("one", "when") and not is_plural else None


def _only(sentence: Sentence, places: Sequence[int]) -> Sentence:
    rest = Sentence(sentence.text)
    rest.take_places(set(range(len(rest.words))) - set(places))
    return rest
