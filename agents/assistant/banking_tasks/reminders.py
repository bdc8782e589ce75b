"""Lists, deletes, restores and changes reminders."""

from collections.abc import Sequence
from datetime import date

from agents.assistant.bank import Reminder
from agents.assistant.commands.command import Action, Subject
from agents.assistant.commands.dialogue import Desk
from agents.assistant.commands.items import Item
from agents.assistant.commands.memory import Memory, Order
from agents.assistant.messages import Json
from agents.assistant.payloads import choice
from agents.assistant.reading.schedules import Schedule, take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.wording import own_words
from agents.assistant.recurrence import Recurrence
from agents.assistant.routing.labels import Label
from agents.assistant.schedule_wording import in_words, objection
from agents.assistant.turn import Reply, Turn
from services import bounds
from services.language import Text, _, show

When = date | Recurrence | None

_REFUSALS = {
    Action.PAUSE: _(
        "I cannot pause a reminder, and have changed nothing. I can move it to another day, "
        "or delete it."
    )
}


def items(turn: Turn, action: Action) -> list[Item]:
    read = turn.bank.deleted_reminders if action is Action.RESTORE else turn.bank.reminders
    return [
        Item(one.id, described(turn, one.text, _ahead(one)), one.text, one.due, one.every)
        for one in read(turn.customer_id)
    ]


def listing(turn: Turn, listed: Sequence[Item]) -> Reply:
    ids = tuple(item.id for item in listed)
    texts = "; ".join(item.description for item in listed)
    if not listed:
        text = _("You have no reminders.")
    elif len(listed) < len(turn.bank.reminders(turn.customer_id)):
        text = _("The reminders that fit are: {texts}", texts=texts)
    else:
        text = _("Your reminders are: {texts}", texts=texts)
    rows = [_row(one) for one in turn.bank.reminders(turn.customer_id) if one.id in ids]
    memory = Memory(subject=Subject.REMINDER, shown=ids, focus=ids if len(ids) == 1 else ())
    card = {"type": "reminders", "reminders": rows}
    return Reply([text], f"Listed {len(ids)}.", Label.REMINDER_LIST, card, memory=memory.saved())


def proposal(turn: Turn, order: Order, text: str) -> Text:
    if order.action is Action.ADD:
        new = described(turn, order.text, when_of(order.schedule, turn.today))
        return _("Shall I save this as a reminder: {text}?", text=new)
    if order.action is Action.RESTORE:
        return _("Shall I restore this: {text}?", text=text)
    if order.action is Action.REMOVE and len(order.ids) > 1:
        return _("Shall I delete all of these reminders: {text}?", text=text)
    if order.action is Action.REMOVE:
        return _("Shall I delete this reminder: {text}?", text=text)
    wording, when = _changed(turn, order)
    if not (order.schedule or order.text) or doubt(order.schedule, when, turn.today):
        return _("Do you want to change this reminder: {text}?", text=text)
    new = described(turn, wording, when)
    return _("Shall I change the reminder “{text}” to “{new}”?", text=text, new=new)


def carry_out(turn: Turn, order: Order) -> Reply:
    bank, customer = turn.bank, turn.customer_id
    if order.action is Action.CHANGE:
        return _change(turn, order)
    if order.action is Action.RESTORE:
        back = [bank.restore_reminder(customer, key) for key in order.ids]
        said = [_("I have restored this reminder: {text}.", text=_of(turn, one)) for one in back]
        return done(turn, said, "Restored.", Label.REMINDER_ADD, order.ids)
    gone = [bank.cancel_reminder(customer, key) for key in order.ids]
    said = [_("I have deleted this reminder: {text}.", text=_of(turn, one)) for one in gone]
    said.append(_("To get it back, say “undo”."))
    return done(turn, said, f"Deleted {len(gone)}.", Label.REMINDER_CANCEL, order.ids, gone)


def done(
    turn: Turn,
    said: Sequence[Text],
    decision: str,
    label: Label,
    focus: Sequence[int],
    deleted: Sequence[Reminder] = (),
) -> Reply:
    kept = turn.bank.reminders(turn.customer_id)
    card = {
        "type": "reminders",
        "reminders": list(map(_row, kept)),
        "deleted": list(map(_row, deleted)),
    }
    memory = Memory(subject=Subject.REMINDER, shown=[one.id for one in kept], focus=focus)
    return Reply(said, decision, label, card, memory=memory.saved())


