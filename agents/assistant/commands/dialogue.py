"""Carries out a plain order that fits exactly one item, and asks before anything else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from agents.assistant.commands.answers import read_consent, read_details, read_pick
from agents.assistant.commands.command import Action, Command, Subject
from agents.assistant.commands.items import Item, Match, find_items
from agents.assistant.commands.memory import Memory, Order
from agents.assistant.commands.parsing import read_command
from agents.assistant.messages import Json
from agents.assistant.payloads import choice, not_used, yes_or_no
from agents.assistant.reading.schedules import Schedule, take_schedule
from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.verbs import Mood
from agents.assistant.reading.vocabulary import phrases
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Turn
from services.errors import PayanError
from services.language import Text, _

LEFT_ALONE = _("All right, I have left it.")

Step = Callable[[], Reply]


@dataclass(frozen=True)
class Desk:
    """What differs between mandates and reminders."""

    subject: Subject
    label: Label
    """Reported for a question about changing or removing one."""
    items: Callable[[Turn, Action], list[Item]]
    listing: Callable[[Turn, Sequence[Item]], Reply]
    refusal: Callable[[Action], Text | None]
    """Why an action cannot be done at all."""
    proposal: Callable[[Turn, Order, str], Text]
    """Asks for consent, given the items' descriptions."""
    which: Mapping[Action, Text]
    how_to: Text
    carry_out: Callable[[Turn, Order], Reply]


def step_for(turn: Turn, desk: Desk, memory: Memory) -> Step | None:
    """What to do, if the message is a command for this desk."""
    command = command_in(turn, memory)
    if not command or command.subject is not desk.subject or command.action is Action.ADD:
        return None
    if memory.subject is not desk.subject:
        memory = Memory()
    payees = [payee.name for payee in turn.bank.payees(turn.customer_id)]
    items = desk.items(turn, command.action)
    match = find_items(command, items, memory.shown, memory.focus, payees)
    if turn.label not in _labels(desk) and not _is_unmistakable(turn, command, match):
        return None
    return partial(_pursue, turn, desk, command, match, memory)


def command_in(turn: Turn, memory: Memory) -> Command | None:
    """Beside a payment that is still open, "cancel it" is about the payment."""
    is_paying = turn.payment and not turn.payment.ended and not memory.awaits
    return read_command(turn.text, turn.today, turn.label, None if is_paying else memory.subject)


def _labels(desk: Desk) -> set[Label]:
    return {label for label in Label if label.startswith(desk.subject) and not label.starts_payment}


def _is_unmistakable(turn: Turn, command: Command, match: Match) -> bool:
    """Whether to take a turn that the router gave to another specialist."""
    if command.explicit and command.action is Action.LIST:
        return not (match.unexplained and turn.stands_alone)
    if command.explicit and (command.mood is not Mood.UNSURE or not turn.stands_alone):
        return True
    if command.explicit:
        return command.action is not Action.CHANGE or not match.unexplained
    if command.action is Action.RESTORE and not turn.stands_alone:
        return True
    if match.unexplained:
        is_done_to_it = command.refers_back and command.action is not Action.LIST
        return is_done_to_it and command.mood is not Mood.UNSURE and not turn.stands_alone
    changes = command.action is Action.CHANGE and bool(command.schedule or command.amount)
    if command.mood is Mood.UNSURE:
        return changes and match.is_exact and not (match.named or turn.label.starts_payment)
    return command.refers_back or match.named or changes or command.action is Action.RESTORE


def _pursue(turn: Turn, desk: Desk, command: Command, match: Match, memory: Memory) -> Reply:
    everything = desk.items(turn, Action.LIST)
    unused = [not_used(match.unexplained)] if match.unexplained else []
    if command.action is Action.LIST:
        narrowed = (match.named or command.refers_back) and not match.unexplained
        listing = desk.listing(turn, match.items if narrowed else everything)
        return listing.after(*unused, *([desk.how_to] if command.asks_how else []))
    refusal = desk.refusal(command.action)
    if command.mood is Mood.NEGATED or refusal:
        said = [refusal] if refusal and command.mood is not Mood.NEGATED else [*unused, LEFT_ALONE]
        reply = desk.listing(turn, everything).after(*said)
        return _about(match.items, reply) if match.is_exact else reply
    options = match.items or desk.items(turn, command.action)
    if not options or not (match.items or command.action is Action.RESTORE):
        return _about((), desk.listing(turn, everything).after(_nothing_fits(command, match)))

    order = Order(
        action=command.action,
        ids=tuple(item.id for item in options),
        schedule=_new_days(turn, command, options),
        text=command.dictated,
        amount=command.amount,
        direction=command.direction,
        is_guessed=command.mood is not Mood.ORDER or bool(match.unexplained),
    )
    if _is_plain(command, match, memory):
        return _carried_out(turn, desk, order)
    notes = [*unused, _("I have changed nothing yet.")]
    if len(options) == 1 or (match.several and command.action is not Action.CHANGE):
        return ask_consent(turn, desk, order, options).after(*notes)
    return _ask_which(desk, order, options).after(*notes)


