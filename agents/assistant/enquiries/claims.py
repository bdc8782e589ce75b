"""Whether a turn is an enquiry, whatever label the router gave it."""

from agents.assistant.enquiries.enquiry import SUBJECTS, Enquiry
from agents.assistant.enquiries.fragments import (
    asks_of_the_figures,
    changes_something,
    is_fragment,
    opens_as_follow_up,
)
from agents.assistant.enquiries.parsing import Parsed
from agents.assistant.enquiries.signals import Signals
from agents.assistant.guide_memory import follow_up as guide_follow_up
from agents.assistant.reading.upi import has_wake_word
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Turn
from services.text.words import words

_OF_STANDING_ITEMS = {
    Label.REMINDER_ADD,
    Label.REMINDER_CANCEL,
    Label.MANDATE_LIST,
    Label.MANDATE_REVOKE,
}
_OF_TROUBLE = {
    Label.LOST_CARD,
    Label.FRAUD,
    Label.CARD_DECLINED,
    Label.PAYMENT_FAILED,
    Label.SUPPORT_OTHER,
}
_QUESTIONS = ("how_much", "count", "whether", "asking")
_OF_A_RANK = ("latest", "largest", "smallest")
_OF_A_SEARCH = ("how_much", "count", "showing", *_OF_A_RANK)
_ORDERS = ("order", "order_first")
_VAGUE_FOLLOW_UP_WORDS = 6
_FOLLOW_UP_FILLERS = 2


def is_paying(turn: Turn) -> bool:
    return turn.payment is not None and not turn.payment.ended


def may_enquire(signals: Signals) -> bool:
    """A cheap test, made before the ledger is read."""
    is_asked = signals(*_QUESTIONS, "most", "least", "largest", "smallest")
    is_question = is_asked and signals("past", "category", "spend", "net")
    is_of_income = signals("category") and signals("in")
    return is_question or is_of_income or signals("entries", "sums", "balance", "statement")


def asks_of_the_ledger(turn: Turn, parsed: Parsed) -> bool:
    signals, enquiry = parsed.signals, parsed.enquiry
    if turn.label not in SUBJECTS and (signals("refusal") or _is_unspecific(turn, parsed)):
        return False
    if _asks_what_happened(turn, parsed):
        return True
    if signals("share") and signals("my") and signals("spend") and not turn.stands_alone:
        return True
    is_whole = not (enquiry.unexplained or parsed.unused or signals("order"))
    if is_whole and not turn.stands_alone and _asks_for_a_figure(parsed):
        return True
    if signals(*_ORDERS) or parsed.unused or turn.label in _OF_STANDING_ITEMS:
        return False
    if enquiry.unexplained:
        is_dated = bool(enquiry.periods) or enquiry.doubts_date
        is_free = not turn.stands_alone or turn.label is Label.ADVICE_EXPLORE
        is_listing = turn.label.starts_payment and signals("showing")
        return _is_plural(signals) and (is_listing or (is_free and is_dated and signals("asking")))
    if signals("balance", "statement"):
        return turn.label.starts_payment and bool(parsed.other_request)
    if signals("entries") and not _has_exact_amount(enquiry):
        return _asks_for_entries(turn, parsed)
    # "My income is 50,000" is no question, and nor is "my rent".
    if signals("sums"):
        return not enquiry.bounds and (
            bool(enquiry.periods) or signals("how_much", "which", "average")
        )
    is_mine = signals("my", "past") or bool(enquiry.periods)
    is_asked = signals("how_much", "count") or (signals("in", "whether") and signals("past"))
    return is_mine and is_asked and bool(enquiry.included) and not turn.stands_alone


def follows(turn: Turn, parsed: Parsed, earlier: Enquiry) -> bool:
    """Whether it changes a part of the last enquiry."""
    signals, enquiry = parsed.signals, parsed.enquiry
    if signals(*_ORDERS, "refusal") or turn.label is Label.BENEFICIARIES:
        return False
    # With a payment waiting, "Priya instead" corrects that, but "and Priya?" asks again.
    is_of_history = enquiry.periods or enquiry.included.categories or "continues" in signals.at(0)
    if is_paying(turn) and not is_of_history:
        return False
    is_led = opens_as_follow_up(parsed)
    if not is_led and _is_another_request(turn, parsed):
        return False
    if enquiry.unexplained or parsed.unused:
        is_short = len(words(turn.text)) <= _VAGUE_FOLLOW_UP_WORDS
        is_free = turn.label in (*SUBJECTS, Label.OUT_OF_SCOPE, Label.UNCLEAR_BANKING)
        is_tied = "lead" in signals.at(0) or signals("except_before", "except_after", "refers")
        is_meant = is_short and is_free and is_tied and not parsed.unused
        return is_meant and bool(
            enquiry.periods or enquiry.is_filtered or not guide_follow_up(turn)
        )
    if _has_exact_amount(enquiry):
        return False
    if asks_of_the_figures(parsed, earlier):
        return True
    return changes_something(parsed) and (is_led or is_fragment(parsed))


