"""Decides whether a turn is an enquiry, and whether it can be answered as it stands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from agents.assistant.enquiries import claims
from agents.assistant.enquiries.balances import balance
from agents.assistant.enquiries.clauses import Split, split_requests
from agents.assistant.enquiries.enquiry import Enquiry, Selection, recall
from agents.assistant.enquiries.follow_ups import completed, passed_over
from agents.assistant.enquiries.fragments import (
    asks_of_the_figures,
    asks_the_amount,
    changes_something,
    is_fragment,
    opens_as_follow_up,
)
from agents.assistant.enquiries.history import History
from agents.assistant.enquiries.leftovers import shortened
from agents.assistant.enquiries.lists import statement, transactions
from agents.assistant.enquiries.parsing import Parsed, parse_enquiry
from agents.assistant.enquiries.relative_periods import counterpart
from agents.assistant.enquiries.signals import Signals
from agents.assistant.enquiries.totals import totals
from agents.assistant.payloads import choice, not_done
from agents.assistant.reading.acts import read_act
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.language import Text, _, show
from services.text.words import words

_ANSWERS: dict[Label, Callable[[Turn, Enquiry, History], Reply]] = {
    Label.BALANCE: balance,
    Label.SPENDING: totals,
    Label.TRANSACTIONS: transactions,
    Label.STATEMENT: statement,
}
# A thank-you, or a message that was declined, does not change the subject.
_KEEP_THE_SUBJECT = ("banking", "greeting", "decline")
_FOLLOW_UP_WORDS = 12
_NOT_SHOPS = Selection(categories=("rent", "transfers"))


def enquiry_for(turn: Turn) -> Callable[[Turn], Reply] | None:
    """Claims a follow-up, or a question about the ledger that the router may take for a payment."""
    earlier, said = _earlier(turn), words(turn.text)
    has_asked = turn.last_speaker == "banking" and not claims.is_paying(turn)
    if (
        earlier
        and earlier.unexplained
        and has_asked
        and len(said) <= 2
        and read_act(turn.text) == "yes"
    ):
        return partial(_reply, enquiry=earlier.changed(unexplained="", guess=None))
    may_follow = earlier is not None and len(said) <= _FOLLOW_UP_WORDS
    # Most turns are spared the reading of the ledger.
    if not (may_follow or claims.may_enquire(Signals(said))):
        return None
    split = split_requests(turn.text)
    if split.orders_first:
        return None
    history = History.of(turn)
    parsed = _parse(turn, split, history)
    # After a balance, "and fuel?" can only go back to an earlier subject.
    if earlier and earlier.subject is Label.BALANCE and parsed.signals("category"):
        may_follow = may_follow and parsed.names_subject
    follows = earlier and may_follow and claims.follows(turn, parsed, earlier)
    if follows or claims.asks_of_the_ledger(turn, parsed):
        return partial(_answer, parsed=parsed, history=history)
    return None


def answer_enquiry(turn: Turn) -> Reply:
    history = History.of(turn)
    return _answer(turn, _parse(turn, split_requests(turn.text), history), history)


def _parse(turn: Turn, split: Split, history: History) -> Parsed:
    earlier = _earlier(turn)
    if earlier:
        parsed = parse_enquiry(split, history, earlier.subject, earlier)
        leans = asks_the_amount(parsed) or (changes_something(parsed) and not parsed.names_account)
        if is_fragment(parsed) and (turn.label is not Label.BALANCE or leans):
            return parsed
    return parse_enquiry(split, history, turn.label, earlier)


def _earlier(turn: Turn) -> Enquiry | None:
    """From the banking specialist's slot, whichever specialist is asking."""
    is_fresh = turn.last_speaker in _KEEP_THE_SUBJECT
    return recall(turn.memories.get("banking", {})) if is_fresh else None


def _answer(turn: Turn, parsed: Parsed, history: History) -> Reply:
    enquiry, earlier = parsed.enquiry, _earlier(turn)
    if parsed.signals("refusal") and not (enquiry.unexplained or parsed.unused):
        return Reply([_("All right, I will not show that.")], "Asked not to.", enquiry.subject)
    if claims.is_about_products(parsed):
        return _offer_of_products(turn)
    notes: list[Text] = []
    leans = changes_something(parsed) or opens_as_follow_up(parsed)
    if earlier and (leans or asks_of_the_figures(parsed, earlier)):
        enquiry = completed(parsed, earlier)
        if words_left := passed_over(parsed, earlier):
            notes.append(_("This is without “{words}”, which I could not do.", words=words_left))
    enquiry = _with_what_is_implied(enquiry, parsed.signals, history)
    is_future = bool(enquiry.periods) and min(enquiry.periods)[0] > turn.today
    if enquiry.unexplained and not is_future:
        reply = _doubt(enquiry, _understood_part(parsed, history))
    else:
        reply = _reply(turn, enquiry, history)
    if parsed.unused:
        notes.append(
            _(
                "That is your account in this sandbox bank. I did not use the words “{words}”.",
                words=parsed.unused,
            )
        )
    if parsed.other_request:
        notes.append(not_done(shortened(parsed.other_request)))
    return replace(reply, sentences=[*reply.sentences, *notes])


def _offer_of_products(turn: Turn) -> Reply:
    text = _(
        "That sounds like a question about the accounts on offer, rather than about yours. "
        "I can compare them for you."
    )
    offer = choice([show(_("Compare savings accounts"), turn.language)])
    return Reply([text], "Not about the ledger.", Label.UNCLEAR_BANKING, offer)


def _with_what_is_implied(enquiry: Enquiry, signals: Signals, history: History) -> Enquiry:
    wanted = enquiry.included
    if signals("transfer") and enquiry.subject is not Label.STATEMENT and not wanted:
        enquiry = enquiry.changed(included=Selection(categories=("transfers",)))
    if signals("shop") and enquiry.grouping == "name" and not wanted:
        enquiry = enquiry.changed(excluded=enquiry.excluded | _NOT_SHOPS)
    # After one grocer, "the others" are the other grocers.
    if signals("peers") and enquiry.excluded.names and not wanted:
        category_of = history.categories_by_name()
        kinds = {category_of[name] for name in enquiry.excluded.names if name in category_of}
        enquiry = enquiry.changed(included=Selection(categories=tuple(sorted(kinds))))
    is_of_all_time = signals("in_all") or (signals("total") and bool(wanted.names))
    if is_of_all_time and not enquiry.span and enquiry.subject is not Label.BALANCE:
        enquiry = enquiry.changed(assumed=history.whole)
    # "More than last month?" names only one side of the comparison.
    one_sided = len(enquiry.periods) == 1 and len(wanted.categories + wanted.names) < 2
    is_plain = enquiry.subject is Label.SPENDING and not enquiry.grouping
    if signals("compare") and one_sided and is_plain and len(enquiry.directions) < 2:
        other = counterpart(enquiry.periods[0], history.today)
        enquiry = enquiry.changed(periods=(*enquiry.periods, *filter(None, [other])))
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
