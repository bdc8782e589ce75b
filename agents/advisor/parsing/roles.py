"""What the words around a number make of it: an age, an income, a deposit or none of these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.advisor.parsing.marks import WORD, Clause, about_others, is_denied
from agents.advisor.parsing.numbers import Number

UNRELATED = "unrelated"

_SUM_CUES = {
    "income": "income_monthly",
    "package": "income_monthly",
    "deposit": "deposit",
    "score": "credit_score",
    "loan": UNRELATED,
    "outgoing": UNRELATED,
}
_PERIODS = ("monthly", "yearly", "irregular")
_LASTING = ("span", "for", "loan", "deposit")
_SMALLEST_SUM = 1000
_SMALLEST_IN_HAND = 100


@dataclass(frozen=True)
class Reading:
    number: Number
    field: str | None
    """A field of the profile, UNRELATED, or None where the words do not say."""
    period: str | None
    withdrawn: bool
    """Denied or in the past: the 28 of "29, not 28"."""
    alone: bool
    """Whether its clause is about nothing but the profile."""
    in_years: bool
    in_hand: bool
    """As the 600 of "I have only 600 rupees" is."""


def readings(clauses: Sequence[Clause]) -> Iterator[Reading]:
    theirs = about_others(clauses)
    for clause in clauses:
        numbers = {at: mark for at, mark in enumerate(clause) if isinstance(mark, Number)}
        fields = {at: _by_unit(clause, at, number) for at, number in numbers.items()}
        sums = [at for at, field in fields.items() if field is None]
        for at, number in numbers.items():
            period = _period(clause, at, sums)
            field = fields[at] or _by_cue(clause, at, sums, period)
            if number in theirs or is_condition(clause, at):
                field = UNRELATED
            yield Reading(
                number,
                field,
                period,
                withdrawn=is_denied(clause, at) or is_past(clause, at),
                alone=not clause.has(WORD, "for", "loan"),
                in_years=clause.kind_at(at + 1) == "years" and _is_small(clause, at),
                in_hand=_is_in_hand(clause, at, number),
            )


def is_past(clause: Clause, index: int) -> bool:
    tenses = [mark.kind for mark in clause[:index] if mark.kind in ("past", "now")]
    return tenses[-1:] == ["past"] or clause.kind_at(index + 1) == "past_after"


def is_condition(clause: Clause, index: int) -> bool:
    """Whether this is what a product requires: "is the minimum age 21?"."""
    return any(mark.kind == "rule" for mark in clause[max(index - 3, 0) : index + 3])


def _is_in_hand(clause: Clause, at: int, number: Number) -> bool:
    is_held = "have" in (clause.kind_at(at - 1), clause.kind_at(at + 1))
    return is_held and (number.is_money or number.value >= _SMALLEST_IN_HAND)


def _by_unit(clause: Clause, at: int, number: Number) -> str | None:
    """An age or a count, told by the very next words."""
    if number.is_money:
        return None
    lead = at - 2 if clause.kind_at(at - 1) in ("not", "now") else at - 1
    before, after, later = clause.kind_at(lead), clause.kind_at(at + 1), clause.kind_at(at + 2)
    # In "28 வயது 45000" the cue belongs to the number before it.
    if before == "age" and not _is_small(clause, lead - 1):
        return "age"
    if abs(number.value) >= _SMALLEST_SUM:
        return UNRELATED if before == "span" else None
    if after in ("counted", "span") or (after in _PERIODS and 0 < number.value < 100):
        is_age = before == "i_am" and after in _PERIODS
        return "age" if is_age else UNRELATED
    if after == "age" or (after in ("years", "old") and later == "age"):
        return UNRELATED if "other" in (later, clause.kind_at(at + 3)) else "age"
    if after == "old":
        is_own = before == "i_am" or (before not in (WORD, "have", "me") and later != "other")
        return "age" if is_own else UNRELATED
    if after == "years":
        if later in ("span", "loan", "deposit") or before in _LASTING:
            return UNRELATED
        return "age" if before == "i_am" or later == "am" else None
    if before == "i_am" or after == "am":
        return "age" if number.value >= 10 or after != WORD else UNRELATED
    return UNRELATED if after == "other" or before in ("span", "for") else None


def _is_small(clause: Clause, at: int) -> bool:
    """Whether the mark is a number that could be an age or a count."""
    mark = clause[at] if at >= 0 else None
    return isinstance(mark, Number) and not mark.is_money and abs(mark.value) < _SMALLEST_SUM


def _by_cue(clause: Clause, at: int, sums: list[int], period: str | None) -> str | None:
    if clause.kind_at(at + 1) == "years" and _is_small(clause, at):
        return None
    cue = _cue_for(clause, at, sums, tuple(_SUM_CUES))
    kind = None if cue is None else clause[cue].kind
    if cue is not None and period and cue + 1 in sums and cue > at:
        kind = None  # "45k a month deposit 1 lakh"
    if kind is None or (kind == "loan" and period):
        # A loan is not borrowed by the month: "a loan on 45k a month" gives the income.
        return "income_monthly" if period else None
    if _is_small(clause, at) and kind != "score" and len(sums) > 1 and not period:
        return None  # "28 salary 45000"
    return _SUM_CUES[kind]


def _period(clause: Clause, at: int, sums: list[int]) -> str | None:
    if clause.kind_at(at + 1) in _PERIODS:
        return clause.kind_at(at + 1)
    for beside in (at - 1, at + 1):
        is_free = not (_is_small(clause, beside - 1) or _is_small(clause, at))
        if clause.kind_at(beside) == "years" and is_free:
            return "yearly"  # "साल के 6 लाख"
    cue = _cue_for(clause, at, sums, (*_PERIODS, "package"))
    if cue is None or min(sums, key=lambda other: (abs(other - cue), -other), default=at) != at:
        return None
    if cue - 1 in sums:
        return None
    return "yearly" if clause[cue].kind == "package" else clause[cue].kind


def _cue_for(clause: Clause, at: int, sums: list[int], kinds: tuple[str, ...]) -> int | None:
    """Cues pair off with sums in order, whichever side they stand on. Else the nearest wins."""
    cues = [index for index, mark in enumerate(clause) if mark.kind in kinds]
    if len(cues) == len(sums) > 1 and at in sums:
        paired = dict(zip(sums, cues, strict=True))
        if all(abs(one - cue) <= 2 for one, cue in paired.items()):
            return paired[at]
    # An adjacent cue before the sum wins a tie, as in "salary 45k loan needed".
    return min(cues, key=lambda cue: (abs(cue - at), cue), default=None)
