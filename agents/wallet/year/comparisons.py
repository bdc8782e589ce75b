"""The best plan for a wallet, and how it changes with one card fewer or one more."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from agents.wallet.year.pricing import Monthly, Year, price
from agents.wallet.year.program import Block, block_of
from agents.wallet.year.solver import solve
from agents.wallet.year.split import Split, blocks_of, on_one_card, settled, tidied
from agents.wallet.year.terms import Terms

SUGGESTIONS = 3


@dataclass(frozen=True)
class Plan:
    monthly: Monthly
    blocks: Sequence[Block]
    split: Split
    beyond_one_card: Decimal | None
    is_proven: bool


@dataclass(frozen=True)
class Addition:
    year: Year
    adds: Decimal


def best_plan(cards: Sequence[Terms], monthly: Monthly) -> Plan:
    blocks = blocks_of(cards, monthly)
    alone = on_one_card(blocks, monthly)
    split = max(
        [*alone, tidied(_best(blocks, monthly), monthly)],
        key=lambda each: (each.floor, each.known_rewards),
    )
    beyond = split.floor - max(each.floor for each in alone) if alone else None
    return Plan(monthly, blocks, split, beyond, True)


def what_each_adds(plan: Plan) -> list[Decimal | None]:
    return [_adds(plan, card) for card in range(len(plan.blocks))]


def _adds(plan: Plan, card: int) -> Decimal | None:
    year = plan.split.years[card]
    others = [block for block in plan.blocks if block is not plan.blocks[card]]
    if year.terms.unvalued or year.net is None or not plan.split.is_priced:
        return None
    if not (year.monthly and others):
        return year.net
    if not all(any(line in block.lines for block in others) for line in plan.monthly):
        return None
    return plan.split.floor - _best(others, plan.monthly).floor


def best_additions(plan: Plan, candidates: Sequence[Terms]) -> list[Addition]:
    if plan.split.rewards is None:
        return []
    found = []
    for terms in sorted(candidates, key=lambda each: -price(each, plan.monthly).floor)[:5]:
        block = block_of(terms, {k: v for k, v in plan.monthly.items() if terms.can_price(k)})
        split = _best([*plan.blocks, block], plan.monthly)
        found.append(Addition(split.years[-1], split.floor - plan.split.floor))
    found.sort(key=lambda each: -each.adds)
    return [each for each in found if each.adds >= 1][:SUGGESTIONS]


def _best(blocks: Sequence[Block], monthly: Monthly) -> Split:
    return settled(blocks, solve(blocks, monthly) if monthly else [], monthly)
