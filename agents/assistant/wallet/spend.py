"""Reads the monthly spend that a message states: "8k a month online and 3k on fuel"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from agents.assistant.wallet.phrases import PERIODS, says, without
from agents.catalogue.cards.mentions import BETWEEN_NAMES
from agents.catalogue.spending import ABROAD, OTHER
from agents.catalogue.wishes import Wish, read_need
from services import bounds
from services.amounts import Amount, find_amounts

_TIMES_A_YEAR = {"a_day": 365, "a_week": 52}
_NOT_A_CATEGORY = (*PERIODS, "spend", "worth", "gain", "fee", "it")


@dataclass
class Spend:
    """A month's."""

    lines: dict[str, Decimal] = field(default_factory=dict)
    total: Decimal | None = None
    """One that names no category."""
    unused: list[str] = field(default_factory=list)
    """As typed."""


def read_spend(text: str, currency: str) -> Spend:
    spend = Spend()
    stated = [each for each in _statements(text) if not _is_about_the_fee(each)]
    all_yearly = any(map(_is_yearly, stated)) and not says(text, "a_month")
    for statement in stated:
        amounts, lines = find_amounts(statement), _lines(statement)
        if not amounts:
            spend.unused += [statement.strip()] if lines else []
            continue
        usual = 1 if all_yearly or _is_yearly(statement) else 12
        times = next((n for kind, n in _TIMES_A_YEAR.items() if says(statement, kind)), usual)
        monthly = round(amounts[0].value * times / 12, 2)
        is_vague = not lines and (spend.total is not None or _names_something_else(statement))
        if len(lines) > 1 or is_vague or not _is_usable(statement, amounts[0], monthly, currency):
            spend.unused.append(statement.strip())
        elif lines:
            spend.lines[lines[0]] = spend.lines.get(lines[0], Decimal(0)) + monthly
        else:
            spend.total = monthly
    return _with_the_rest(spend)


def _statements(text: str) -> Iterator[str]:
    """Each has at most one amount. "Fuel 3k online 8k" puts its categories first."""
    for clause in BETWEEN_NAMES.split(text):
        amounts = find_amounts(clause)
        if len(amounts) > 1 and _lines(clause[: amounts[0].start]):
            cuts = [each.end for each in amounts[:-1]]
        else:
            cuts = [each.start for each in amounts[1:]]
        yield from (clause[start:end] for start, end in pairwise([0, *cuts, len(clause)]))


def _is_yearly(statement: str) -> bool:
    """In "how much a year with 5000 on fuel", the year is the answer's and not the spend's."""
    amounts = find_amounts(statement)
    if not amounts or not says(statement, "a_year") or says(statement, "a_month"):
        return False
    straight_after = " ".join(statement[amounts[0].end :].split()[:2])
    return says(straight_after, "a_year") or not says(statement, "gain")


def _is_about_the_fee(statement: str) -> bool:
    return says(statement, "fee") and not says(statement, "spend", "a_month")


def _is_usable(statement: str, amount: Amount, monthly: Decimal, currency: str) -> bool:
    in_range = 0 < monthly <= bounds.MONTHLY_SPEND
    has_another_period = says(without(statement, *_TIMES_A_YEAR), "other_period")
    return in_range and amount.currency in (None, currency) and not has_another_period


def _lines(statement: str) -> list[str]:
    wishes = read_need(without(statement, *_NOT_A_CATEGORY), "IN").wanted
    return list(dict.fromkeys(filter(None, map(_line, wishes))))


def _line(wish: Wish) -> str | None:
    if wish.abroad:
        return ABROAD
    return "travel" if wish.trip else wish.merchant or wish.category


def _names_something_else(statement: str) -> bool:
    """As in "I earn 80k a month", or "5k on my dog"."""
    is_income = says(statement, "income")
    return is_income or bool(read_need(without(statement, *_NOT_A_CATEGORY), "IN").unread)


def _with_the_rest(spend: Spend) -> Spend:
    """In "50k a month, 20k of it online", the other 30k is on anything else."""
    if spend.lines and spend.total is not None:
        rest = spend.total - sum(spend.lines.values())
        if rest > 0:
            spend.lines[OTHER] = spend.lines.get(OTHER, Decimal(0)) + rest
        elif rest < 0:
            spend.unused.append(f"{spend.total:f}")
        spend.total = None
    return spend
