"""Finds the mandates or reminders that a command's words name, and the words that name none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

import regex
from rapidfuzz.distance import Prefix

from agents.assistant.commands.command import Action, Command, Subject
from agents.assistant.reading.acts import read_position
from agents.assistant.reading.payees import find_payees
from agents.assistant.reading.schedules import Schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.sounds import sound, sounds_without_endings, spelt_out
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.recurrence import Repeat
from services.amounts import find_amounts
from services.text.words import words

_LATIN_ENDING = regex.compile(r"|e?s|\d|ko|ka|[vy]?u?kk?(?:u|aa?na)|[vy]?oda")
_SHORTEST_STEM = 4
_SPARING = (("moods", "negation_before"), ("moods", "negation_beside"), ("items", "keeping"))


@dataclass(frozen=True)
class Item:
    id: int
    description: str
    """In the turn's language, and whole enough to tell it from any other."""
    names: str
    """The words by which it can be asked for."""
    due: date | None = None
    every: Repeat | None = None
    amount: Decimal | None = None


@dataclass(frozen=True)
class Match:
    items: Sequence[Item]
    unexplained: str = ""
    """Words that fit none of them. With any, the items are only the nearest."""
    guessed: bool = False
    named: bool = True
    """False when the command itself says nothing of which one."""
    several: bool = False
    """All of them are meant, rather than one of them."""

    @property
    def is_exact(self) -> bool:
        return len(self.items) == 1 and not (self.unexplained or self.guessed or self.several)


def find_items(
    command: Command,
    items: Sequence[Item],
    shown: Sequence[int] = (),
    focus: Sequence[int] = (),
    payees: Sequence[str] = (),
) -> Match:
    """`shown` is the list on the screen, in its order, and `focus` what was last spoken of."""
    said = _reference(command)
    if said.take(phrases("items", "other")) and focus and not said.left():
        others = [item for item in items if item.id not in focus]
        return Match(others, guessed=True, several=command.everything)
    match = _by_words(command, items, payees)
    if command.excepting:
        if command.everything and match.named and not match.unexplained:
            return Match([item for item in items if item not in match.items], several=True)
        return Match(items, match.unexplained, guessed=True)
    if not match.named and not command.everything and (command.refers_back or not command.explicit):
        if meant := [item for item in items if item.id in focus]:
            return Match(meant, named=False, several=len(meant) > 1)
        # What was last spoken of has gone, and "it" is no other.
        is_gone = bool(focus) and command.action is not Action.RESTORE
        return Match([] if is_gone else items, guessed=bool(focus), named=False)
    if match.unexplained or match.named:
        order = shown or [item.id for item in items]
        at = read_position(_reference(command).remainder(), len(order))
        if at is not None and not (command.timing and command.action is not Action.CHANGE):
            placed = [item for item in items if item.id == order[at]]
            # In "reminder 2", the 2 may be a word of some reminder as well as its place.
            rivals = [] if match.unexplained else [i for i in match.items if i not in placed]
            return Match([*placed, *rivals], guessed=not shown)
    return replace(match, several=True) if command.everything and not match.unexplained else match


def _reference(command: Command) -> Sentence:
    sentence = Sentence(command.rest)
    sentence.take(phrases("items", "plain"))
    if command.subject is Subject.MANDATE:
        sentence.take(phrases("items", "of_paying"))
    return sentence


def _by_words(command: Command, items: Sequence[Item], payees: Sequence[str]) -> Match:
    timing = "" if command.action in (Action.CHANGE, Action.PAUSE) else command.timing
    said = _reference(command)
    if not (said.left() or timing):
        return Match(items, named=False)
    whole = _quoted(said.unexplained(), timing)
    if any(said.find(phrases(*sparing)) for sparing in _SPARING):
        # In "the one to Ravi, not Meena", a name that fits is no evidence.
        return Match(items, whole, guessed=True)
    tried = []
    for item in items:
        sentence = _reference(command)
        _take_names(sentence, item)
        on_time = not timing or _is_on_time(item, command.schedule, timing)
        missed = len(sentence.left()) + (not on_time)
        tried.append((missed, item, _quoted(sentence.unexplained(), "" if on_time else timing)))
    fewest = min((missed for missed, _item, _rest in tried), default=0)
    if not tried or fewest == len(said.left()) + bool(timing):
        return Match([], whole)
    if fewest and not timing and (each := _each_named(command, items)):
        return Match(each, several=True)
    nearest = [(item, rest) for missed, item, rest in tried if missed == fewest]
    if all(find_payees(rest, payees) for _item, rest in nearest):
        # "Call Priya" is not nearly "call Meena".
        return Match([], whole)
    # "On 5 February" may be when a mandate is due, or when to revoke it.
    is_dated_mandate = bool(command.schedule.days and timing and items[0].amount)
    return Match([item for item, _rest in nearest], nearest[0][1], is_dated_mandate)


def _each_named(command: Command, items: Sequence[Item]) -> list[Item]:
    """The two of "the ones to Meena and Ravi", if each part names exactly one."""
    parts = phrases("items", "and").removed_from(command.rest, leaving="|").split("|")
    if len(parts) < 2:
        return []
    matches = [_by_words(replace(command, rest=part), items, ()) for part in parts]
    if not all(match.is_exact and match.named for match in matches):
        return []
    return [item for item in items if any(item in match.items for match in matches)]


def _take_names(sentence: Sentence, item: Item) -> None:
    for amount in find_amounts(sentence.text):
        if amount.value == item.amount and amount.currency in (None, "INR"):
            sentence.take_characters(amount.start, amount.end)
    if phrases("items", "of_paying").found_in(item.names):
        sentence.take(phrases("items", "of_paying"))
    saved = words(item.names)
    sentence.take_places(
        at for at in sentence.left() if any(_is_same(sentence.words[at], word) for word in saved)
    )


def _is_same(said: str, saved: str) -> bool:
    """With any case ending, in any script. A near spelling is not: a pill is not a bill."""
    if said.isdecimal() or saved.isdecimal():
        return said == saved
    shorter, longer = sorted((said, saved), key=len)
    if longer.isascii() and shorter.isascii():
        ending = longer.removeprefix(shorter)
        return longer.startswith(shorter) and bool(_LATIN_ENDING.fullmatch(ending))
    if not (said.isascii() or saved.isascii()):
        stem = Prefix.similarity(said, saved)
        if stem >= max(_SHORTEST_STEM, len(shorter) - 1):
            return True
    if (
        saved.isascii()
        and not said.isascii()
        and sound(spelt_out(saved)) in sounds_without_endings(said)
    ):
        return True
    if not regex.search(r"\d", said):
        saved = saved.rstrip("0123456789")
    return sound(saved) in sounds_without_endings(said) or (
        sound(said) in sounds_without_endings(saved)
    )


def _is_on_time(item: Item, schedule: Schedule, timing: str) -> bool:
    if set(words(timing)) <= set(words(item.names)):
        return True
    if schedule.unread or schedule.starts or schedule.until or schedule.lasts or schedule.times:
        return False
    day = item.due
    return (
        schedule.every in (None, item.every)
        and (not schedule.days or day in schedule.days)
        and schedule.day_of_month in (None, day and day.day)
        and schedule.weekday in (None, day and day.weekday())
    )


def _quoted(*parts: str) -> str:
    return " … ".join(" ".join(part.split()) for part in parts if part)
