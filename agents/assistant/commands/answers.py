"""Reads the answer to "Shall I?", "Which one?" or "When?". Anything more is not an answer."""

from collections.abc import Sequence

from agents.assistant.commands.command import Action, Command, Subject
from agents.assistant.commands.items import Item, find_items
from agents.assistant.commands.memory import Order
from agents.assistant.commands.parsing import with_details
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.schedules import take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import Mood, main_verb, take_mood, take_opening_aside
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.turn import Turn

_NO_END = {"until": None, "lasts": None, "times": None}


def read_consent(text: str, subject: Subject, action: Action) -> bool | None:
    sentence = Sentence(text)
    if not main_verb(sentence) and read_act(text) in ("no", "cancel"):
        return False
    declined = sentence.take(phrases("items", "keeping"))
    agreed = sentence.take(phrases("items", "agreeing"))
    thanked = sentence.take(phrases("items", "acknowledging"))
    verb = main_verb(sentence)
    verb = verb if verb and verb.name == action else None
    mood = take_mood(sentence, verb)
    names_it = sentence.take(phrases("subjects", subject)) + sentence.take(phrases("items", "that"))
    declined += sentence.take(phrases("acts", "no")) + sentence.take(phrases("acts", "cancel"))
    assented = sentence.take(phrases("acts", "yes"))
    sentence.take(phrases("items", "plain"))
    if (agreed or assented) and phrases("moods", "second_thought").found_in(text) and not verb:
        return False
    if sentence.left() or mood not in (Mood.ORDER, Mood.NEGATED):
        return None
    if declined or mood is Mood.NEGATED:
        return False
    if verb and not (agreed or assented or names_it):
        # A bare "cancel" may be of the question, and "revoke" can only be of the mandate.
        return not phrases("acts", "cancel").found_in(text)
    if agreed or verb:
        return True
    # "Ok, thanks" closes a conversation.
    return not thanked if assented else None


def read_pick(turn: Turn, subject: Subject, action: Action, shown: Sequence[Item]) -> Item | None:
    """The one of those on the screen that the message singles out."""
    sentence = Sentence(turn.text)
    verb = main_verb(sentence)
    if take_mood(sentence, verb if verb and verb.name == action else None) is not Mood.ORDER:
        return None
    sentence.take(phrases("subjects", subject))
    sentence.take(phrases("items", "that"))
    whole = sentence.remainder()
    schedule = take_schedule(sentence, turn.today)
    ids = [item.id for item in shown]
    for command in (
        Command(subject, Action.LIST, Mood.ORDER, whole),
        Command(subject, Action.LIST, Mood.ORDER, sentence.remainder(), True, schedule, whole),
    ):
        match = find_items(command, shown, ids)
        if match.named and match.is_exact:
            return match.items[0]
    return None


def read_details(turn: Turn, subject: Subject, order: Order) -> Order | None:
    """The order with the day, or the amount, that it lacked."""
    sentence = Sentence(turn.text)
    take_opening_aside(sentence)
    verb = main_verb(sentence)
    if take_mood(sentence, verb if verb and verb.name != Action.REMOVE else None) is not Mood.ORDER:
        return None
    said = with_details(Command(subject, Action.CHANGE, Mood.ORDER, ""), sentence, turn.today)
    sentence.take(phrases("items", "plain"))
    if sentence.left() or not (said.schedule or said.amount):
        return None
    # The days that were refused are dropped, and the rest of what was said is kept.
    refused = {"days": (), "starts": None} | ({} if said.schedule.every else _NO_END)
    schedule = order.schedule.model_copy(update=refused).updated(said.schedule)
    new = {"schedule": schedule, "amount": said.amount, "direction": said.direction}
    return order.model_copy(update=new)