def when_of(schedule: Schedule, today: date) -> When:
    repeating = schedule.recurrence(today, first_by_default="today")
    return repeating or next(iter(schedule.days), schedule.starts)


def doubt(schedule: Schedule, when: When, today: date) -> Text | None:
    """Why the schedule gives no one day, or run of days, that a reminder can have."""
    if schedule.unread:
        return _("I cannot set a reminder for “{words}”.", words=schedule.unread)
    if len(set(schedule.days)) > 1:
        return _("That names more than one day.")
    if not schedule.every and (schedule.until or schedule.lasts or schedule.times):
        return _("That says for how long, but not how often.")
    return objection(when, today)


def ask_when(turn: Turn, order: Order, reason: Text | None) -> Reply:
    question = _("When shall I remind you? Give a day, or say how often, as in “every Friday”.")
    days = sorted(set(order.schedule.days))
    options = [show(day, turn.language) for day in days if day >= turn.today]
    memory = Memory(subject=Subject.REMINDER, focus=order.ids, awaits="details", order=order)
    return Reply(
        [reason, question] if reason else [question],
        "Asked for the day.",
        Label.REMINDER_ADD,
        choice(options) if len(options) > 1 else None,
        memory=memory.saved(),
        asks=True,
    )


def described(turn: Turn, text: str, when: When) -> str:
    return f"{text} ({show(in_words(when), turn.language)})" if when else text


def _change(turn: Turn, order: Order) -> Reply:
    if not (order.schedule or order.text):
        return ask_when(turn, order, None)
    text, when = _changed(turn, order)
    if order.schedule and (reason := doubt(order.schedule, when, turn.today)):
        return ask_when(turn, order, reason)
    changed = turn.bank.change_reminder(turn.customer_id, order.ids[0], text, when)
    said = _("I have changed this reminder: {text}.", text=_of(turn, changed))
    return done(turn, [said], "Changed a reminder.", Label.REMINDER_ADD, order.ids)


def _changed(turn: Turn, order: Order) -> tuple[str, When]:
    """A repeating reminder that is given a day goes on repeating, from that day."""
    old = next(one for one in turn.bank.reminders(turn.customer_id) if one.id == order.ids[0])
    if not order.schedule:
        return order.text[: bounds.NEED_CHARS] or old.text, old.when
    kept = Schedule(every=old.every, until=old.last_due)
    said = order.schedule
    if not (said.days or said.starts or said.day_of_month or said.weekday is not None):
        anchor = old.schedule and old.schedule.day_of_month
        kept = kept.updated(Schedule(starts=old.due, day_of_month=anchor))
    # Some reminders hold their day in their words, where it would now be wrong.
    wording = Sentence(old.text)
    had_day = bool(take_schedule(wording, turn.today).days)
    text = (own_words(wording.remainder()) if had_day else "") or old.text
    return order.text or text, when_of(kept.updated(said), turn.today)


def _ahead(reminder: Reminder) -> When:
    if reminder.every and reminder.due:
        return Recurrence(reminder.every, reminder.due, reminder.last_due)
    return reminder.due


def _of(turn: Turn, reminder: Reminder) -> str:
    return described(turn, reminder.text, _ahead(reminder))


def _row(reminder: Reminder) -> Json:
    return {
        "id": reminder.id,
        "text": reminder.text,
        "due": reminder.due and reminder.due.isoformat(),
        "every": reminder.every,
        "last_due": reminder.last_due and reminder.last_due.isoformat(),
    }


DESK = Desk(
    subject=Subject.REMINDER,
    label=Label.REMINDER_CANCEL,
    items=items,
    listing=listing,
    refusal=_REFUSALS.get,
    proposal=proposal,
    which={
        Action.REMOVE: _("Which reminder shall I delete?"),
        Action.CHANGE: _("Which reminder shall I change?"),
        Action.RESTORE: _("Which reminder shall I restore?"),
    },
    how_to=_("To save a reminder, say what it is about and when. I show it whenever you ask."),
    carry_out=carry_out,
)
