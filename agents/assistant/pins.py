"""Hides a PIN that was typed into the chat with no word to say that it is one."""

import regex

from agents.advisor.consultation import SUMS
from agents.assistant.conversation import Conversation
from agents.assistant.reading.payees import could_be_name
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import mentioned, phrases
from services.amounts import find_amounts
from services.guardrails.cues import numbers_like
from services.text.words import ascii_digits, words

HIDDEN_PIN = "[PIN]"

_LONGEST_PIN = 6
# A figure that is part of something else: a decimal, a date, a name, a UPI ID or a link.
_JOINED_BEFORE = regex.compile(r"(?:\d[.,/]|[=$€£]|upi://\S*)$", regex.IGNORECASE)
_JOINED_AFTER = regex.compile(r"[.,/]\d|\S*@|k\b", regex.IGNORECASE)
_YEAR = regex.compile(r"(?:19|20)\d\d")
_VERB_REACH = 3


def without_possible_pins(message: str, conversation: Conversation) -> str:
    """Four to six digits alone are a PIN, unless they can answer a question that is open.

    Beside a confirmation they are one in any sentence, unless something shows them to be money.
    """
    plain = ascii_digits(message)
    task = conversation.payment
    for start, end, _kind in reversed(list(numbers_like(plain, "pin"))):
        figure, before, after = plain[start:end], plain[:start], plain[end:]
        if sum(map(str.isdigit, figure)) > _LONGEST_PIN or _is_joined(before, after):
            continue
        alone = not (words(before) or words(after))
        if _answers_the_advisor(figure, conversation):
            continue
        if task and task.payment_id:
            is_pin = not _is_something_else(figure, before, after)
        else:
            is_bare = alone and not (task or conversation.asked)
            is_pin = is_bare or _ends_an_order(figure, before, after)
        if is_pin:
            message = HIDDEN_PIN if alone else f"{message[:start]}{HIDDEN_PIN}{message[end:]}"
    return message


def _is_joined(before: str, after: str) -> bool:
    return bool(_JOINED_BEFORE.search(before) or _JOINED_AFTER.match(after))


def _ends_an_order(figure: str, before: str, after: str) -> bool:
    """As in "Send 500 to Priya, 2468", which has its amount already."""
    if words(after) or figure.endswith("0") or not find_amounts(before):
        return False
    is_order = phrases("verbs", "pay").found_in(before) and not mentioned("subjects", before)
    if not is_order or phrases("paying", "purpose_before").found_in(before):
        return False
    return could_be_name(words(before)[-1]) and not _is_something_else(figure, before, after)


def _is_something_else(figure: str, before: str, after: str) -> bool:
    lead, trail = Sentence(before), Sentence(after)
    if any(at.stop == len(lead.words) for at in lead.find(phrases("figures", "handing"))):
        return False
    # "Send it, 2468" agrees, and "send 2468" orders.
    lead.take(phrases("figures", "assent"))
    clause = lead.clause(range(len(lead.words) - 1, len(lead.words)))
    is_unbroken = not regex.search(r"[,;.!?।]\s*$", before)
    follows = is_unbroken and any(
        places.stop == len(lead.words) for places in lead.find(phrases("figures", "sign_before"))
    )
    ordered = is_unbroken and any(
        places.stop > max(clause.start, len(lead.words) - _VERB_REACH)
        and all(map(_may_part_verb_and_sum, lead.words[places.stop :]))
        for places in lead.find(phrases("verbs", "pay"))
    )
    leads = not regex.match(r"\s*[,;.!?।]", after) and (
        any(places.start == 0 for places in trail.find(phrases("figures", "sign_after")))
        or (trail.words[:1] == ["to"] and any(map(could_be_name, trail.words[1:2])))
        or "@" in after
    )
    is_sent = any(at.start == 0 for at in trail.find(phrases("figures", "weak_sign_after")))
    beside = " ".join([*lead.words[-2:], *trail.words[:1]])
    is_date = bool(mentioned("months", beside)) or lead.words[-1:] in (["in"], ["for"], ["on"])
    is_round = figure.endswith("00") and bool(lead.find(phrases("figures", "weak_sign")))
    is_day = "-" in figure or bool(_YEAR.fullmatch(figure))
    is_sum = follows or ordered or leads or is_round or (is_sent and figure.endswith("0"))
    return is_sum or (is_date and is_day)


def _may_part_verb_and_sum(word: str) -> bool:
    return could_be_name(word) or word in ("her", "him", "them", "another", "only", "just")


def _answers_the_advisor(figure: str, conversation: Conversation) -> bool:
    """A round sum can still answer the advisor after an aside, or beside a waiting payment."""
    awaits_sum = conversation.memories.get("advisor", {}).get("asked") in SUMS
    has_the_floor = conversation.last_speaker == "advisor" or not conversation.payment
    return awaits_sum and has_the_floor and figure.endswith("00")
