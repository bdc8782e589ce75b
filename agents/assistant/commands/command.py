"""Parses a message about a mandate or a reminder into one typed command."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum, auto
from functools import lru_cache

from agents.assistant.reading.adjustments import take_direction
from agents.assistant.reading.schedules import Schedule, take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import Mood, Verb, is_verb_final, main_verb, take_mood
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.routing.labels import Label
from services.amounts import find_amounts


class Subject(StrEnum):
    REMINDER = auto()
    MANDATE = auto()


class Action(StrEnum):
    ADD = auto()
    LIST = auto()
    REMOVE = auto()
    CHANGE = auto()
    PAUSE = auto()
    RESTORE = auto()


@dataclass(frozen=True)
class Command:
    subject: Subject
    action: Action
    mood: Mood
    rest: str
    """The words not yet explained: those that name an item, or a new reminder's own."""
    explicit: bool = True
    """False when the router or the conversation supplied the subject."""
    schedule: Schedule = field(default_factory=Schedule)
    timing: str = ""
    """The schedule's words, as they were typed."""
    dictated: str = ""
    """A new reminder's words with their dates left in, or the new words of a changed one."""
    amount: Decimal | None = None
    direction: int = 0
    """1 or -1 when the amount is a difference."""
    refers_back: bool = False
    everything: bool = False
    excepting: bool = False


_LABELLED = {
    Label.REMINDER_ADD: (Subject.REMINDER, Action.ADD),
    Label.REMINDER_LIST: (Subject.REMINDER, Action.LIST),
    Label.REMINDER_CANCEL: (Subject.REMINDER, Action.REMOVE),
    Label.MANDATE_LIST: (Subject.MANDATE, Action.LIST),
    Label.MANDATE_REVOKE: (Subject.MANDATE, Action.REMOVE),
}
_ON_AN_ITEM = {Action.REMOVE, Action.CHANGE, Action.PAUSE, Action.RESTORE}


@lru_cache(maxsize=32)
def read_command(text: str, today: date, label: Label, topic: Subject | None) -> Command | None:
    """None for anything else, a new mandate included. `topic` is what was last spoken of."""
    sentence = Sentence(text)
    verb = main_verb(sentence)
    named = next((s for s in Subject if sentence.find(phrases("subjects", s))), None)
    if verb and verb.name == "add" and _says_remind(sentence, verb):
        named = Subject.REMINDER
    routed, guess = _LABELLED.get(label, (None, None))
    follows_on = topic if verb is None or verb.name in _ON_AN_ITEM else None
    subject = named or follows_on or routed
    if subject is None:
        return None
    action = _action(sentence, verb, subject, guess if routed is subject else None)
    if action is None:
        return None

    is_mentioned = bool(sentence.find(phrases("subjects", subject)))
    # Any verb of a reminder that only the router recognised is part of what it says.
    if verb and verb.name != action and not (verb.name == "add" and action is not Action.ADD):
        verb = None
    if action is Action.ADD:
        return _new_reminder(sentence, verb, today, explicit=named is not None)
    mood = take_mood(sentence, verb)
    if action is not Action.LIST and not (verb and verb.name == action):
        # "I don't need that reminder" may well be a wish to be rid of it, but it is no order.
        mood = Mood.UNSURE
    if not verb and is_verb_final(text):
        sentence.take(phrases("verb_parts", "ordering"))
    sentence.take(phrases("subjects", subject))
    command = Command(subject, action, mood, "", explicit=is_mentioned)
    return with_details(command, sentence, today)


def _says_remind(sentence: Sentence, verb: Verb) -> bool:
    return phrases("subjects", "reminding").found_in(sentence.typed(verb.places))


