"""Lists of transactions, and statements."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from agents.assistant.bank import Entry
from agents.assistant.enquiries import wording
from agents.assistant.enquiries.enquiry import Enquiry, Period
from agents.assistant.enquiries.history import History, name_in, short_name, total_of, totals_by
from agents.assistant.enquiries.periods import covered, cut_into, this_month
from agents.assistant.messages import Json
from agents.assistant.payloads import figure, rupees
from agents.assistant.reading.when import DAY
from agents.assistant.turn import Reply, Turn
from services import bounds
from services.language import Text, _, show

USUAL_ENTRIES = 10
_USUAL_STATEMENT = timedelta(days=29)
_KINDS = {"out": _("Payments out"), "in": _("Payments in")}


def transactions(turn: Turn, enquiry: Enquiry, history: History) -> Reply:
    is_monthly = enquiry.measure in ("count", "largest", "smallest") and not enquiry.grouping
    usual = this_month(history) if is_monthly else (history.first_day, turn.today)
    periods, notes = covered(enquiry, history, usual)
    if not periods:
        return Reply(notes, "The ledger does not cover that period.")
    if enquiry.grouping == "month":
        periods = [m for a, b in periods for m in cut_into("month", (max(a, history.first_day), b))]
    usual_count = bounds.LISTED_ENTRIES if enquiry.periods else USUAL_ENTRIES
    count = min(enquiry.count or usual_count, max(bounds.LISTED_ENTRIES // len(periods), 1))
    sentences = list(wording.whole_category_notes(enquiry))
    listed: dict[int, Entry] = {}
    for period in periods:
        found = history.matching(enquiry, [period])
        shown = _in_order(enquiry, found)[:count]
        sentences += _sentences(enquiry, period, found, shown)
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
    return Reply(sentences, f"Listed {len(listed)} entries.", structured_data=data)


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
    enquiry: Enquiry, period: Period, found: Sequence[Entry], shown: Sequence[Entry]
) -> Iterator[Text]:
    during = wording.during(period)
    if filters := wording.filters(enquiry):
        during = Text("{period} ({filters})", {"period": during, "filters": filters})
    kind = _KINDS[enquiry.directions[0]] if len(enquiry.directions) == 1 else _("Transactions")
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
    if len(shown) < len(found):
        yield {
            "largest": _("Only the largest: {count} shown.", count=len(shown)),
            "smallest": _("Only the smallest: {count} shown.", count=len(shown)),
            "earliest": _("Only the earliest: {count} shown.", count=len(shown)),
        }.get(enquiry.measure, _("Only the latest: {count} shown.", count=len(shown)))
    if enquiry.count and enquiry.adds_up and len(shown) > 1:
        sums = totals_by(lambda entry: "out" if entry.amount < 0 else "in", shown)
        yield _("Of those shown: {shares}.", shares=wording.shares(sums, _KINDS))
    elif len(shown) == 1 or enquiry.measure in ("largest", "smallest"):
        yield _described(shown[0])
    elif enquiry.included and not enquiry.periods and enquiry.measure == "total":
        yield _("The latest: {entry}", entry=_described(shown[0]))


def _described(entry: Entry) -> Text:
    name = short_name(name_in(entry))
    about = {"amount": rupees(abs(entry.amount)), "name": name, "day": entry.day}
    if entry.amount < 0:
        return _("You paid {amount} to {name} on {day}.", **about)
    return _("You received {amount} from {name} on {day}.", **about)


def _row(entry: Entry) -> Json:
    return {
        "date": entry.day.isoformat(),
        "description": entry.description,
        "category": entry.category,
        "amount": figure(entry.amount),
        "balance": figure(entry.balance),
    }
