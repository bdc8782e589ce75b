"""Decides whether a turn is an enquiry, and whether it can be answered as it stands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from agents.assistant.enquiries.balances import balance
from agents.assistant.enquiries.clauses import Split, split_requests
from agents.assistant.enquiries.enquiry import SUBJECTS, Enquiry, Selection, recall
from agents.assistant.enquiries.follow_ups import completed, is_fragment, opens_as_follow_up
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.leftovers import shortened
from agents.assistant.enquiries.lists import statement, transactions
from agents.assistant.enquiries.parsing import Parsed, parse_enquiry
from agents.assistant.enquiries.signals import Signals
from agents.assistant.enquiries.totals import totals
from agents.assistant.payloads import choice
from agents.assistant.reading.acts import read_act
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.language import Text, _
from services.text.words import words

_ANSWERS: dict[Label, Callable[[Turn, Enquiry, History], Reply]] = {
    Label.BALANCE: balance,
    Label.SPENDING: totals,
    Label.TRANSACTIONS: transactions,
    Label.STATEMENT: statement,
}
_OF_STANDING_ITEMS = {
    Label.REMINDER_ADD,
    Label.REMINDER_CANCEL,
    Label.MANDATE_LIST,
    Label.MANDATE_REVOKE,
}
_QUESTIONS = ("how_much", "count", "whether", "asking")
_FOLLOW_UP_WORDS = 12
_VAGUE_FOLLOW_UP_WORDS = 6


def enquiry_for(turn: Turn) -> Callable[[Turn], Reply] | None:
    """Claims a follow-up, or a question about the ledger that the router may take for a payment."""
    earlier, said = _earlier(turn), words(turn.text)
    if earlier and earlier.unexplained and not _is_paying(turn) and len(said) <= 2:
        if read_act(turn.text) == "yes":
            return partial(_reply, enquiry=earlier.changed(unexplained=""))
    may_follow = earlier is not None and len(said) <= _FOLLOW_UP_WORDS
    # Most turns are spared the reading of the ledger.
    if not (may_follow or _may_enquire(Signals(said))):
        return None
    split = split_requests(turn.text)
    if split.orders_first:
        return None
    history = History.of(turn)
    parsed = _parse(turn, split, history)
    if (may_follow and _follows(turn, parsed)) or _asks_of_the_ledger(turn, parsed):
        return partial(_answer, parsed=parsed, history=history)
    return None


def answer_enquiry(turn: Turn) -> Reply:
    history = History.of(turn)
    return _answer(turn, _parse(turn, split_requests(turn.text), history), history)


def _parse(turn: Turn, split: Split, history: History) -> Parsed:
    earlier = _earlier(turn)
    if earlier:
        parsed = parse_enquiry(split, history, earlier.subject)
        if is_fragment(parsed) and (turn.label is not Label.BALANCE or _changes_something(parsed)):
            return parsed
    return parse_enquiry(split, history, turn.label)


def _earlier(turn: Turn) -> Enquiry | None:
    """From the banking specialist's slot, whichever specialist is asking."""
    return recall(turn.memories.get("banking", {})) if turn.last_speaker == "banking" else None


def _is_paying(turn: Turn) -> bool:
    return turn.payment is not None and not turn.payment.ended


def _may_enquire(signals: Signals) -> bool:
    is_question = signals(*_QUESTIONS) and signals("past")
    return is_question or signals("entries", "sums", "balance", "statement")


def _asks_of_the_ledger(turn: Turn, parsed: Parsed) -> bool:
    signals, enquiry = parsed.signals, parsed.enquiry
    if signals("refusal") and turn.label not in SUBJECTS:
        return False
    if signals(*_QUESTIONS) and signals("past") and enquiry.directions:
        if turn.label.starts_payment or turn.label in SUBJECTS or not enquiry.unexplained:
            return True
        if not turn.stands_alone and signals("how_much") and signals("my"):
            return not signals("getting", "making")
    if signals("order", "order_first") or parsed.unused or turn.label in _OF_STANDING_ITEMS:
        return False
    # "A payment to Meena" may be an order, and "my income is 50,000" is no question.
    is_plural = any("one" not in mark.signals for mark in signals.of("entries"))
    if enquiry.unexplained:
        is_dated = bool(enquiry.periods) or enquiry.doubts_date
        is_free = not turn.stands_alone or turn.label is Label.ADVICE_EXPLORE
        return is_free and is_dated and is_plural and signals("asking")
    if signals("balance", "statement"):
        return turn.label.starts_payment and bool(parsed.other_request)
    if signals("entries") and not _has_exact_amount(enquiry):
        is_ranked = signals("latest", "largest", "smallest") and not turn.payment
        is_asked = signals(*_QUESTIONS) or bool(enquiry.periods) or not turn.label.starts_payment
        return is_ranked or (is_plural and (is_asked or "payments" in words(turn.text)))
    return signals("sums") and not enquiry.bounds and (bool(enquiry.periods) or signals("how_much"))


