"""Completes a message such as "and on travel?" from the enquiry before it."""

from agents.assistant.enquiries.enquiry import Direction, Enquiry, Period, Selection
from agents.assistant.enquiries.fragments import (
    asks_the_amount,
    is_fragment,
    only_ranks,
    opens_as_follow_up,
)
from agents.assistant.enquiries.lists import USUAL_ENTRIES
from agents.assistant.enquiries.parsing import Parsed
from agents.assistant.routing.labels import Label


def completed(parsed: Parsed, earlier: Enquiry) -> Enquiry:
    new = parsed.enquiry
    if Label.BALANCE in (new.subject, earlier.subject):
        is_same = new.subject is earlier.subject and is_fragment(parsed)
        periods, edges = _periods(parsed, earlier), new.edges or earlier.edges
        return new.changed(periods=periods, edges=edges) if is_same else new
    if not is_fragment(parsed):
        return _asked_afresh(parsed, earlier) if opens_as_follow_up(parsed) else new
    found = _of_the_same_answer(parsed, earlier) or _merged(parsed, earlier)
    is_open = bool(earlier.unexplained) and not earlier.doubts_follow_up
    is_open = is_open and not _settles(parsed, earlier)
    return found.changed(
        guess=new.guess if len(found.periods) == len(new.periods) else None,
        unexplained=new.unexplained or (earlier.unexplained if is_open else ""),
        doubts_date=new.doubts_date if new.unexplained else earlier.doubts_date,
        doubts_follow_up=bool(new.unexplained) and not is_open,
    )


def passed_over(parsed: Parsed, earlier: Enquiry) -> str:
    """The refused words of the last follow-up, if this one goes on without replacing them."""
    goes_on = is_fragment(parsed) and not (parsed.enquiry.unexplained or _settles(parsed, earlier))
    return earlier.unexplained if earlier.doubts_follow_up and goes_on else ""


def _asked_afresh(parsed: Parsed, earlier: Enquiry) -> Enquiry:
    """It keeps the period and, if it is as bare as "and income?", the grouping."""
    new = parsed.enquiry.changed(periods=_periods(parsed, earlier))
    is_bare = not (parsed.signals("how_much", "asking", "whether") or new.grouping)
    is_bare = is_bare and not parsed.enquiry.periods
    is_total = new.subject is Label.SPENDING and new.measure == "total"
    if is_bare and is_total and earlier.subject is Label.SPENDING:
        return new.changed(grouping=earlier.grouping, measure=earlier.measure)
    return new


def _settles(parsed: Parsed, earlier: Enquiry) -> bool:
    if earlier.doubts_date:
        return bool(parsed.enquiry.periods)
    is_of_all = parsed.signals("in_all") and (opens_as_follow_up(parsed) or parsed.signals("my"))
    return bool(parsed.enquiry.included) or parsed.signals("everything") or is_of_all


def _of_the_same_answer(parsed: Parsed, earlier: Enquiry) -> Enquiry | None:
    """A further question about the entries or the groups that were just given."""
    new, signals = parsed.enquiry, parsed.signals
    if new.is_filtered or new.periods or signals("everything", "rest"):
        return None
    if signals("preceding"):
        return earlier.changed(skip=earlier.skip + 1)
    if only_ranks(parsed) and (earlier.grouping or earlier.measure in ("largest", "smallest")):
        measure = "smallest" if signals("least", "smallest") else "largest"
        if earlier.grouping or not parsed.signals("largest", "smallest"):
            return earlier.changed(measure=measure, skip=new.skip, compares=False)
    if signals("compare") and len(earlier.periods) > 1 and not new.grouping:
        return earlier.changed(compares=True)
    if not new.adds_up or new.grouping or new.count or new.directions:
        return None
    is_singled_out = earlier.count == 1 or (earlier.focus and earlier.grouping)
    if (earlier.count or 0) > 1 or (is_singled_out and not signals("total", "average")):
        return earlier.changed(adds_up=True)
    return None


