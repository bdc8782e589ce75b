"""Parses a message about a mandate or a reminder into one typed command."""

from dataclasses import replace
from datetime import date
from functools import lru_cache

from agents.assistant.commands.actions import ON_AN_ITEM, action_in, is_definite, says_remind
from agents.assistant.commands.command import Action, Command, Subject
from agents.assistant.reading.adjustments import take_direction
from agents.assistant.reading.schedules import take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import (
    Mood,
    Verb,
    is_verb_final,
    main_verb,
    take_mood,
    take_opening_aside,
)
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.routing.labels import Label
from services.amounts import find_amounts

_LABELLED = {
    Label.REMINDER_ADD: (Subject.REMINDER, Action.ADD),
    Label.REMINDER_LIST: (Subject.REMINDER, Action.LIST),
    Label.REMINDER_CANCEL: (Subject.REMINDER, Action.REMOVE),
    Label.MANDATE_LIST: (Subject.MANDATE, Action.LIST),
    Label.MANDATE_REVOKE: (Subject.MANDATE, Action.REMOVE),
}


@lru_cache(maxsize=32)
def read_command(text: str, today: date, label: Label, topic: Subject | None) -> Command | None:
    """None for anything else, a new mandate included. `topic` is what was last spoken of."""
    sentence = Sentence(text)
    verb = main_verb(sentence)
    named = next((s for s in Subject if sentence.find(phrases("subjects", s))), None)
    if verb and verb.name == Action.ADD and says_remind(sentence, verb):
        named = Subject.REMINDER
    routed, guess = _LABELLED.get(label, (None, None))
    follows_on = topic if verb is None or verb.name in ON_AN_ITEM else None
    subject = named or follows_on or routed
    if subject is None:
        return None
    action = action_in(sentence, verb, subject, guess if routed is subject else None)
    if action is None:
        return None

    is_mentioned = bool(sentence.find(phrases("subjects", subject)))
    # Any verb of a reminder that only the router recognised is part of what it says.
    is_of_the_item = action is Action.LIST or (verb and verb.name == Action.ADD)
    if verb and verb.name != action and not is_of_the_item:
        verb = None
    if action is Action.ADD:
        return _new_reminder(sentence, verb, today, explicit=named is not None)
    if not verb:
        take_opening_aside(sentence)
    mood = take_mood(sentence, verb)
    if action is not Action.LIST and not (verb and verb.name == action):
        # "I don't need that reminder" may well be a wish to be rid of it, but it is no order.
        keeps = not verb and sentence.take(phrases("items", "keeping"))
        forbids = action is Action.CHANGE and mood is Mood.NEGATED
        mood = Mood.NEGATED if keeps or forbids else Mood.UNSURE
    _take_bare_do(sentence, verb)
    sentence.take(phrases("subjects", subject))
    command = Command(subject, action, mood, "", explicit=is_mentioned)
    if action is Action.LIST and phrases("items", "explaining").found_in(text):
        sentence.take(phrases("items", "explaining"))
        command = replace(command, asks_how=True)
    command = with_details(command, sentence, today)
    if action is Action.REMOVE and command.schedule.lasts:
        # To stop something for a month is to pause it.
        return replace(command, action=Action.PAUSE)
    return command


def _take_bare_do(sentence: Sentence, verb: Verb | None) -> None:
    """The "कर दो" that ends a Hindi or Tamil order with no other verb."""
    if not verb and is_verb_final(sentence.text):
        sentence.take(phrases("verb_parts", "ordering"))


def _new_reminder(sentence: Sentence, verb: Verb | None, today: date, *, explicit: bool) -> Command:
    last = len(sentence.words) - 1
    replaces = any(last in places for places in sentence.find(phrases("items", "instead")))
    sentence.take_places([last] if replaces else [])
    existing = replaces or is_definite(sentence, Subject.REMINDER) or (explicit and not verb)
    mood = take_mood(sentence, verb, dictates=True) if verb else Mood.ORDER
    _take_bare_do(sentence, verb)
    # Only the first: a second one is another request.
    if not (verb and says_remind(sentence, verb)):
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
    if command.action in (Action.CHANGE, Action.PAUSE):
        sentence.take(phrases("items", "henceforth"))
        sentence.take(phrases("items", "on_hold"))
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
    if command.action is not Action.REMOVE:
        sentence.take(phrases("items", "parts"))
    is_looking = command.action is Action.LIST
    if is_looking or (command.action is Action.RESTORE and command.mood is not Mood.ORDER):
        sentence.take(phrases("items", "listing"))
        sentence.take(phrases("items", "happened"))
    # The "it" of "when is it due?" has been taken with the question.
    that = phrases("items", "that")
    return replace(
        command,
        schedule=schedule,
        timing=timing,
        excepting=bool(sentence.take(phrases("items", "except"))),
        everything=bool(sentence.take(phrases("items", "all"))),
        refers_back=bool(sentence.take(that)) or (is_looking and that.found_in(sentence.text)),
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
