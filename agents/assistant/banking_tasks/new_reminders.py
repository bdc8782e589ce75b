"""Saves a new reminder, asking for its words or its day when those are not clear."""

from dataclasses import replace
from functools import partial

from agents.assistant.bank import TooManyRemindersError
from agents.assistant.banking_tasks import reminders
from agents.assistant.commands.command import Action, Command, Subject
from agents.assistant.commands.dialogue import Step, ask_consent, command_in
from agents.assistant.commands.items import find_items
from agents.assistant.commands.memory import Memory, Order
from agents.assistant.enquiries.dialogue import enquiry_for
from agents.assistant.payments.claims import is_about_paying
from agents.assistant.reading.schedules import Schedule, take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import mentioned, phrases
from agents.assistant.reading.wording import own_words
from agents.assistant.recurrence import Recurrence
from agents.assistant.routing.labels import Label
from agents.assistant.schedule_wording import in_words
from agents.assistant.turn import Reply, Turn
from services import bounds
from services.language import _
from services.text.words import words

_OTHER_REQUESTS = {
    Label.BALANCE,
    Label.TRANSACTIONS,
    Label.SPENDING,
    Label.STATEMENT,
    Label.REMINDER_LIST,
    Label.LOST_CARD,
    Label.FRAUD,
}


def step_for(turn: Turn, memory: Memory) -> Step | None:
    command = command_in(turn, memory)
    if command and command.action is Action.ADD and (command.explicit or not memory.awaits):
        if not _speaks_of_reminding(turn.text) and (is_about_paying(turn) or enquiry_for(turn)):
            return None
        return partial(_requested, turn, command)
    order = memory.order
    if not order or order.action is not Action.ADD or (command and command.explicit):
        return None
    sentence = Sentence(turn.text)
    schedule = take_schedule(sentence, turn.today)
    if memory.awaits == "wording":
        # "Pay the rent" is then the reminder's words, and pays nothing.
        text = _wording(turn.text, sentence.remainder(), schedule)
        filled = Order(action=Action.ADD, schedule=order.schedule.updated(schedule), text=text)
        return None if turn.label in _OTHER_REQUESTS else partial(save, turn, filled)
    if sentence.take(phrases("wording", "undated")) and not (schedule or sentence.left()):
        return partial(save, turn, order.model_copy(update={"schedule": Schedule()}))
    return None


def _requested(turn: Turn, command: Command) -> Reply:
    text = _wording(command.dictated, command.rest, command.schedule)
    is_joined = phrases("items", "and").found_in(text)
    if is_joined and phrases("subjects", Subject.REMINDER).found_in(text):
        refusal = _("I can take one reminder at a time, and have changed nothing.")
        return Reply([refusal], "Several requests.", Label.REMINDER_ADD)
    if command.refers_back and command.schedule:
        # "Set my LIC reminder to the 20th" may be about one that exists.
        change = replace(command, action=Action.CHANGE, refers_back=False)
        match = find_items(change, reminders.items(turn, Action.CHANGE))
        if match.is_exact:
            order = Order(action=Action.CHANGE, ids=[match.items[0].id], schedule=command.schedule)
            return ask_consent(turn, reminders.DESK, order, match.items)
    order = Order(action=Action.ADD, schedule=command.schedule, text=text)
    if text and not _speaks_of_reminding(turn.text):
        return ask_consent(turn, reminders.DESK, order, ())
    return save(turn, order)


def _speaks_of_reminding(text: str) -> bool:
    return bool(set(mentioned("subjects", text)) - {Subject.MANDATE})


def _wording(with_dates: str, without: str, schedule: Schedule) -> str:
    """Of two days, one is part of what is to be remembered."""
    text = own_words(with_dates if len(set(schedule.days)) > 1 else without)
    return "" if phrases("wording", "vague").holds(text) else text[: bounds.NEED_CHARS]


def save(turn: Turn, order: Order) -> Reply:
    label = Label.REMINDER_ADD
    if not order.text:
        question = (
            _("What shall I remind you about?")
            if order.schedule
            else _("What shall I remind you about, and when?")
        )
        memory = Memory(subject=Subject.REMINDER, awaits="wording", order=order).saved()
        return Reply([question], "The reminder has no subject.", label, memory=memory, asks=True)
    when = reminders.when_of(order.schedule, turn.today)
    if reason := reminders.doubt(order.schedule, when, turn.today):
        return reminders.ask_when(turn, order, reason)
    for one in turn.bank.reminders(turn.customer_id):
        if (words(one.text), one.when) == (words(order.text), when):
            text = reminders.described(turn, one.text, when)
            said = _("You already have this reminder: {text}.", text=text)
            return reminders.done(turn, [said], "Saved already.", label, [one.id])
    try:
        saved = turn.bank.add_reminder(turn.customer_id, order.text, when)
    except TooManyRemindersError as error:
        return Reply([error.text], "Too many reminders.", label)
    if isinstance(when, Recurrence):
        said = _("I have saved your reminder, {when}: {text}", when=in_words(when), text=saved.text)
    elif when:
        said = _("I have saved your reminder for {day}: {text}", day=when, text=saved.text)
    else:
        said = _("I have saved your reminder, with no date: {text}", text=saved.text)
    return reminders.done(turn, [said], "Added a reminder.", label, [saved.id])
