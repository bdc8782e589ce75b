"""The best split of a year's spend, what each card adds, and the cards that are suggested."""

import random
from decimal import Decimal
from itertools import product

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp

from agents.catalogue.budget import budget_for
from agents.catalogue.cards.files import all_cards
from agents.wallet.year import solver
from agents.wallet.year.comparisons import best_plan, candidates
from agents.wallet.year.lines import purchase_of
from agents.wallet.year.pricing import price
from agents.wallet.year.terms import Spending, terms_of
from tests.support.fixed import TODAY
from tests.support.made_up_card import cap, card_with
from tests.support.wallet_year import LINES, year, year_without_suggestions

PAISE = Decimal("0.2")
"""What rounding each share and each line of the working can move."""


def spending_of(spend):
    monthly = {line: Decimal(amount) for line, amount in spend.items()}
    purchases = {line: purchase_of(line, {}) for line in spend}
    return Spending("IN", monthly, purchases, budget_for("IN", None).assumed, TODAY)


def fully_known(spending):
    """The terms of each Indian card whose every figure is known."""
    cards = (terms_of(card, spending, {}) for card in all_cards().values() if card.market == "IN")
    return [
        terms
        for terms in cards
        if price(terms, spending.monthly).net is not None and not terms.unvalued
    ]


def draw_wallet(seed, cards, lines, amounts):
    draw = random.Random(seed)
    chosen = draw.sample([*LINES, "amazon", "swiggy"], lines)
    spending = spending_of({line: draw.choice(amounts) for line in chosen})
    return draw.sample(fully_known(spending), cards), spending.monthly


def shares(answer):
    return [{line.id: line.monthly for line in share.spend} for share in answer.together.split]


def test_online_spending_moves_on_once_the_better_card_is_at_its_cap():
    answer = year(["sbi-cashback", "icici-amazon-pay"], {"online": 60_000})
    assert shares(answer) == [{"online": 40_000}, {"online": 20_000}]
    assert (answer.together.rewards, answer.together.fees, answer.together.net) == (26400, 0, 26400)
    assert [share.adds for share in answer.together.split] == [26_400 - 7200, 26_400 - 24_000]
    assert "₹2,400 better than keeping them all and using only one" in answer.together.summary


def test_spending_goes_to_a_lower_rate_where_that_waives_a_larger_fee():
    answer = year(["hdfc-millennia", "hsbc-live-plus"], {"other": 30_000})
    assert shares(answer) == [{"other": Decimal("8333.34")}, {"other": Decimal("21666.66")}]
    assert (answer.together.fees, answer.together.net) == (0, 1000 + 3900)
    # HSBC's 1.5% on all of it would give 5,400.
    assert answer.together.split[0].adds == 4900 - 5400


def test_a_card_that_only_costs_adds_less_than_nothing():
    answer = year(["axis-atlas", "sbi-cashback"], {"online": 10_000})
    assert shares(answer) == [{}, {"online": 10_000}]
    assert answer.together.split[0].adds == -5900
    assert answer.together.net == 6000 - 5900 - Decimal("1178.82")


def test_a_step_is_climbed_only_when_the_whole_climb_pays():
    steps = [{"above": 10_000, "period": "month", "percent": 5}]
    fees = {"annual": 0}
    rising = card_with(id="rising", fees=fees, earn=[{"id": "a", "percent": 1, "steps": steps}])
    flat = card_with(id="flat", fees=fees, earn=[{"id": "b", "percent": 2}])
    for monthly, split in ((13_000, [{}, {"other": 13_000}]), (14_000, [{"other": 14_000}, {}])):
        assert shares(year_without_suggestions([rising, flat], {"other": monthly})) == split


def test_a_shared_cap_is_kept_for_the_spending_that_has_nowhere_better():
    shared, fees = cap(500, group="both", then="nothing"), {"annual": 0}
    rules = [{"id": e, "categories": [e], "percent": 5, "cap": shared} for e in ("dining", "fuel")]
    both = card_with(id="both", fees=fees, earn=rules)
    dining = card_with(
        id="dining",
        fees=fees,
        earn=[{"id": "a", "categories": ["dining"], "percent": 4}, {"id": "b", "percent": 1}],
    )
    answer = year_without_suggestions([both, dining], {"dining": 10_000, "fuel": 8000})
    assert shares(answer) == [{"fuel": 8000, "dining": 2000}, {"dining": 8000}]


def test_what_cannot_be_valued_is_left_out_and_said_to_be():
    answer = year(["capital-one-venture-x", "us-bank-cash-plus"], {"other": 1000})
    assert shares(answer) == [{}, {"other": 1000}]
    assert answer.together.split[0].adds is None
    for text in (answer.together.summary, answer.suggestions[0].why):
        assert "leaves out rewards of Capital One Venture X" in text
    nothing_known = year(["capital-one-venture-x"], {"other": 1000})
    assert (nothing_known.together.net, nothing_known.suggestions) == (None, [])


@pytest.mark.parametrize("seed", range(30))
def test_no_split_on_a_grid_beats_ours(seed):
    cards, monthly = draw_wallet(seed, 3, 2, [6000, 18_000, 36_000, 60_000, 1_50_000])
    steps = 12
    nets = [
        {
            parts: price(
                terms, {k: v * n / steps for (k, v), n in zip(monthly.items(), parts, strict=True)}
            ).floor
            for parts in product(range(steps + 1), repeat=2)
        }
        for terms in cards
    ]
    ways = [(a, b, steps - a - b) for a in range(steps + 1) for b in range(steps + 1 - a)]
    brute_force = max(
        sum(net[parts] for net, parts in zip(nets, zip(*way, strict=True), strict=True))
        for way in product(ways, repeat=2)
    )
    split = best_plan(cards, monthly).split
    assert split.floor >= brute_force - PAISE
    for line, amount in monthly.items():
        parts = [each.monthly.get(line, 0) for each in split.years]
        assert sum(parts) == amount and min(parts) >= 0


