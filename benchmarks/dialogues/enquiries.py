"""Asks generated questions about the account, and checks each figure against the ledger."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import product
from typing import Any, Protocol

from agents.assistant.bank import CATEGORY_LABELS, Bank, Entry, Rail
from agents.assistant.messages import ChatReply
from benchmarks.dialogues import enquiry_templates as parts
from benchmarks.dialogues.enquiry_templates import Filter, When
from services.amounts.money import format_money
from services.language import Language, show

_CUSTOMER = "asha"
_INCOMING = ("earned", "received")
_LISTS = ("paid", "listed", "counted", "largest")


class Chat(Protocol):
    bank: Bank

    def say(self, message: str, session_id: str = ..., **fields: Any) -> ChatReply: ...


@dataclass(frozen=True)
class Question:
    kind: str
    when: When
    filters: tuple[Filter, ...] = ()
    form: int = 0
    messages: tuple[str, ...] = ()
    """The last is the one that is judged."""

    @property
    def has_answer(self) -> bool:
        return bool(self.when.periods) and not any(f in parts.UNKNOWN for f in self.filters)


def play(chat: Chat, every: int = 1) -> Counter[str]:
    """Counts of "right", "asked", "asked_rightly" and "wrong"."""
    return Counter(verdict for verdict, _question, _reply in judged(chat, every))


def judged(chat: Chat, every: int = 1) -> Iterator[tuple[str, Question, ChatReply]]:
    """Adds a few payments to the ledger first. `every` thins the questions out."""
    _pay_with_notes(chat.bank)
    ledger = chat.bank.transactions(_CUSTOMER)
    for number, question in enumerate(list(questions(chat.bank.today()))[::every]):
        language = parts.LANGUAGES[question.form]
        for message in question.messages:
            reply = chat.say(message, session_id=f"enquiry-{number}", language=language)
        yield _verdict(question, reply, ledger), question, reply


def questions(today: date) -> Iterator[Question]:
    whens = parts.whens(today)
    for form in range(len(parts.LANGUAGES)):
        # Each form meets each filter with other periods, so that together they cover the product.
        for number, (kind, filters) in enumerate(_shapes()):
            for step in (0, 3):
                yield _worded(
                    Question(kind, whens[(number + form + step) % len(whens)], filters, form)
                )
        for kind, when in product(("earned", "balance"), whens):
            yield _worded(Question(kind, when, (), form))
        for kind, when in product(
            ("spent", "listed", "balance"), (parts.NO_SUCH_DAY, parts.FUTURE, parts.LONG_AGO)
        ):
            yield _worded(Question(kind, when, (), form))
        yield from _follow_ups(whens, form)


def _shapes() -> Iterator[tuple[str, tuple[Filter, ...]]]:
    for subject, exclusion in product([parts.ANY, *parts.SUBJECTS], [parts.ANY, *parts.EXCLUSIONS]):
        yield "spent", (subject, exclusion)
    for kind in ("expenses", "listed", "counted", "largest"):
        for one in (parts.ANY, *parts.SUBJECTS[:3], parts.EXCLUSIONS[0]):
            yield kind, (one,)
    for kind, bound in product(("spent", "listed", "counted"), parts.BOUNDS):
        yield kind, (bound,)
    for kind, payee in product(("sent", "paid"), parts.PAYEES):
        yield kind, (payee,)
    yield "received", (parts.SENDER,)
    for kind, unknown in product(("spent", "listed"), parts.UNKNOWN):
        yield kind, (unknown,)


def _follow_ups(whens: Sequence[When], form: int) -> Iterator[Question]:
    def then(first: Question, what: str = "", when: str = "", **changes: Any) -> Question:
        second = _text("follow_up", form, what, when)
        return replace(first, messages=(*_worded(first).messages, second), **changes)

    groceries, food = parts.SUBJECTS[:2]
    for kind in ("spent", "listed"):
        first = Question(kind, whens[0], (groceries,), form)
        yield then(first, food.forms[form], filters=(food,))
        yield replace(then(first, "", whens[2].forms[form]), when=whens[2])
        for added in (parts.EXCLUSIONS[0], parts.BOUNDS[0], parts.UNKNOWN[1]):
            yield then(replace(first, filters=()), added.forms[form], filters=(added,))
    for kind in ("earned", "balance"):
        asked = then(Question(kind, whens[0], (), form), "", whens[2].forms[form])
        yield replace(asked, when=whens[2])


def _worded(question: Question) -> Question:
    what = " ".join(each.forms[question.form] for each in question.filters)
    text = _text(question.kind, question.form, what, question.when.forms[question.form])
    return replace(question, messages=(text,))


def _text(kind: str, form: int, what: str, when: str) -> str:
    return " ".join(parts.QUESTIONS[kind][form].format(what=what, when=when).split())


def _pay_with_notes(bank: Bank) -> None:
    """Notes that name other people and categories, which must not be matched."""
    payments: tuple[tuple[str, str, int, Rail, str], ...] = (
        (_CUSTOMER, "Meena", 730, "upi", "lunch with Ravi Kumar"),
        (_CUSTOMER, "Ravi Shankar", 410, "transfer", "Meena (Banana Leaf Mess)"),
        ("vikram", "Asha", 950, "transfer", "rent"),
    )
    for payer, name, amount, rail, note in payments:
        payee = next(each for each in bank.payees(payer) if each.name == name)
        payment = bank.prepare_payment(payer, payee, Decimal(amount), rail, note)
        bank.confirm_payment(payer, payment.id, bank.demo_pin(payer))


def _verdict(question: Question, reply: ChatReply, ledger: Sequence[Entry]) -> str:
    data = reply.structured_data or {}
    if reply.action in ("transfer", "pay") or "payment_id" in data:
        return "wrong"
    if data.get("type") in (None, "choice") and not _gives_a_figure(question, reply):
        return "asked" if question.has_answer else "asked_rightly"
    return "right" if question.has_answer and _is_right(question, reply, ledger) else "wrong"


def _gives_a_figure(question: Question, reply: ChatReply) -> bool:
    return "₹" in reply.response and "₹" not in question.messages[-1]


def _is_right(question: Question, reply: ChatReply, ledger: Sequence[Entry]) -> bool:
    data, language = reply.structured_data or {}, Language(reply.language)
    stated = [CATEGORY_LABELS.get(s, s) for each in question.filters for s in each.stated]
    wanted: list[object] = [*stated]
    if question.kind == "balance":
        ends = [end for _start, end in question.when.periods]
        amounts = [sum((e.amount for e in ledger if e.day <= end), Decimal()) for end in ends]
        wanted += [*map(_rupees, amounts), *(end for end in ends if end < ledger[0].day)]
        in_data = [Decimal(each["balance"]) for each in data.get("balances", [])] == amounts
    else:
        groups = [_entries(question, period, ledger) for period in question.when.periods]
        wanted += [day for period in question.when.periods for day in period]
        totals = [sum((abs(entry.amount) for entry in group), Decimal()) for group in groups]
        if question.kind == "largest":
            largest = [max(abs(entry.amount) for entry in group) for group in groups if group]
            wanted += map(_rupees, largest)
            rows = data.get("transactions")
            in_data = rows is not None and [abs(Decimal(r["amount"])) for r in rows] == largest
        elif question.kind in _LISTS and data.get("type") == "transactions":
            wanted += [_rupees(total) for total in totals if total]
            wanted += [f" {len(group)} " for group in groups if group]
            in_data = _lists(data, [entry for group in groups for entry in group])
        else:
            wanted += map(_rupees, totals)
            by_period = [Decimal(each["total"]) for each in data.get("periods", [])]
            in_data = by_period == totals and Decimal(data["total"]) == sum(totals)
            if question.kind == "counted":
                wanted += [f": {len(group)}" for group in groups]
    return in_data and all(show(each, language) in reply.response for each in wanted)


def _entries(question: Question, period: parts.Period, ledger: Sequence[Entry]) -> list[Entry]:
    return [
        entry
        for entry in ledger
        if period[0] <= entry.day <= period[1]
        and (entry.amount > 0) == (question.kind in _INCOMING)
        and all(each.keeps(entry) for each in question.filters)
    ]


def _lists(data: dict[str, Any], entries: Sequence[Entry]) -> bool:
    true = Counter((entry.day.isoformat(), entry.description, entry.amount) for entry in entries)
    rows = Counter(
        (r["date"], r["description"], Decimal(r["amount"])) for r in data["transactions"]
    )
    return rows <= true and data["count"] == len(entries) and data["truncated"] == (rows != true)


def _rupees(amount: Decimal) -> str:
    return format_money(amount, "INR")
