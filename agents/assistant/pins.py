"""Spots a PIN typed into the chat with no word to say that it is one."""

import regex

from agents.advisor.consultation import SUMS
from agents.assistant.conversation import Conversation
from agents.assistant.cues import other_words
from agents.assistant.reading.acts import read_act
from services.amounts import find_amounts
from services.text.words import ascii_digits, spaced_words

HIDDEN_PIN = "[PIN]"

_DIGITS = regex.compile(r"(?P<before>[^\d₹]*?)\d(?:[ -]?\d){3,5}(?P<after>[^\d₹]*)")


def is_bare_pin(message: str, conversation: Conversation) -> bool:
    """Four to six digits alone are a PIN, unless they can answer a question that is open.

    Beside a confirmation they always are, with or without a "yes", unless the advisor has
    asked for a sum since.
    """
    found = _DIGITS.fullmatch(ascii_digits(message))
    if not found or "/-" in message or any(amount.currency for amount in find_amounts(message)):
        return False
    rest = spaced_words(f"{found['before']} {found['after']}")
    task = conversation.payment
    if not rest and _answers_the_advisor(ascii_digits(message), conversation):
        return False
    if task and task.payment_id:
        only_assent = all(read_act(word) == "yes" for word in other_words(rest))
        return not rest or (read_act(rest) == "yes" and only_assent)
    return not (rest or task or conversation.asked)


def _answers_the_advisor(digits: str, conversation: Conversation) -> bool:
    """A round sum can still answer the advisor after an aside, or beside a waiting payment."""
    awaits_sum = conversation.memories.get("advisor", {}).get("asked") in SUMS
    has_the_floor = conversation.last_speaker == "advisor" or not conversation.payment
    return awaits_sum and has_the_floor and digits.endswith("00")