def _merged(parsed: Parsed, earlier: Enquiry) -> Enquiry:
    new, signals = parsed.enquiry, parsed.signals
    if signals("further") and earlier.subject is Label.TRANSACTIONS and not new.periods:
        count = (earlier.count or USUAL_ENTRIES) + (new.count or USUAL_ENTRIES)
        new = new.changed(count=count, measure=earlier.measure)
    if _widens(parsed, earlier):
        earlier = earlier.changed(included=Selection(), excluded=Selection(), bounds=())
    elif signals("rest"):
        earlier = earlier.changed(included=Selection(), excluded=earlier.included)

    subject = new.subject if parsed.names_subject else earlier.subject
    if asks_the_amount(parsed) and not parsed.names_subject:
        # After "when did I pay the rent?", the list itself gives the latest amount.
        is_of_latest = earlier.included and not (earlier.periods or new.is_filtered)
        subject = subject if is_of_latest or earlier.count == 1 else Label.SPENDING
    is_reshaped = subject is not earlier.subject
    is_regrouped = bool(new.grouping) and new.grouping != earlier.grouping
    is_remeasured = is_reshaped or new.measure != "total" or signals("total", "how_much")
    # After the dearest month, "on what?" and "list them" are about that month.
    if earlier.focus and earlier.grouping and (is_reshaped or is_regrouped):
        is_remeasured = True
        earlier = earlier if new.measure == "average" else earlier.changed(periods=(earlier.focus,))
    directions = _directions(new, earlier, subject)
    return Enquiry(
        subject=subject,
        measure=new.measure if is_remeasured else earlier.measure,
        grouping=new.grouping or (None if is_reshaped or signals("total") else earlier.grouping),
        periods=_periods(parsed, earlier),
        assumed=earlier.assumed if _keeps_assumed_period(parsed, earlier) else None,
        included=_included(parsed, earlier.included) - new.excluded,
        excluded=(earlier.excluded - new.included - parsed.selections.restored) | new.excluded,
        directions=directions,
        bounds=new.bounds or earlier.bounds,
        count=new.count or (None if is_remeasured else earlier.count),
        skip=new.skip or (0 if is_remeasured or new.count else earlier.skip),
        adds_up=new.adds_up,
        compares=new.compares or (earlier.compares and not new.periods),
        saves=new.saves or (earlier.saves and len(directions) > 1 and not new.is_filtered),
    )


def _keeps_assumed_period(parsed: Parsed, earlier: Enquiry) -> bool:
    """This month is too short for "each month?", and a few entries give no period to a total."""
    new, signals = parsed.enquiry, parsed.signals
    if (earlier.count or 0) > 1 and new.is_filtered and signals("how_much"):
        return False
    is_totalled = earlier.subject is Label.SPENDING and earlier.measure == "total"
    is_of_all_time = signals("in_all") and is_totalled and not signals("again", "refers")
    return not (is_of_all_time or new.grouping == "month" or new.measure == "average")


def _widens(parsed: Parsed, earlier: Enquiry) -> bool:
    """Once a total has been given, "and in total?" can only ask for that of everything."""
    new, signals = parsed.enquiry, parsed.signals
    if signals("everything"):
        return True
    if not signals("total") or new.periods or new.is_filtered or signals("refers", "again"):
        return False
    if new.directions and earlier.directions and new.directions != earlier.directions:
        return True
    are_totals = all(each.measure == "total" and not each.grouping for each in (earlier, new))
    is_given = are_totals and earlier.subject is Label.SPENDING and len(earlier.periods) == 1
    is_bare = signals("in_all") and not signals("how_much")
    return is_given and (is_bare or "continues" in signals.at(0) or bool(new.directions))


def _directions(new: Enquiry, earlier: Enquiry, subject: Label) -> tuple[Direction, ...]:
    if new.directions:
        return new.directions
    # Salary only comes in, and no other category but transfers ever does.
    if "in" in earlier.directions and set(new.included.categories) - {"transfers"}:
        return ("out",)
    # A list of both kinds has two totals.
    is_summed = subject is Label.SPENDING and earlier.subject is not Label.SPENDING
    is_mixed = not (earlier.directions or earlier.included or new.included or new.grouping)
    return ("out", "in") if is_summed and is_mixed else earlier.directions


def _included(parsed: Parsed, before: Selection) -> Selection:
    said, unwanted = parsed.enquiry.included, set(parsed.enquiry.excluded.categories)
    # After a question about fuel, "except rent" can only be about everything.
    is_widened = bool(unwanted and before.categories) and unwanted.isdisjoint(before.categories)
    if is_widened:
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
        return tuple(dict.fromkeys([*earlier.span, *periods]))
    return periods or earlier.periods