def _has_exact_amount(enquiry: Enquiry) -> bool:
    return any(bound.comparison == "exactly" for bound in enquiry.bounds)


def _follows(turn: Turn, parsed: Parsed) -> bool:
    signals, enquiry = parsed.signals, parsed.enquiry
    if signals("order", "order_first", "refusal") or turn.label is Label.BENEFICIARIES:
        return False
    if _is_paying(turn) and not enquiry.periods and not enquiry.included.categories:
        return False
    is_led = opens_as_follow_up(parsed)
    if enquiry.unexplained or parsed.unused:
        is_short = len(words(turn.text)) <= _VAGUE_FOLLOW_UP_WORDS
        is_free = turn.label in SUBJECTS or turn.label in (
            Label.OUT_OF_SCOPE,
            Label.UNCLEAR_BANKING,
        )
        is_tied = is_led or signals("except_before", "except_after")
        return is_short and is_free and is_tied and not parsed.unused
    if _has_exact_amount(enquiry):
        return False
    return _changes_something(parsed) and (is_led or is_fragment(parsed))


def _changes_something(parsed: Parsed) -> bool:
    enquiry = parsed.enquiry
    said = enquiry.periods or enquiry.grouping or enquiry.directions or parsed.selections.restored
    reshapes = parsed.names_subject or parsed.signals("everything")
    return bool(said or enquiry.is_filtered or reshapes)


def _answer(turn: Turn, parsed: Parsed, history: History) -> Reply:
    enquiry, earlier = parsed.enquiry, _earlier(turn)
    if parsed.signals("refusal"):
        return Reply([_("All right, I will not show that.")], "Asked not to.", enquiry.subject)
    if earlier and (_changes_something(parsed) or opens_as_follow_up(parsed)):
        enquiry = completed(parsed, earlier)
    enquiry = _with_what_is_implied(enquiry, parsed.signals, history)
    is_future = bool(enquiry.periods) and min(enquiry.periods)[0] > turn.today
    if enquiry.unexplained and not is_future:
        reply = _doubt(enquiry, _understood_part(parsed, history))
    else:
        reply = _reply(turn, enquiry, history)
    notes: list[Text] = []
    if parsed.unused:
        notes.append(
            _(
                "That is your account in this sandbox bank. I did not use the words “{words}”.",
                words=parsed.unused,
            )
        )
    if parsed.other_request:
        notes.append(
            _(
                "You also said “{words}”. I have not done that part: please ask for it separately.",
                words=shortened(parsed.other_request),
            )
        )
    return replace(reply, sentences=[*reply.sentences, *notes])


def _with_what_is_implied(enquiry: Enquiry, signals: Signals, history: History) -> Enquiry:
    wanted = enquiry.included
    if signals("transfer") and enquiry.subject is not Label.STATEMENT and not wanted:
        enquiry = enquiry.changed(included=Selection(categories=("transfers",)))
    # "More than last month?" names only one side of the comparison.
    one_sided = len(enquiry.periods) == 1 and len(wanted.categories + wanted.names) < 2
    if signals("compare") and one_sided and len(enquiry.directions) < 2:
        this_month = (history.today.replace(day=1), history.today)
        if enquiry.periods[0][1] < this_month[0] and enquiry.subject is Label.SPENDING:
            enquiry = enquiry.changed(periods=(*enquiry.periods, this_month))
    return enquiry


def _reply(turn: Turn, enquiry: Enquiry, history: History | None = None) -> Reply:
    reply = _ANSWERS[enquiry.subject](turn, enquiry, history or History.of(turn))
    return replace(reply, label=enquiry.subject, memory=reply.memory or enquiry.as_memory())


def _understood_part(parsed: Parsed, history: History) -> str:
    """To offer on a button, if it is a whole question that would be answered."""
    enquiry = parsed.enquiry
    if is_fragment(parsed) or enquiry.subject is Label.BALANCE:
        return ""
    if enquiry.doubts_date and not (enquiry.periods or enquiry.is_filtered):
        return ""
    again = parse_enquiry(Split(parsed.understood), history, enquiry.subject)
    return "" if again.enquiry.unexplained or is_fragment(again) else parsed.understood


def _doubt(enquiry: Enquiry, offer: str) -> Reply:
    if enquiry.doubts_date:
        text = _(
            "I could not read “{words}” as a date or a period, so I have not given a figure. "
            "Which dates do you mean?",
            words=enquiry.unexplained,
        )
    else:
        text = _(
            "I cannot do the part “{words}”, so I have not given a figure. I can look up your "
            "account by date, category, amount, or a shop or person in its history.",
            words=enquiry.unexplained,
        )
    return Reply(
        [text],
        "Some words were not understood.",
        enquiry.subject,
        choice([offer]) if offer else None,
        memory=enquiry.as_memory(),
    )
