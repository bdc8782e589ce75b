"""Adds, lists and cancels reminders."""

from datetime import date

import regex

from agents.assistant.bank import TooManyRemindersError
from agents.assistant.banking_tasks.picking import ask_which, is_picking, picked
from agents.assistant.cues import other_words
from agents.assistant.messages import Json
from agents.assistant.reading.acts import read_act
from agents.assistant.reading.periods import read_due_date
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services import bounds
from services.language import _

_REQUEST = regex.compile(
    r"^.{0,30}?\bremind(?:er| me)\b(?: for me)?[:,]?\s+(?:(?:to|about|that|of|for)\s+)?",
    regex.IGNORECASE,
)
_ENQUIRIES = {Label.BALANCE, Label.TRANSACTIONS, Label.SPENDING, Label.STATEMENT}


def is_dictating(turn: Turn) -> bool:
    """Whether the message is the reminder that was asked for. "Pay the rent" then pays nothing."""
    others = _ENQUIRIES | {Label.REMINDER_LIST, Label.LOST_CARD, Label.FRAUD}
    return turn.spoke_last and "dictating" in turn.memory and turn.label not in others


def add(turn: Turn) -> Reply:
    dictating = is_dictating(turn)
    if dictating and read_act(turn.text) in ("no", "cancel") and len(turn.text.split()) <= 2:
        return Reply([_("All right, I have left it.")], "Cancelled.", Label.REMINDER_ADD)
    due = read_due_date(turn.text, turn.today)
    if dictating and not due and turn.memory["dictating"]:
        due = date.fromisoformat(turn.memory["dictating"])
    subject = [w for w in other_words(turn.text, "reminder") if not read_due_date(w, turn.today)]
    if not (subject or dictating):
        question = _("What shall I remind you about, and when?")
        memory = {"dictating": due and due.isoformat()}
        return Reply([question], "The reminder has no subject.", memory=memory, asks=True)
    subject_text = (_REQUEST.sub("", turn.text) or turn.text)[: bounds.NEED_CHARS]
    try:
        saved = turn.bank.add_reminder(turn.customer_id, subject_text, due)
    except TooManyRemindersError as error:
        return Reply([error.text], "Too many reminders.", Label.REMINDER_ADD)
    if due:
        text = _("I have saved your reminder for {day}: {text}", day=due, text=saved.text)
    else:
        text = _("I have saved your reminder, with no date: {text}", text=saved.text)
    return Reply([text], "Added a reminder.", Label.REMINDER_ADD, _card(turn))


def show(turn: Turn) -> Reply:
    card = _card(turn)
    texts = [reminder["text"] for reminder in card["reminders"]]
    text = _("Your reminders are: {texts}", texts=texts) if texts else _("You have no reminders.")
    return Reply([text], f"Listed {len(texts)} reminders.", Label.REMINDER_LIST, card)


def cancel(turn: Turn) -> Reply:
    label = Label.REMINDER_CANCEL
    options = {reminder.id: reminder.text for reminder in turn.bank.reminders(turn.customer_id)}
    if not options:
        return show(turn)
    chosen = picked(turn, label, options)
    if chosen is None and is_picking(turn, label) and read_act(turn.text) in ("no", "cancel"):
        return Reply([_("All right, I have left it.")], "Kept every reminder.", label)
    if chosen is None and len(options) == 1 and not other_words(turn.text, "cancel", "reminder"):
        chosen = next(iter(options))
    if chosen is None:
        return ask_which(_("Which reminder shall I cancel?"), label, options)
    gone = turn.bank.cancel_reminder(turn.customer_id, chosen)
    text = _("I have cancelled this reminder: {text}", text=gone.text)
    return Reply([text], "Cancelled a reminder.", label, _card(turn))


def _card(turn: Turn) -> Json:
    listed = [
        {"id": reminder.id, "text": reminder.text, "due": reminder.due and reminder.due.isoformat()}
        for reminder in turn.bank.reminders(turn.customer_id)
    ]
    return {"type": "reminders", "reminders": listed}
