"""Completes a message such as "and on travel?" from the enquiry before it."""

from agents.assistant.enquiries.enquiry import Enquiry, Period, Selection
from agents.assistant.enquiries.parsing import Parsed
from agents.assistant.routing.labels import Label


def is_fragment(parsed: Parsed) -> bool:
    """Whether the message leans on the last one, rather than asking a whole question."""
    signals = parsed.signals
    if signals("refers"):
        return True
    return not signals("balance", "holding", "statement", "entries", "out", "in") and not (
        parsed.enquiry.directions and signals("whether")
    )


def opens_as_follow_up(parsed: Parsed) -> bool:
    return "lead" in parsed.signals.at(0)


def completed(parsed: Parsed, earlier: Enquiry) -> Enquiry:
    new = parsed.enquiry
    if Label.BALANCE in (new.subject, earlier.subject):
        is_same = new.subject is earlier.subject and is_fragment(parsed)
        return new.changed(periods=_periods(parsed, earlier)) if is_same else new
    if not is_fragment(parsed):
        return new.changed(periods=_periods(parsed, earlier)) if opens_as_follow_up(parsed) else new

    included, excluded = earlier.included, earlier.excluded
    if parsed.signals("everything"):
        included = excluded = Selection()
    if parsed.signals("adds") and included:
        included |= new.included
    elif new.included.categories or new.included.names:
        included = new.included | Selection(
            networks=() if new.included.networks else included.networks
        )
    elif new.included:
        included = included - Selection(networks=included.networks) | new.included
    if included:
        included |= parsed.selections.restored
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
        included=included - new.excluded,
        excluded=(excluded - new.included - parsed.selections.restored) | new.excluded,
        directions=new.directions or (("out",) if turns_out else earlier.directions),
        bounds=new.bounds or earlier.bounds,
        count=new.count or (None if is_remeasured else earlier.count),
        unexplained=new.unexplained or ("" if is_settled else earlier.unexplained),
        doubts_date=new.doubts_date if new.unexplained else earlier.doubts_date,
    )


def _periods(parsed: Parsed, earlier: Enquiry) -> tuple[Period, ...]:
    periods = parsed.enquiry.periods
    if parsed.signals("compare") and len(periods) == 1:
        return tuple(dict.fromkeys([*earlier.periods, *periods]))
    return periods or earlier.periods
