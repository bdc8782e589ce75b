"""Completes a message such as "and on travel?" from the enquiry before it."""

from agents.assistant.enquiries.enquiry import Enquiry, Period, Selection
from agents.assistant.enquiries.lists import USUAL_ENTRIES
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
    return not signals("balance", "holding", "statement", "entries", "out", "in", "net") and not (
        parsed.enquiry.directions and signals("whether")
    )


def opens_as_follow_up(parsed: Parsed) -> bool:
    return bool(parsed.signals.at(0) & {"lead", "correction"})


def changes_something(parsed: Parsed) -> bool:
    enquiry = parsed.enquiry
    said = enquiry.periods or enquiry.grouping or enquiry.directions or enquiry.edges
    reshapes = parsed.names_subject or parsed.signals("everything", "further")
    return bool(said or enquiry.is_filtered or parsed.selections.restored or reshapes)


def completed(parsed: Parsed, earlier: Enquiry) -> Enquiry:
    new = parsed.enquiry
    if Label.BALANCE in (new.subject, earlier.subject):
        is_same = new.subject is earlier.subject and is_fragment(parsed)
        periods, edges = _periods(parsed, earlier), new.edges or earlier.edges
        return new.changed(periods=periods, edges=edges) if is_same else new
    if not is_fragment(parsed):
        return new.changed(periods=_periods(parsed, earlier)) if opens_as_follow_up(parsed) else new

    # "What do those add up to?" is about the few that were listed.
    if (
        earlier.count
        and new.adds_up
        and parsed.signals("refers")
        and not (new.is_filtered or new.periods)
    ):
        return earlier.changed(adds_up=True, unexplained=new.unexplained)
    if parsed.signals("further") and earlier.subject is Label.TRANSACTIONS and not new.periods:
        count = (earlier.count or USUAL_ENTRIES) + (new.count or USUAL_ENTRIES)
        new = new.changed(count=count, measure=earlier.measure)

    excluded = Selection() if parsed.signals("everything") else earlier.excluded
    # Salary only comes in, and no other category but transfers ever does.
    turns_out = earlier.directions == ("in",) and set(new.included.categories) - {"transfers"}
    is_reshaped = parsed.names_subject and new.subject is not earlier.subject
    is_remeasured = is_reshaped or new.measure != "total" or parsed.signals("total", "how_much")
    is_settled = bool(new.periods) if earlier.doubts_date else bool(new.included)
    return Enquiry(
        subject=new.subject if parsed.names_subject else earlier.subject,
        measure=new.measure if is_remeasured else earlier.measure,
        grouping=new.grouping or (None if is_reshaped else earlier.grouping),
        periods=_periods(parsed, earlier),
        included=_included(parsed, earlier.included) - new.excluded,
        excluded=(excluded - new.included - parsed.selections.restored) | new.excluded,
        directions=new.directions or (("out",) if turns_out else earlier.directions),
        bounds=new.bounds or earlier.bounds,
        count=new.count or (None if is_remeasured else earlier.count),
        adds_up=new.adds_up,
        compares=new.compares or (earlier.compares and not new.periods),
        unexplained=new.unexplained or ("" if is_settled else earlier.unexplained),
        doubts_date=new.doubts_date if new.unexplained else earlier.doubts_date,
    )


def _included(parsed: Parsed, before: Selection) -> Selection:
    said, unwanted = parsed.enquiry.included, set(parsed.enquiry.excluded.categories)
    # After a question about fuel, "except rent" can only be about everything.
    is_widened = bool(unwanted and before.categories) and unwanted.isdisjoint(before.categories)
    if is_widened or parsed.signals("everything"):
        before = Selection()
    if parsed.signals("adds") and before:
        found = before | said
    elif said.categories or said.names:
        found = said | Selection(networks=() if said.networks else before.networks)
    else:
        found = before.model_copy(update={"networks": said.networks or before.networks})
    return found | parsed.selections.restored if found else found


def _periods(parsed: Parsed, earlier: Enquiry) -> tuple[Period, ...]:
    periods = parsed.enquiry.periods
    if parsed.signals("compare") and len(periods) == 1:
        return tuple(dict.fromkeys([*earlier.periods, *periods]))
    return periods or earlier.periods