def _new_days(turn: Turn, command: Command, items: Sequence[Item]) -> Schedule:
    """ "From the 15th to the 12th" moves what is due on the 15th, and is no run of days."""
    said = command.schedule if command.action is Action.CHANGE else Schedule()
    due = [item.due.day for item in items if item.due]
    if not (said.starts and said.until and not said.every and due == [said.starts.day]):
        return said
    sentence = Sentence(turn.text)
    if not (leads := sentence.find(phrases("items", "to"))):
        return Schedule(days=(said.until,))
    sentence.take_places(range(leads[-1].stop))
    return take_schedule(sentence, turn.today)


def _is_plain(command: Command, match: Match, memory: Memory) -> bool:
    """A reminder can be put back, so "delete it" is enough. A mandate cannot be."""
    follows_on = memory.subject is Subject.REMINDER
    is_order = command.mood is Mood.ORDER and (command.explicit or follows_on)
    undoes = command.action is Action.RESTORE and not (match.named or match.unexplained)
    is_clear = match.is_exact or (undoes and match.several)
    return is_order and is_clear and not command.dictated


def _nothing_fits(command: Command, match: Match) -> Text:
    if command.action is Action.RESTORE:
        return _("There is no deleted reminder to restore.")
    if match.unexplained:
        return _("I found none that fits “{words}”, and changed nothing.", words=match.unexplained)
    return _("I have changed nothing.")


def ask_consent(turn: Turn, desk: Desk, order: Order, items: Sequence[Item]) -> Reply:
    question = desk.proposal(turn, order, "; ".join(item.description for item in items))
    answers = choice(yes_or_no(turn.language))
    memory = Memory(subject=desk.subject, focus=order.ids, awaits="consent", order=order)
    return Reply([question], "Asked first.", desk.label, answers, memory=memory.saved(), asks=True)


def _ask_which(desk: Desk, order: Order, items: Sequence[Item]) -> Reply:
    numbered = list(enumerate((item.description for item in items), 1))
    data: Json = {
        "type": "choice",
        "options": [{"label": text, "message": str(number)} for number, text in numbered],
    }
    said: list[Text | str] = [desk.which[order.action]]
    said += (f"({number}) {text}" for number, text in numbered)
    memory = Memory(subject=desk.subject, shown=order.ids, awaits="choice", order=order)
    return Reply(said, "Asked which one.", desk.label, data, memory=memory.saved(), asks=True)


def answer_to(turn: Turn, desk: Desk, memory: Memory) -> Step | None:
    """What to do, if the message answers the question that this desk has just asked."""
    order = memory.order
    if not order or memory.subject is not desk.subject:
        return None
    consent = read_consent(turn.text, desk.subject, order.action)
    if consent is False:
        return lambda: Reply([LEFT_ALONE], "Left as it was.", desk.label)
    if memory.awaits == "consent" and consent:
        return partial(_carried_out, turn, desk, order)
    if memory.awaits == "details" and (filled := read_details(turn, desk.subject, order)):
        return partial(_carried_out, turn, desk, filled)
    if memory.awaits != "choice":
        return None
    present = {item.id: item for item in desk.items(turn, order.action)}
    # One that has gone since keeps its place, so that the numbers still mean what they did.
    shown = [present.get(key, Item(key, "", "")) for key in memory.shown]
    if picked := read_pick(turn, desk.subject, order.action, shown):
        one = order.model_copy(update={"ids": (picked.id,)})
        if order.is_guessed and picked.id in present:
            return partial(ask_consent, turn, desk, one, [picked])
        return partial(_carried_out, turn, desk, one)
    if consent and (left := [item for item in shown if item.id in present]):
        again = order.model_copy(update={"ids": tuple(item.id for item in left)})
        return partial(_ask_which, desk, again, left)
    return None


def _carried_out(turn: Turn, desk: Desk, order: Order) -> Reply:
    if not set(order.ids) <= {item.id for item in desk.items(turn, order.action)}:
        gone = _("The list has changed since I asked, so I have changed nothing.")
        return desk.listing(turn, desk.items(turn, Action.LIST)).after(gone)
    try:
        return desk.carry_out(turn, order)
    except PayanError as error:
        if error.status >= 500:
            raise
        return Reply([error.text], "The bank refused.", desk.label)


def _about(items: Sequence[Item], reply: Reply) -> Reply:
    """So that "it" means them in the next turn."""
    return replace(reply, memory={**reply.memory, "focus": [item.id for item in items]})
