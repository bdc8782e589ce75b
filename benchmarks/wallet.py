"""A purchase and a year with 20 cards, each beside asking about those cards one at a time."""

import random
from collections.abc import Iterator
from itertools import islice

import typer

from agents.benefits.finder import Finder
from agents.catalogue.cards.files import all_cards
from agents.catalogue.spending import merchants
from agents.wallet.planner import WalletPlanner
from benchmarks.timing import print_figures, print_machine, time_each
from benchmarks.workload import scratch_home
from services.bounds import WALLET_CARDS
from services.language import Language
from services.settings import Settings

LINES = (
    *("online", "groceries", "dining", "food_delivery", "fuel"),
    *("travel", "utilities", "movies", "abroad", "other"),
)
KINDS = ("groceries", "petrol", "dinner", "a hotel", "shopping abroad", "the electricity bill")
Request = dict[str, object]


def wallets(seed: int = 11) -> Iterator[tuple[list[str], Request]]:
    """Each is a new draw of Indian credit cards, which have the most rules."""
    draw = random.Random(seed)
    cards = [c.id for c in all_cards().values() if c.market == "IN" and c.card_type == "credit"]
    places = [*KINDS * 20, *(each.name for each in merchants().values() if not each.portal)]
    while True:
        yield (
            draw.sample(cards, WALLET_CARDS),
            {
                "purchase": f"₹{draw.randrange(100, 80_000)} on {draw.choice(places)}",
                "monthly_spend": {line: draw.randrange(0, 20_000, 500) for line in LINES},
                "language": draw.choice(list(Language)),
            },
        )


def main(requests: int = 200, baseline_requests: int = 10) -> None:
    print_machine()
    with scratch_home():
        planner, finder = WalletPlanner(Settings()), Finder(Settings())
        finder.warm()
        (first_cards, first), *drawn = islice(wallets(), requests + 1)
        planner.best(first | {"cards": first_cards})
        planner.year(first | {"cards": first_cards})

        def ask_finder(wallet: tuple[list[str], Request]) -> None:
            for card in wallet[0]:
                finder.ask({"card_id": card, "need": wallet[1]["purchase"]}, use_models=False)

        def ask_each_year(wallet: tuple[list[str], Request]) -> None:
            for card in wallet[0]:
                planner.year(wallet[1] | {"cards": [card]})

        whole, few = (
            [fields | {"cards": cards} for cards, fields in drawn],
            drawn[:baseline_requests],
        )
        print_figures(
            [
                ("A purchase", time_each(planner.best, whole)),
                ("The finder, once for each card", time_each(ask_finder, few)),
                ("A year", time_each(planner.year, whole)),
                ("A year, once for each card", time_each(ask_each_year, few)),
            ]
        )


if __name__ == "__main__":
    typer.run(main)
