"""Lists of transactions, and statements."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from agents.assistant.bank import Entry
from agents.assistant.enquiries import wording
from agents.assistant.enquiries.averages import mean
from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.enquiries.guesses import verdict
from agents.assistant.enquiries.history import History, name_in, total_of, totals_by
from agents.assistant.enquiries.periods import covered, cut_into, this_month, told
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.reading.when import DAY
from agents.assistant.turn import Reply, Turn
from services import bounds
from services.language import Text, _, show

USUAL_ENTRIES = 10
_USUAL_STATEMENT = timedelta(days=29)
_KINDS = {"out": _("Payments out"), "in": _("Payments in")}
_ENDS = {"largest": _("largest"), "smallest": _("smallest"), "earliest": _("earliest")}


def transactions(turn: Turn, enquiry: Enquiry, history: History) -> Reply:
    is_ranked = enquiry.measure in ("largest", "smallest") and not enquiry.included
    is_monthly = (is_ranked or enquiry.measure == "count") and enquiry.grouping != "month"
    usual = this_month(history) if is_monthly else history.whole
    periods, notes = covered(enquiry, history, usual)
    if not periods:
        return Reply(notes, "The ledger does not cover that period.")
    enquiry = enquiry.changed(assumed=None if enquiry.periods else periods[0])
    if enquiry.grouping == "month":
        periods = [month for each in periods for month in cut_into("month", history.within(each))]
    usual_count = bounds.LISTED_ENTRIES if enquiry.periods else USUAL_ENTRIES
    count = min(enquiry.count or usual_count, max(bounds.LISTED_ENTRIES // len(periods), 1))
    sentences = [*verdict(enquiry, periods, history), *wording.whole_category_notes(enquiry)]
    listed: dict[int, Entry] = {}
    for period in periods:
        found = history.matching(enquiry, [period])
        shown = _in_order(enquiry, found)[enquiry.skip :][:count]
        sentences += _sentences(enquiry, told(enquiry, period, history), found, shown)
        # Two entries can be equal in every field, and overlapping periods share entries.
        listed |= {id(entry): entry for entry in shown}
    matched = len(history.matching(enquiry, periods))
    data = {
        "type": "transactions",
        "transactions": list(map(_row, listed.values())),
        "start": min(start for start, _end in periods).isoformat(),
        "end": max(end for _start, end in periods).isoformat(),
        "count": matched,
        "truncated": len(listed) < matched,
        "filters": wording.filters_json(enquiry, turn.language),
    }
    sentences += notes
    days = [entry.day for entry in listed.values()]
    memory = enquiry.changed(focus=(days[0], days[0]) if len(days) == 1 else None).as_memory()
    return Reply(sentences, f"Listed {len(listed)} entries.", structured_data=data, memory=memory)


def statement(turn: Turn, enquiry: Enquiry, history: History) -> Reply:
    usual = (turn.today - _USUAL_STATEMENT, turn.today)
    if enquiry.is_filtered or len(enquiry.directions) == 1:
        reply = transactions(turn, enquiry.changed(periods=enquiry.periods or (usual,)), history)
        note = _("A statement holds every transaction, so I have listed the matching ones instead.")
        data = reply.structured_data
        return Reply([*reply.sentences, *([note] if data else [])], reply.decision, None, data)
    periods, notes = covered(enquiry, history, usual)
    if not periods:
        return Reply(notes, "The ledger does not cover that period.")
    start, end = min(periods)
    for following, last in sorted(periods):
        if following > end + DAY:
            return _ask_which_statement(turn, periods)
        end = max(end, last)
    found = turn.bank.statement(turn.customer_id, start, end)
    period = {"start": found.start.isoformat(), "end": found.end.isoformat()}
    text = _(
        "Here is your statement from {start} to {end}. The closing balance is {amount}.",
        start=found.start,
        end=found.end,
        amount=rupees(found.closing),
    )
    return Reply(
        [text, *notes],
        f"A statement of {len(found.entries)} entries.",
        structured_data={"type": "statement", **period},
        statement_data={
            "account_id": found.account_id,
            **period,
            "opening": figure(found.opening),
            "closing": figure(found.closing),
            "transactions": list(map(_row, found.entries)),
        },
    )


def _ask_which_statement(turn: Turn, periods: Sequence[Period]) -> Reply:
    labels = [
        show(_("Statement {period}", period=wording.during(p)), turn.language) for p in periods
    ]
    options = [{"label": label, "message": label} for label in labels]
    question = _("A statement covers one unbroken period. Which would you like?")
    data = {"type": "choice", "options": options}
    return Reply([question], "Asked which period.", structured_data=data)


def _in_order(enquiry: Enquiry, entries: list[Entry]) -> list[Entry]:
    if enquiry.measure in ("largest", "smallest"):
        return sorted(entries, key=lambda e: abs(e.amount), reverse=enquiry.measure == "largest")
    return entries[::-1] if enquiry.measure == "earliest" else entries


def _sentences(
    enquiry: Enquiry, during: Text, found: Sequence[Entry], shown: Sequence[Entry]
) -> Iterator[Text]:
    kind = _KINDS[enquiry.directions[0]] if len(enquiry.directions) == 1 else _("Transactions")
    if filters := wording.filters(enquiry):
        kind = Text("{kind} ({filters})", {"kind": kind, "filters": filters})
    terms = {"kind": kind, "period": during, "found": len(found)}
    if not found:
        yield _("{kind} {period}: none found.", **terms)
        return
    is_narrowed = enquiry.is_filtered or len(enquiry.directions) == 1
    if is_narrowed and not enquiry.count and len({entry.amount < 0 for entry in found}) == 1:
        amount = rupees(total_of(found))
        yield _("{kind} {period}: {found} found, totalling {amount}.", amount=amount, **terms)
        if len(enquiry.included.names) > 1 and len(found) > 1:
            yield wording.breakdown(totals_by(name_in, found), {})
    else:
        yield _("{kind} {period}: {found} found.", **terms)
    if not shown:
        return
    if len(shown) < len(found):
        yield _which_are_shown(enquiry, len(shown))
    if enquiry.count and enquiry.adds_up and len(shown) > 1:
        yield _added_up(shown)
    elif len(shown) == 1 or enquiry.measure in ("largest", "smallest"):
        yield wording.described(shown[0])
    elif enquiry.included and not enquiry.periods and enquiry.measure == "total":
        yield wording.latest(shown[0])


def _which_are_shown(enquiry: Enquiry, count: int) -> Text:
    end = _ENDS.get(enquiry.measure, _("latest"))
    if enquiry.skip:
        return _(
            "Here is number {place}, counting from the {end}.", place=enquiry.skip + 1, end=end
        )
    if count == 1:
        return _("Here is the {end}.", end=end)
    return _("Here are the {count} {end}.", count=count, end=end)


def _added_up(shown: Sequence[Entry]) -> Text:
    sums = totals_by(lambda entry: "out" if entry.amount < 0 else "in", shown)
    if len(sums) > 1:
        return _("Of those shown: {shares}.", shares=wording.shares(sums, _KINDS))
    total = total_of(shown)
    return _(
        "They add up to {amount}, an average of {mean}.",
        amount=rupees(total),
        mean=rupees(mean(total, len(shown))),
    )


def _row(entry: Entry) -> Json:
    return {
        "date": entry.day.isoformat(),
        "description": entry.description,
        "category": entry.category,
        "amount": figure(entry.amount),
        "balance": figure(entry.balance),
    }
