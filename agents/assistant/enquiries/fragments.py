"""Tells a message that leans on the last enquiry from one that stands by itself."""

from agents.assistant.enquiries.enquiry import Enquiry
from agents.assistant.enquiries.parsing import Parsed
from agents.assistant.routing.labels import Label


def is_fragment(parsed: Parsed) -> bool:
    """Whether the message leans on the last one, rather than asking a whole question."""
    signals = parsed.signals
    # "Only the debits" narrows the last answer, where "only show my debits" starts afresh.
    if signals("refers") or (
        signals("narrows") and not signals("my", "asking", "how_much", "latest")
    ):
        return not signals("balance", "statement")
    enquiry = parsed.enquiry
    if signals("in_all") and not (enquiry.is_filtered or enquiry.periods or enquiry.grouping):
        return not signals("balance", "holding", "statement")
    return not signals("balance", "holding", "statement", "entries", "out", "in", "net") and not (
        enquiry.directions and signals("whether")
    )


def opens_as_follow_up(parsed: Parsed) -> bool:
    return bool(parsed.signals.at(0) & {"lead", "correction"})


def changes_something(parsed: Parsed) -> bool:
    enquiry = parsed.enquiry
    said = enquiry.periods or enquiry.grouping or enquiry.directions or enquiry.edges
    reshapes = parsed.names_subject or parsed.signals("everything", "further", "rest", "preceding")
    reshapes = reshapes or only_ranks(parsed)
    return bool(said or enquiry.is_filtered or parsed.selections.restored or reshapes)


def asks_the_amount(parsed: Parsed) -> bool:
    """As a bare "how much?" does, but not "how much is in my account?"."""
    signals = parsed.signals
    is_bare = all(mark.signals & {"how_much", "lead"} for mark in signals.marks)
    leans = is_bare or signals("again", "past", "total", "refers")
    is_asked = signals("how_much") and leans and not (parsed.names_account or signals("my"))
    return is_asked and is_fragment(parsed) and not parsed.enquiry.unexplained


def only_ranks(parsed: Parsed) -> bool:
    """As "and the least?" does, which names nothing to rank."""
    signals = parsed.signals
    ranks = ("most", "least", "largest", "smallest")
    others = signals.of("entries", "sums", "by_category", "by_name", "which")
    is_alone = all(mark.signals.intersection(ranks) for mark in others)
    return signals(*ranks) and is_alone and (parsed.enquiry.count or 1) == 1


def asks_of_the_figures(parsed: Parsed, earlier: Enquiry) -> bool:
    """As "how much was it?" and "which was higher?" do, which change nothing."""
    compares = parsed.signals("compare") and len(earlier.periods) > 1 and is_fragment(parsed)
    return earlier.subject is not Label.BALANCE and (compares or asks_the_amount(parsed))
