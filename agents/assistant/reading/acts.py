"""Short answers: yes, no, cancel, resume, or one of the options just offered."""

from collections.abc import Sequence
from typing import Literal

from agents.assistant.reading.payees import find_payees
from agents.assistant.reading.vocabulary import mentioned, phrases
from services.amounts import find_amounts
from services.text.words import spaced_words, words

Act = Literal["yes", "no", "cancel", "resume"]
_STRONGEST_FIRST: tuple[Act, ...] = ("cancel", "no", "resume", "yes")


def read_act(text: str) -> Act | None:
    """The act, when the message is nothing more: "no, make it 700" is a correction."""
    found: list[Act] = []
    if phrases("acts", "keep").found_in(text):
        found.append("resume")
        text = phrases("acts", "keep").removed_from(text)
    for act in _STRONGEST_FIRST:
        if phrases("acts", act).found_in(text):
            found.append(act)
            text = phrases("acts", act).removed_from(text)
    rest = phrases("filler", "answer").removed_from(text)
    return found[0] if found and not rest else None


def read_choice(text: str, options: Sequence[str]) -> int | None:
    """The index of the option chosen by name, by position or by number."""
    labels = [spaced_words(option) for option in options]
    if spaced_words(text) in labels:
        return labels.index(spaced_words(text))
    if len(named := find_payees(text, options)) == 1:
        return options.index(named[0])
    # In "the second Ravi", the name fits both.
    rest = [word for word in words(text) if not find_payees(word, named)]
    return read_position(" ".join(rest) if named else text, len(options))


def read_position(text: str, count: int) -> int | None:
    """The index that "2" or "the second one" gives, when the text says nothing more."""
    rest = phrases("filler", "choice").removed_from(text)
    positions = mentioned("positions", text)
    if len(positions) == 1:
        position = int(positions[0]) or count
        rest = phrases("positions", positions[0]).removed_from(rest)
        rest = phrases("payees", "common").removed_from(rest)
        if phrases("filler", "answer").removed_from(rest) not in ("", "one"):
            return None
    else:
        amounts = find_amounts(rest)
        if len(amounts) != 1 or amounts[0].currency or amounts[0].value % 1:
            return None
        position = int(amounts[0].value)
        around = f"{rest[: amounts[0].start]} {rest[amounts[0].end :]}"
        if phrases("filler", "answer").removed_from(around):
            return None
    return position - 1 if 1 <= position <= count else None
