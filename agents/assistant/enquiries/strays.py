"""Known words that an enquiry has no use for, and that must therefore be quoted back."""

from collections.abc import Sequence

from agents.assistant.enquiries.enquiry import Enquiry
from agents.assistant.enquiries.names import Named
from agents.assistant.enquiries.signals import Signals
from agents.assistant.routing.labels import Label

_NOT_OF_A_BALANCE = (
    "average",
    "largest",
    "smallest",
    "most",
    "least",
    "by_month",
    "by_week",
    "by_day",
)


def misplaced(signals: Signals, enquiry: Enquiry) -> list[int]:
    """Known words that this kind of question has no use for."""
    subject, measure = enquiry.subject, enquiry.measure
    names = ["unsupported"]
    if subject is Label.BALANCE:
        names += _NOT_OF_A_BALANCE
    else:
        is_averaged = subject is Label.SPENDING and measure == "average"
        names += ["opening", "closing"] if subject is not Label.STATEMENT else []
        names += ["by_week"] if not is_averaged else []
        names += ["by_day"] if not (is_averaged or signals("which")) else []
        names += ["by_month"] if subject is Label.TRANSACTIONS and measure != "count" else []
        names += ["latest", "earliest", "further"] if subject is Label.SPENDING else []
        names += ["noun"] if not (enquiry.included or enquiry.excluded) else []
        names += ["repeats"] if not (signals("whether") and enquiry.included) else []
        names += ["negated"] if signals("how_much", "count", "asking") else []
        # Groups are ranked by their totals, and never by how many entries they hold.
        is_by_number = signals("which") and signals("entries") and subject is Label.SPENDING
        names += ["most", "least"] if is_by_number else []
    return signals.places(*names)


def without_antecedent(signals: Signals, enquiry: Enquiry, earlier: Enquiry | None) -> list[int]:
    """Words such as "the others", when the last answer gives them nothing to stand for."""
    has_rest = earlier and earlier.included and not (enquiry.is_filtered or signals("out", "in"))
    has_preceding = earlier and earlier.is_of_the_latest and not enquiry.is_filtered
    # A filter or a ranking goes over the whole period, not over the few that were listed.
    is_of_few = earlier and (earlier.count or 0) > 1 and not enquiry.periods
    is_sifted = enquiry.is_filtered or enquiry.grouping or signals("largest", "smallest")
    return [
        *(signals.places("refers") if is_of_few and is_sifted else []),
        *([] if has_rest else signals.places("rest")),
        *([] if has_preceding else signals.places("preceding")),
    ]


def for_a_balance(
    signals: Signals, named: Sequence[Named], left: list[int], is_dated: bool
) -> tuple[list[int], list[int]]:
    """The words that stop a balance from being given, and those that are only passed over."""
    names = [at for each in named for at in each.places]
    others = sorted({*left, *names, *signals.places("category", "except_before", "except_after")})
    # "Enough for the rent" wants today's balance, and "before the rent" does not.
    is_narrowed = (bool(names) or signals("category")) and not signals("affords", "giving")
    # With no word that asks for a balance, the others may be the whole of the question.
    spare = 1 if signals("asking", "holding") else 0
    is_guessed = not signals("balance", "how_much", "affords", "showing") and len(others) > spare
    if is_narrowed or is_guessed or is_dated or signals("past", "unsupported", *_NOT_OF_A_BALANCE):
        return others, []
    return [], others
