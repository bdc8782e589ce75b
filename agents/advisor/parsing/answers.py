"""What a message tells the advisor about the customer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, get_args

from agents.advisor.parsing.marks import WORD, Clause, about_others, is_denied
from agents.advisor.parsing.numbers import clauses_with_numbers
from agents.advisor.parsing.religion import Preference, shariah_preference
from agents.advisor.parsing.roles import UNRELATED, Reading, is_condition, is_past, readings
from agents.advisor.profile import MONTHS_A_YEAR, OLDEST, Employment, Profile, Slot

_SUMS = ("income_monthly", "deposit")
# "45" for an income may mean thousands, so it gets a question.
_SMALLEST_CLEAR_SUM = 100
# An unlabelled number that was not asked for is taken only within these bounds.
_YOUNGEST_UNASKED = 15
_SMALLEST_UNASKED_INCOME = 1000


# "Business" answers the question, but says nothing in "a loan to start a business".
_HINTS = {"job": "salaried", "trade": "self-employed"}
# The first of each pair is the whole truth: "a retired employee", "a student with no job".
_OVERRIDES = (("retired", "salaried"), ("retired", "unemployed"), ("student", "unemployed"))


@dataclass(frozen=True)
class ParsedAnswers:
    values: dict[str, Any] = field(default_factory=dict)
    """Fields of the profile, each one valid."""
    impossible: list[Slot] = field(default_factory=list)
    unclear: list[Slot] = field(default_factory=list)
    """Spoken of, but as a range, in two ways, by the day or in a foreign currency."""
    asks_why: bool = False
    refuses: bool = False
    shariah: Preference | None = None


def parse_answers(text: str, asked: Slot | None, known: Profile) -> ParsedAnswers:
    """Read a message, given the question that it may answer and what is known already."""
    clauses = clauses_with_numbers(text)
    said: dict[str, set[Any]] = defaultdict(set)
    if work := employments(clauses, asked=asked == "employment_type"):
        said["employment_type"] = work
    for name, reading in _assigned(clauses, asked, known, describes_self=bool(work)):
        said[name].add(_value(name, reading))
    for name in _said_to_be_nothing(clauses, asked):
        said.setdefault(name, {Decimal(0)})

    clear = {name: min(found) for name, found in said.items() if len(found) == 1}
    clear = {name: value for name, value in clear.items() if value is not None}
    checked = {name: Profile.checked(name, value) for name, value in clear.items()}
    values = {name: value for name, value in checked.items() if value is not None}
    if shariah := shariah_preference(text):
        values["shariah_only"] = shariah != "off"
    slots: tuple[Slot, ...] = get_args(Slot)
    declines = _has(clauses, "refusal") or (asked is not None and _is_only(clauses, "no"))
    return ParsedAnswers(
        values,
        impossible=[slot for slot in slots if slot in clear and slot not in values],
        unclear=[slot for slot in slots if slot in said and slot not in clear],
        asks_why=_has(clauses, "why") or _is_only(clauses, "bare_why"),
        refuses=declines and asked not in said,
        shariah=shariah,
    )


def _assigned(
    clauses: Sequence[Clause], asked: Slot | None, known: Profile, *, describes_self: bool
) -> list[tuple[str, Reading]]:
    """Each number that belongs in the profile, with its field."""
    found = [reading for reading in readings(clauses) if reading.field != UNRELATED]
    current = [reading for reading in found if not reading.withdrawn]
    # "I can save 5,000 a month" is an instalment, not a sum in hand.
    assigned = [
        (reading.field, reading)
        for reading in current
        if reading.field and not (reading.field == "deposit" and reading.period)
    ]
    unlabelled = [reading for reading in current if reading.field is None]
    replaced = [_field_withdrawn(reading, known) for reading in found if reading.withdrawn]
    corrects = _has(clauses, "correction") or _has(clauses, "no")
    is_list = describes_self or bool(assigned) or (asked is not None and len(unlabelled) > 1)
    labelled = {name for name, _ in assigned}
    for reading in unlabelled:
        if reading.in_hand and asked != "income_monthly" and "deposit" not in labelled:
            assigned.append(("deposit", reading))
            continue
        wanted = [*replaced, asked]
        if corrects and known.age is not None and not reading.in_years:
            wanted.append("age")
        if corrects and known.income_monthly is not None and known.deposit is None:
            wanted.append("income_monthly")
        if is_list and reading.alone:
            # After "a home loan", "20 years" and "5 lakh" are as likely to be the loan's.
            could_be_terms = reading.in_years or reading.number.is_money
            if not (could_be_terms and _follows_product(clauses, reading)):
                wanted += [name for name in ("age", _SUMS[0]) if getattr(known, name) is None]
        names = [name for name in wanted if name and name not in labelled]
        name = next((name for name in names if _looks_like(name, reading)), None)
        if name is None and len(found) == 1 and asked and _could_answer(asked, reading):
            name = asked
        if name:
            assigned.append((name, reading))
    return assigned


def _field_withdrawn(reading: Reading, known: Profile) -> str | None:
    held = (name for name in ("age", *_SUMS) if getattr(known, name) == reading.number.value)
    return reading.field or next(held, None)


def _follows_product(clauses: Sequence[Clause], reading: Reading) -> bool:
    at = next(at for at, clause in enumerate(clauses) if reading.number in clause)
    return any(clause.has("loan", "deposit") for clause in clauses[max(at - 1, 0) : at])


def _looks_like(name: str, reading: Reading) -> bool:
    number = reading.number
    if name == "age":
        is_plausible = _YOUNGEST_UNASKED <= number.value <= OLDEST
        return is_plausible and not number.is_money and (reading.alone or not reading.in_years)
    return name in _SUMS and not reading.in_years and number.value >= _SMALLEST_UNASKED_INCOME


def _could_answer(asked: Slot, reading: Reading) -> bool:
    """Whether a lone number is an attempt at the question, however odd its value."""
    if asked == "age":
        return reading.alone and not reading.number.is_money
    return asked in _SUMS and not reading.in_years and (reading.alone or reading.number.is_money)


def _value(name: str, reading: Reading) -> Decimal | None:
    """What the field would hold, or None if the customer must be asked."""
    number = reading.number
    if number.is_doubtful:
        return None
    if name not in _SUMS:
        return number.value.to_integral_value("ROUND_FLOOR")
    if 0 < number.value < _SMALLEST_CLEAR_SUM or reading.period == "irregular":
        return None
    return number.value / MONTHS_A_YEAR if reading.period == "yearly" else number.value


def _said_to_be_nothing(clauses: Sequence[Clause], asked: Slot | None) -> set[str]:
    theirs = about_others(clauses)
    kinds = {mark.kind for clause in clauses for mark in clause if mark not in theirs}
    fields = {"no_income": "income_monthly", "no_deposit": "deposit"}
    if asked in _SUMS and _is_only(clauses, "nothing"):
        fields["nothing"] = asked
    return {name for kind, name in fields.items() if kind in kinds}


def _has(clauses: Sequence[Clause], kind: str) -> bool:
    return any(clause.has(kind) for clause in clauses)


def _is_only(clauses: Sequence[Clause], kind: str) -> bool:
    kinds = {mark.kind for clause in clauses for mark in clause}
    return kinds - {"me", "i_am", "have", "now", "correction", "income"} == {kind}


def denies_a_salary(text: str) -> bool:
    """As "I am not salaried" does. It settles a rule without naming an employment."""
    clauses = clauses_with_numbers(text)
    theirs = about_others(clauses)
    return any(
        mark.kind == "salaried" and mark not in theirs and is_denied(clause, at)
        for clause in clauses
        for at, mark in enumerate(clause)
    )


def employments(clauses: Sequence[Clause], *, asked: bool) -> set[str]:
    """Every kind of employment that the speaker claims. More than one needs a question."""
    said = set(_claims(clauses, asked))
    stated = said & set(get_args(Employment))
    found = stated or {_HINTS[kind] for kind in said}
    return found - {weaker for stronger, weaker in _OVERRIDES if stronger in found}


def _claims(clauses: Sequence[Clause], asked: bool) -> Iterator[str]:
    theirs = about_others(clauses)
    for clause in clauses:
        takes_hints = not clause.has("loan", "for") and (asked or not clause.has(WORD))
        for at, mark in enumerate(clause):
            is_claim = mark.kind in get_args(Employment) or (takes_hints and mark.kind in _HINTS)
            is_theirs = mark in theirs or (
                clause.kind_at(at + 1) == "other" and not clause.has("i_am")
            )
            is_withdrawn = is_denied(clause, at) or is_past(clause, at)
            if is_claim and not (is_theirs or is_withdrawn or is_condition(clause, at)):
                yield mark.kind
