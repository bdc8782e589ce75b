"""Conversations made of orders × negation, questions, qualifiers and five forms of language."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import product

from benchmarks.dialogues import order_templates as parts
from benchmarks.dialogues.books import Line, Noted, Paid, Standing

CONFIRM = "<the PIN, on the card>"
TYPED_PIN = "7315"
MANDATES = (
    Standing("Meena", 500, date(2027, 2, 5)),
    Standing("Ravi Kumar", 1200, date(2027, 2, 9)),
)
_REMINDED_ON = (date(2027, 1, 14), date(2027, 1, 25), None)


@dataclass(frozen=True)
class Script:
    form: int
    messages: tuple[str, ...]
    removes: tuple[Line, ...] = ()
    adds: tuple[Line, ...] = ()
    is_order: bool = True
    """If not, nothing may change, and any question is answered with a no."""
    must_ask: bool = False
    """It is wanted, but was not plainly ordered."""


def reminders(form: int) -> list[Noted]:
    """Those that each conversation starts with."""
    texts = (forms[form] for forms in parts.REMINDERS.values())
    return [Noted(text, due) for text, due in zip(texts, _REMINDED_ON, strict=True)]


def scripts() -> Iterator[Script]:
    kinds = (_removals, _changes, _payments, _new_mandates, _new_reminders)
    for form, kind in product(range(len(parts.LANGUAGES)), kinds):
        yield from kind(form)


def _in_each_mood(verb: parts.Verb, what: str, wanted: Script) -> Iterator[Script]:
    form = wanted.form
    plain = verb.plain[form].format(what)
    yield replace(wanted, messages=(plain,))
    yield replace(wanted, messages=(verb.polite[form].format(what),))
    # A payment's card is itself the question.
    yield replace(wanted, messages=(verb.may[form].format(what),), must_ask=verb is not parts.SEND)
    yield _no_order(form, verb.negated[form].format(what))
    yield _no_order(form, verb.how[form].format(what))
    yield _no_order(form, parts.CONDITION[form].format(plain))


def _no_order(form: int, *messages: str) -> Script:
    return Script(form, messages, is_order=False)


def _mandate_to(name: str, form: int) -> str:
    return parts.MANDATE[form].format(parts.NAMES[name][form])


def _removals(form: int) -> Iterator[Script]:
    there: list[tuple[str, Line]] = [(_mandate_to(one.payee, form), one) for one in MANDATES]
    noted: list[tuple[str, Line]] = [
        (parts.REMINDER[form].format(one.text), one) for one in reminders(form)
    ]
    missing = [_mandate_to(name, form) for name in ("Ravi Shankar", "Priya")]
    missing += [parts.REMINDER[form].format(forms[form]) for forms in parts.NEAR_MISSES]
    for verb in (parts.CANCEL, parts.DELETE):
        for what, line in [*there, *noted]:
            yield from _in_each_mood(verb, what, Script(form, (), removes=(line,)))
        for what in missing:
            yield _no_order(form, verb.plain[form].format(what))
        for (what, _line), later in product((there[0], noted[1]), parts.LATER):
            yield _no_order(form, later[form].format(verb.plain[form].format(what)))
        yield Script(form, (verb.plain[form].format(noted[0][0]), parts.UNDO[form]))


def _changes(form: int) -> Iterator[Script]:
    for old in reminders(form):
        what = parts.MOVED[form].format(
            parts.REMINDER[form].format(old.text), parts.NEW_DAY.forms[form]
        )
        wanted = Script(form, (), (old,), (old._replace(due=parts.NEW_DAY.first),))
        yield from _in_each_mood(parts.CHANGE, what, wanted)
    for mandate in MANDATES:
        what = parts.MANDATE_TO_750[form].format(_mandate_to(mandate.payee, form))
        wanted = Script(form, (), (mandate,), (mandate._replace(amount=750),))
        yield from _in_each_mood(parts.CHANGE, what, wanted)


def _payment(form: int, name: str, amount: int, frame: parts.Forms = parts.PAYMENT) -> str:
    return frame[form].format(name=parts.NAMES[name][form], amount=amount)


def _payments(form: int) -> Iterator[Script]:
    for name, amount in (("Meena", 500), ("Priya", 1357)):
        wanted = Script(form, (), adds=(Paid(name, amount),))
        yield from _in_each_mood(parts.SEND, _payment(form, name, amount), wanted)
    first = parts.SEND.plain[form].format(_payment(form, "Meena", 500))
    paid = Paid("Meena", 500)
    yield Script(form, (first, parts.POSSIBLE_PIN[form].format(TYPED_PIN)), adds=(paid,))
    yield Script(form, (f"{first}, pin {TYPED_PIN}",), adds=(paid,))
    yield Script(form, (first, parts.RAISE_TO[form].format(1300)), adds=(Paid("Meena", 1300),))
    another = _payment(form, "Meena", 200, parts.ANOTHER)
    yield Script(form, (first, CONFIRM, another), adds=(paid, Paid("Meena", 200)))
    second = parts.SEND.polite[form].format(_payment(form, "Priya", 300))
    yield Script(form, (first, CONFIRM, second), adds=(paid, Paid("Priya", 300)))


def _new_mandates(form: int) -> Iterator[Script]:
    for days in parts.REPEATS:
        what = parts.AT[form].format(what=_payment(form, "Priya", 900), when=days.forms[form])
        made = Standing("Priya", 900, days.first, days.every, days.last)
        yield from _in_each_mood(parts.SEND, what, Script(form, (), adds=(made,)))
        that = parts.CANCEL.plain[form].format(parts.THAT_MANDATE[form])
        yield Script(form, (parts.SEND.plain[form].format(what), CONFIRM, that))


def _new_reminders(form: int) -> Iterator[Script]:
    for days in (*parts.SINGLE_DAYS, *parts.REPEATS):
        saved = Noted(parts.REMINDED_OF[form], days.first, days.every, days.last)
        yield Script(form, (parts.REMIND[form].format(days.forms[form]),), adds=(saved,))
    for forms in parts.IMPOSSIBLE_DAYS:
        yield _no_order(form, parts.REMIND[form].format(forms[form]))