def _action(
    sentence: Sentence, verb: Verb | None, subject: Subject, guess: Action | None
) -> Action | None:
    if (
        guess is Action.ADD
        and not sentence.find(phrases("subjects", subject))
        and not (verb and verb.name == "add")
    ):
        opens = verb and verb.name in _ON_AN_ITEM and _opens_or_closes(sentence, verb)
        return Action(verb.name) if verb and opens else Action.ADD
    if verb and verb.name in _ON_AN_ITEM:
        return Action(verb.name)
    mood = take_mood(Sentence(sentence.text), verb, dictates=verb is not None)
    if subject is Subject.MANDATE:
        if verb and verb.orders and mood in (Mood.ORDER, Mood.LEAVE):
            return guess if guess is Action.LIST and verb.name == "pay" else None
        return guess or (Action.CHANGE if verb is None and mood is Mood.ORDER else None)
    if mood is Mood.NEGATED and guess is not Action.LIST:
        return Action.REMOVE
    if verb and verb.name == "add" and verb.orders and mood is not Mood.QUESTION:
        return Action.LIST if guess is Action.LIST and _asks_what(sentence, verb) else Action.ADD
    if guess is Action.ADD and (_opens_with_subject(sentence) or not _is_definite(sentence)):
        return Action.ADD if mood is not Mood.QUESTION else Action.LIST
    if guess in (Action.LIST, Action.REMOVE):
        return guess
    return Action.LIST if mood is Mood.QUESTION else Action.CHANGE


def _opens_or_closes(sentence: Sentence, verb: Verb) -> bool:
    return verb.closes or not any(at < verb.places.start for at in sentence.left())


def _opens_with_subject(sentence: Sentence) -> bool:
    return any(at.start == 0 for at in sentence.find(phrases("subjects", Subject.REMINDER)))


def _is_definite(sentence: Sentence) -> bool:
    """ "My LIC reminder" exists already, and "a reminder for my LIC" does not."""
    nouns = sentence.find(phrases("subjects", Subject.REMINDER))
    if not nouns or sentence.find(phrases("items", "indefinite")):
        return False
    return any(at.start < nouns[0].start for at in sentence.find(phrases("items", "definite")))


def _asks_what(sentence: Sentence, verb: Verb) -> bool:
    """As "remind me what I had saved" does."""
    asking = sentence.find(phrases("items", "listing"))
    return verb.closes or any(at.start >= verb.places.stop for at in asking)


def _new_reminder(sentence: Sentence, verb: Verb | None, today: date, *, explicit: bool) -> Command:
    existing = _is_definite(sentence) or (explicit and not verb)
    mood = take_mood(sentence, verb, dictates=True) if verb else Mood.ORDER
    if not verb and is_verb_final(sentence.text):
        sentence.take(phrases("verb_parts", "ordering"))
    # Only the first: a second one is another request.
    for places in sentence.find(phrases("subjects", Subject.REMINDER))[:1]:
        sentence.take_places(places)
    dictated = sentence.remainder()
    schedule = take_schedule(sentence, today)
    return Command(
        Subject.REMINDER,
        Action.ADD,
        mood,
        sentence.remainder(),
        explicit,
        schedule,
        dictated=dictated,
        refers_back=existing,
    )


def with_details(command: Command, sentence: Sentence, today: date) -> Command:
    if command.action is Action.CHANGE and command.subject is Subject.REMINDER:
        command = replace(command, dictated=_take_new_wording(sentence))
    before = list(sentence.free)
    schedule = take_schedule(sentence, today)
    taken = [at for at, word in enumerate(sentence.free) if word != before[at]]
    timing = " ".join(sentence.typed(range(at, at + 1)) for at in taken)
    if command.action is Action.CHANGE and command.subject is Subject.MANDATE:
        direction = take_direction(sentence)
        # In "from 500 to 700", the first one is left to name the mandate.
        for amount in find_amounts(sentence.remainder())[-1:]:
            if amount.currency in (None, "INR"):
                sentence.take_characters(amount.start, amount.end)
                command = replace(command, amount=amount.value, direction=direction)
    if command.action is Action.LIST:
        sentence.take(phrases("items", "listing"))
    return replace(
        command,
        schedule=schedule,
        timing=timing,
        excepting=bool(sentence.take(phrases("items", "except"))),
        everything=bool(sentence.take(phrases("items", "all"))),
        refers_back=bool(sentence.take(phrases("items", "that"))),
        rest=sentence.remainder(),
    )


def _take_new_wording(sentence: Sentence) -> str:
    """What follows "to" in "rename the LIC reminder to pay the premium"."""
    whole = Sentence(sentence.text)
    if not whole.find(phrases("items", "renaming")):
        return ""
    leads = whole.find(phrases("items", "new_wording")) or whole.find(phrases("items", "to"))[-1:]
    if not leads:
        return ""
    start = sentence.spans[leads[0][-1]][1]
    sentence.take_places(range(leads[0].start, len(sentence.words)))
    sentence.take(phrases("items", "renaming"))
    return sentence.text[start:].strip(" :\"'“”")
