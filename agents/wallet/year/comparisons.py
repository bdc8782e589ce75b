"""The best plan for a wallet, and how it changes with one card fewer or one more."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce

from agents.catalogue.cards.card import Card
from agents.catalogue.phrases import phrasebook
from agents.wallet.year.pricing import Monthly, Year, price
from agents.wallet.year.program import block_of
from agents.wallet.year.simplex import Simplex
from agents.wallet.year.solver import solve
from agents.wallet.year.split import Split, blocks_of, on_one_card, settled, tidied
from agents.wallet.year.terms import Spending, Terms, terms_of

SUGGESTIONS = 3
_WORTH_NAMING = 1


_NOT_FOR_EVERYONE = ("by-invitation", "for-businesses")


@dataclass(frozen=True)
class Plan:
    monthly: Monthly
    program: Simplex
    """Solved as if part of a goal gave part of its worth. Every search starts from it."""
    split: Split
    value: float
    """Of the split, in the program's terms."""
    beyond_one_card: Decimal | None
    is_proven: bool


@dataclass(frozen=True)
class Addition:
    year: Year
    adds: Decimal


def best_plan(cards: Sequence[Terms], monthly: Monthly) -> Plan:
    blocks = blocks_of(cards, monthly)
    program = reduce(Simplex.with_card, blocks, Simplex.of(monthly))
    program.solve()
    solution = solve(program)
    assert solution.best, "every line has a card that takes it"
    alone = on_one_card(blocks, monthly)
    split = max(
        [*alone, tidied(_split_of(solution.best, monthly), monthly)],
        key=lambda each: (each.floor, each.known_rewards),
    )
    best = max(alone, key=lambda each: each.floor, default=None)
    beyond = split.floor - best.floor if best and best.unknown_fees == split.unknown_fees else None
    return Plan(monthly, program, split, solution.best.value, beyond, solution.is_proven)


def what_each_adds(plan: Plan) -> list[Decimal | None]:
    """None when a card's part, or what the others would give without it, is not known."""
    return [_adds(plan, card) for card in range(len(plan.split.years))]


def best_additions(plan: Plan, candidates: Sequence[Terms]) -> list[Addition]:
    """Cards are tried in order of the most that they could add, until none could make the list."""
    if plan.split.rewards is None or not plan.is_proven:
        return []
    hopefuls = []
    for terms in candidates:
        lines = {line: amount for line, amount in plan.monthly.items() if terms.can_price(line)}
        program = plan.program.with_card(block_of(terms, lines))
        level = plan.value - float(price(terms, {}).floor)
        if program.solve(level + _WORTH_NAMING):
            hopefuls.append((program, level))
    hopefuls.sort(key=lambda each: each[1] - each[0].value)
    found: list[Addition] = []
    for program, level in hopefuls:
        least = found[-1].adds if len(found) == SUGGESTIONS else _WORTH_NAMING
        if program.value <= level + float(least):
            break
        if best := solve(program, level + float(least)).best:
            split = _split_of(best, plan.monthly, plan.split)
            if split.unknown_fees <= plan.split.unknown_fees:
                found.append(Addition(split.years[-1], split.floor - plan.split.floor))
            found = sorted(found, key=lambda each: -each.adds)[:SUGGESTIONS]
    return found


def _adds(plan: Plan, card: int) -> Decimal | None:
    year = plan.split.years[card]
    if year.terms.unvalued or year.net is None or not plan.split.is_priced:
        return None
    if not year.monthly or len(plan.split.years) == 1:
        return year.net
    solution = solve(plan.program.without_card(card))
    if not (solution.best and solution.is_proven and plan.is_proven):
        return None
    rest = _split_of(solution.best, plan.monthly, plan.split)
    if rest.unknown_fees - {year.terms.card.id} != plan.split.unknown_fees:
        return None
    return plan.split.floor - (rest.floor - rest.years[card].floor)


def _split_of(solved: Simplex, monthly: Monthly, like: Split | None = None) -> Split:
    return settled([block for block, _start in solved.blocks], solved.shares(), monthly, like)


def candidates(cards: Iterable[Card], held: Set[str], spending: Spending) -> list[Terms]:
    """Those that anyone can apply for, whose fee and rewards come from sound sources."""
    closed_doors = [phrasebook()[each] for each in _NOT_FOR_EVERYONE]
    offered = (
        terms_of(card, spending, {})
        for card in cards
        if card.market == spending.market and card.id not in held
        if card.status == "open" and card.grade != "C"
        if not any(note in closed_doors for note in card.notes)
    )
    return [terms for terms in offered if terms.fee is not None and not terms.unvalued]
