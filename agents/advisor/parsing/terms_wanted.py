"""The term, the amount, the fee and the safety that a request asks of a product."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from agents.advisor.limits import Limits
from agents.advisor.parsing.marks import NUMBER, Clause, Mark, clauses_of, is_denied, marks_in
from agents.advisor.parsing.numbers import clauses_with_numbers
from agents.advisor.parsing.roles import UNRELATED, Reading, readings
from agents.advisor.product import ProductType
from agents.advisor.profile import LARGEST_SUM, MONTHS_A_YEAR
from services.text.words import ascii_digits

_UNITS = {"years": MONTHS_A_YEAR, "for_years": MONTHS_A_YEAR, "months": 1, "for_months": 1}
_PRODUCTS = {*ProductType, "loan", "deposit", "investment"}
_LONGEST_TERM = 600
_SMALLEST_SUM = 100
_BESIDE_A_SUM = ("for", "me", "correction", "no", "monthly")


def read_terms(text: str) -> tuple[Limits, list[Mark]]:
    """The limits, and the marks of the term, which must not be read as an age."""
    clauses = clauses_of(marks_in(text, "request"))
    terms = [found for clause in clauses for found in _terms(text, clause)]
    months, used = terms[0] if len(terms) == 1 else (None, [])
    sums = dict(_sums(text)) if any(clause.has(NUMBER, "scale") for clause in clauses) else {}
    no_fee = any(clause.has("no_fee") for clause in clauses)
    limits = Limits(
        no_fee=no_fee,
        no_risk=_wants_safety(clauses),
        months=months,
        loan=sums.get("loan"),
        instalment=sums.get("instalment"),
    )
    return limits, used


def count_of(text: str, mark: Mark) -> Decimal | None:
    """A small number, in figures or as one of the listed words."""
    if mark.kind.isdigit():
        return Decimal(mark.kind)
    typed = ascii_digits(text[mark.start : mark.end])
    is_plain = mark.kind == NUMBER and typed.replace(".", "", 1).isdigit() and len(typed) <= 4
    return Decimal(typed) if is_plain else None


def bare_sum(text: str) -> Reading | None:
    """The amount of a message that says nothing else, as "for 3 lakh" or "500 a month" does."""
    clauses = clauses_with_numbers(text)
    kinds = [mark.kind for clause in clauses for mark in clause if mark.kind not in _BESIDE_A_SUM]
    found = next(readings(clauses), None) if kinds == [NUMBER] else None
    return found if found and _is_a_sum(found) else None


def spare_sum(text: str) -> Decimal | None:
    """The one amount that is only said to be needed, as in "I need 1 lakh, which loan?"."""
    neighbours = ({a.kind, b.kind} for a, b in pairwise(marks_in(text, "request")))
    if not any(pair in ({"want", NUMBER}, {"want", "scale"}) for pair in neighbours):
        return None
    spare = [
        reading.number.value
        for reading in readings(clauses_with_numbers(text))
        if reading.field is None and reading.number.is_money and _is_a_sum(reading)
        if not (reading.period or reading.in_hand)
    ]
    return spare[0] if len(spare) == 1 else None


def _is_a_sum(reading: Reading) -> bool:
    number = reading.number
    is_sure = not (reading.withdrawn or number.is_doubtful)
    return is_sure and _SMALLEST_SUM <= number.value <= LARGEST_SUM


def _wants_safety(clauses: list[Clause]) -> bool:
    """As "a safe investment" does, and "is my deposit safe?" does not."""
    is_request = any(
        clause.has("want", "explore", "best", "where", "compare") for clause in clauses
    )
    return any(
        mark.kind == "no_risk" or is_request or clause.kind_at(at + 1) in _PRODUCTS
        for clause in clauses
        for at, mark in enumerate(clause)
        if mark.kind in ("safe", "no_risk") and not is_denied(clause, at)
    )


def _terms(text: str, clause: Clause) -> Iterator[tuple[int, list[Mark]]]:
    for at, mark in enumerate(clause):
        if mark.kind == "for_a_year":
            yield MONTHS_A_YEAR, [mark]
        count, unit = count_of(text, mark), clause.kind_at(at + 1) or ""
        if count is None or unit not in _UNITS:
            continue
        before, after = clause.kind_at(at - 1), clause.kind_at(at + 2)
        # "Working for 2 years" and "for 5 years old" are no terms, and nor is "3 to 5 years".
        nearby = {one.kind for one in clause[max(at - 4, 0) : at]}
        in_range = NUMBER in (before, clause.kind_at(at - 2)) and before in (NUMBER, "to")
        if "so_far" in {*nearby, after} or {before, after} & {"aged", "i_am"} or in_range:
            continue
        is_marked = before in ("for", "term") or after in ("for_after", "term", *_PRODUCTS)
        is_marked = is_marked or unit != "years" or before in _PRODUCTS
        months = count * _UNITS[unit]
        if is_marked and after != "other" and 1 <= months <= _LONGEST_TERM:
            lead = at - 1 if before == "for" else at
            yield int(months), clause[lead : at + 2 + (after == "for_after")]


def _sums(text: str) -> Iterator[tuple[str, Decimal]]:
    clauses = clauses_with_numbers(text)
    for reading in readings(clauses):
        number = reading.number
        if not _is_a_sum(reading):
            continue
        clause = next(clause for clause in clauses if number in clause)
        if reading.field == "deposit" and reading.period == "monthly":
            yield "instalment", number.value
        elif reading.field == UNRELATED and clause.has("loan") and not reading.period:
            is_owed = clause.has("outgoing", "have", "rule", "past", "income")
            if not is_owed:
                yield "loan", number.value