def is_about_products(parsed: Parsed) -> bool:
    """The router hears a balance in "which account has no minimum balance?"."""
    signals, enquiry = parsed.signals, parsed.enquiry
    is_of_history = enquiry.periods or (signals("my") and signals("past"))
    return signals("product") and not (is_of_history or signals("entries", "sums"))


def _is_another_request(turn: Turn, parsed: Parsed) -> bool:
    """Every word of "how are we today" or "hello UPI" could also be part of a follow-up."""
    signals, enquiry = parsed.signals, parsed.enquiry
    if turn.label is Label.GREETING and signals("asking", "whether"):
        return True
    is_wordy = len(list(signals.of("filler"))) > _FOLLOW_UP_FILLERS
    if turn.label is Label.OUT_OF_SCOPE and is_wordy and not signals(*_OF_A_SEARCH, "refers"):
        return True
    is_of_paying = turn.label.starts_payment or turn.label is Label.SUPPORT_OTHER
    is_of_transfers = enquiry.included.categories == ("transfers",) and len(signals.marks) > 1
    if is_of_paying and is_of_transfers and not (enquiry.periods or signals("narrows", "past")):
        return True
    return has_wake_word(turn.text) or "@" in turn.text


def _asks_for_a_figure(parsed: Parsed) -> bool:
    signals, enquiry = parsed.signals, parsed.enquiry
    if enquiry.subject is Label.BALANCE:
        return signals("holding") and signals("how_much") and bool(enquiry.periods)
    if signals("largest", "smallest") and enquiry.included and enquiry.periods:
        return True
    is_asked = signals("how_much", "count", "most", "least", "which")
    is_mine = signals("my", "past") or bool(enquiry.periods) or signals("most", "least")
    is_of_money = signals("spend", "net") or bool(enquiry.included and enquiry.directions)
    return is_asked and is_mine and is_of_money


def _is_unspecific(turn: Turn, parsed: Parsed) -> bool:
    """As "how are things" is, and "where is my transfer" when it sounds like a complaint."""
    signals, enquiry = parsed.signals, parsed.enquiry
    if enquiry.periods or enquiry.included.names:
        return False
    # "Show me deposits" is about products.
    if turn.label is Label.ADVICE_EXPLORE and not signals("my", "past", *_OF_A_RANK):
        return True
    is_vague = signals("vague") and not (signals("past") and signals("my"))
    return is_vague or (turn.label in _OF_TROUBLE and not signals(*_OF_A_SEARCH))


def _asks_what_happened(turn: Turn, parsed: Parsed) -> bool:
    signals, enquiry = parsed.signals, parsed.enquiry
    if not (signals(*_QUESTIONS) and signals("past") and enquiry.directions):
        return False
    if turn.label.starts_payment or turn.label in SUBJECTS or not enquiry.unexplained:
        return True
    is_mine = signals("how_much") and signals("my") and not signals("getting", "making")
    return not turn.stands_alone and (is_mine or bool(enquiry.included.names))


def _asks_for_entries(turn: Turn, parsed: Parsed) -> bool:
    """A single one, as in "a payment to Meena", may be an order."""
    signals = parsed.signals
    is_ranked = signals(*_OF_A_RANK) and not turn.payment
    is_asked = signals(*_QUESTIONS) or bool(parsed.enquiry.periods) or not turn.label.starts_payment
    return is_ranked or (_is_plural(signals) and (is_asked or "payments" in words(turn.text)))


def _is_plural(signals: Signals) -> bool:
    return any("one" not in mark.signals for mark in signals.of("entries"))


def _has_exact_amount(enquiry: Enquiry) -> bool:
    return any(bound.comparison == "exactly" for bound in enquiry.bounds)
