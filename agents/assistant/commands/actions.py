"""Decides what is to be done, from the sentence's verb or, lacking one, the router's guess."""

import regex

from agents.assistant.commands.command import Action, Subject
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import Mood, Verb, take_mood
from agents.assistant.reading.vocabulary import phrases
from services.amounts import find_amounts

_OWNED = regex.compile(r"\w['’]s\b")
ON_AN_ITEM = {Action.REMOVE, Action.CHANGE, Action.PAUSE, Action.RESTORE}


def action_in(
    sentence: Sentence, verb: Verb | None, subject: Subject, guess: Action | None
) -> Action | None:
    """None for a new mandate, which is a payment."""
    on_an_item = Action(verb.name) if verb and verb.name in ON_AN_ITEM else None
    is_marked = sentence.find(phrases("subjects", subject)) or (verb and verb.name == Action.ADD)
    if guess is Action.ADD and not is_marked:
        # In "I must remember to cancel the gym", the verb is part of what is to be remembered.
        return on_an_item if on_an_item and verb and _governs(sentence, verb) else Action.ADD
    if on_an_item is Action.REMOVE and _asks_if_it_happened(sentence, verb):
        return Action.LIST
    if on_an_item:
        return on_an_item
    if verb and not says_remind(sentence, verb) and sentence.find(phrases("items", "on_hold")):
        return Action.PAUSE
    if verb is None and guess is not Action.ADD and sentence.find(phrases("items", "showing")):
        return Action.LIST
    mood = take_mood(Sentence(sentence.text), verb, dictates=verb is not None)
    if subject is Subject.MANDATE:
        return _for_a_mandate(sentence, verb, mood, guess)
    return _for_a_reminder(sentence, verb, mood, guess)


def _asks_if_it_happened(sentence: Sentence, verb: Verb | None) -> bool:
    mood = take_mood(Sentence(sentence.text), verb)
    is_how = sentence.find(phrases("items", "explaining"))
    return (
        mood is not Mood.ORDER and not is_how and bool(sentence.find(phrases("items", "happened")))
    )


def _for_a_mandate(
    sentence: Sentence, verb: Verb | None, mood: Mood, guess: Action | None
) -> Action | None:
    # "Make Meena's mandate weekly" makes no new one.
    if verb and phrases("verb_parts", "setting").holds(sentence.typed(verb.places)):
        return Action.CHANGE if is_definite(sentence, Subject.MANDATE) else None
    if (
        verb is None
        and mood is Mood.ORDER
        and guess is not Action.LIST
        and find_amounts(sentence.text)
    ):
        return Action.CHANGE
    if verb and verb.orders and mood in (Mood.ORDER, Mood.LEAVE):
        return guess if guess is Action.LIST and verb.name == "pay" else None
    if verb is None and mood is Mood.QUESTION:
        return Action.LIST
    return guess or (Action.CHANGE if verb is None and mood is Mood.ORDER else None)


def _for_a_reminder(
    sentence: Sentence, verb: Verb | None, mood: Mood, guess: Action | None
) -> Action:
    if mood is Mood.NEGATED and guess is not Action.LIST:
        return Action.REMOVE
    if verb and verb.name == Action.ADD and verb.orders and mood is not Mood.QUESTION:
        return Action.LIST if guess is Action.LIST and _asks_what(sentence, verb) else Action.ADD
    if guess is Action.ADD and (
        _opens_with_subject(sentence) or not is_definite(sentence, Subject.REMINDER)
    ):
        return Action.ADD if mood is not Mood.QUESTION else Action.LIST
    # "22 जनवरी को कर दो" has no verb but "do".
    is_dated = any(map(str.isdigit, sentence.text)) and verb is None and mood is Mood.ORDER
    if is_dated and guess is Action.REMOVE and sentence.find(phrases("verb_parts", "ordering")):
        return Action.CHANGE
    if guess in (Action.LIST, Action.REMOVE):
        return guess
    return Action.LIST if mood is Mood.QUESTION else Action.CHANGE


def says_remind(sentence: Sentence, verb: Verb) -> bool:
    return phrases("subjects", "reminding").found_in(sentence.typed(verb.places))


def _governs(sentence: Sentence, verb: Verb) -> bool:
    return verb.closes or not any(at < verb.places.start for at in sentence.left())


def _opens_with_subject(sentence: Sentence) -> bool:
    return any(at.start == 0 for at in sentence.find(phrases("subjects", Subject.REMINDER)))


def is_definite(sentence: Sentence, subject: Subject) -> bool:
    """ "My LIC reminder" exists already, and "a reminder for my LIC" does not."""
    nouns = sentence.find(phrases("subjects", subject))
    if not nouns or sentence.find(phrases("items", "indefinite")):
        return False
    is_owned = _OWNED.search(sentence.text, endpos=sentence.spans[nouns[0].start][0])
    return bool(is_owned) or any(
        at.start < nouns[0].start for at in sentence.find(phrases("items", "definite"))
    )


def _asks_what(sentence: Sentence, verb: Verb) -> bool:
    """As "remind me what I had saved" does."""
    asking = sentence.find(phrases("items", "listing"))
    return verb.closes or any(at.start >= verb.places.stop for at in asking)