def by_scipy(plan):
    """The optimum of the same program, above the net with no spend."""
    blocks = plan.program.blocks
    width = plan.program.values.size
    gains, most, is_switch = np.zeros(width), np.zeros(width), np.zeros(width)
    totals = {line: np.zeros(width) for line in plan.monthly}
    rows = []
    for block, start in blocks:
        columns = slice(start, start + len(block.gains))
        gains[columns], most[columns] = block.gains, block.most
        is_switch[[start + each for each in block.switches]] = 1
        for line, column in block.lines.items():
            totals[line][start + column] = 1
        for row in block.rows:
            weights = np.zeros(width)
            weights[[start + each for each in row.weights]] = [*row.weights.values()]
            rows.append((weights, -np.inf, row.most))
    rows += [(totals[line], float(total), float(total)) for line, total in plan.monthly.items()]
    weights, low, high = map(np.array, zip(*rows, strict=True))
    unit = np.where(is_switch, most, 1)
    return -milp(
        -gains * unit,
        integrality=is_switch,
        bounds=Bounds(0, most / unit),
        constraints=LinearConstraint(weights * unit, low, high),
        options={"mip_rel_gap": 0},
    ).fun


@pytest.mark.parametrize("seed", range(12))
def test_a_full_wallets_net_is_the_optimum_that_scipy_finds(seed):
    cards, monthly = draw_wallet(seed, 20, 10, range(500, 30_000, 500))
    plan = best_plan(cards, monthly)
    idle = sum(price(terms, {}).floor for terms in cards)
    assert plan.is_proven
    assert float(plan.split.floor - idle) == pytest.approx(by_scipy(plan), abs=0.5)


@pytest.mark.parametrize("seed", range(10))
def test_amounts_from_a_paisa_to_the_limit_are_split_exactly(seed):
    cards, monthly = draw_wallet(seed, 12, 8, ["0.01", "7", "1234.56", "99999.99", "100000000"])
    split = best_plan(cards, monthly).split
    for line, amount in monthly.items():
        assert sum(each.monthly.get(line, 0) for each in split.years) == amount


@pytest.mark.parametrize("seed", range(15))
def test_adding_a_card_never_costs_more_than_its_fee(seed):
    cards, monthly = draw_wallet(seed, 6, 5, range(500, 40_000, 500))
    nets = [best_plan(cards[: count + 1], monthly).split.net for count in range(len(cards))]
    for before, after, added in zip(nets, nets[1:], cards[1:], strict=False):
        assert after >= before - added.fee - PAISE


@pytest.mark.parametrize("seed", range(15))
def test_adding_a_card_never_lowers_the_best_reward_where_rewards_are_all_that_differs(seed):
    draw = random.Random(seed)
    spending = spending_of({line: draw.randrange(500, 60_000) for line in LINES[:4]})
    plain = [t for t in fully_known(spending) if not (t.waiver or any(b.times for b in t.bonuses))]
    cards = draw.sample(plain, 6)
    rewards = [best_plan(cards[: n + 1], spending.monthly).split.rewards for n in range(6)]
    assert all(later >= rewards[n] - PAISE for n, later in enumerate(rewards[1:]))


@pytest.mark.parametrize("seed", range(4))
def test_adds_and_suggestions_match_working_each_wallet_out_afresh(seed):
    cards, monthly = draw_wallet(seed, 5, 6, range(500, 20_000, 500))
    ids = [terms.card.id for terms in cards]
    answer = year(ids, monthly)

    def gain(wallet):
        return best_plan(wallet, monthly).split.floor - answer.together.net

    for card, share in zip(cards, answer.together.split, strict=True):
        assert abs(share.adds + gain([each for each in cards if each is not card])) <= PAISE
    others = candidates(all_cards().values(), set(ids), spending_of(monthly))
    best_three = sorted((gain([*cards, other]) for other in others), reverse=True)[:3]
    assert [each.adds for each in answer.suggestions] == pytest.approx(best_three, abs=PAISE)


def test_suggestions_are_open_to_anyone_and_come_with_their_cost():
    answer = year(["hdfc-millennia"], {"amazon": 1_00_000})
    assert len(answer.suggestions) == 3
    # It would add most, but is by invitation.
    assert "icici-amazon-pay" not in [each.card_id for each in answer.suggestions]
    assert all("fee" in each.why and each.source_url for each in answer.suggestions)
    assert any("listed for information" in notice for notice in answer.notices)
    assert answer.model_dump_json().count("Interest on an unpaid balance") == 1


def test_a_search_that_is_cut_short_says_so_and_compares_nothing(monkeypatch):
    monkeypatch.setattr(solver, "MOST_BRANCHES", 0)
    cards = ["hdfc-millennia", "hsbc-live-plus", "sbi-simplyclick"]
    answer = year(cards, {"other": 20_000})
    assert "a better split may exist" in answer.together.summary
    assert sum(share.get("other", 0) for share in shares(answer)) == 20_000
    assert all(share.adds is None for share in answer.together.split if share.spend)
    assert answer.suggestions == []
