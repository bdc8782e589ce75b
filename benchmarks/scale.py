"""A large catalogue: its speed beside the built-in ones, and its filters beside a plain top 5."""

import csv
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import typer

from agents.benefits.answer import Benefit
from agents.benefits.finder import Finder
from agents.catalogue.record import Record
from agents.catalogue.vocabulary import Lifestyle, Tier
from benchmarks.memory import peak_memory
from benchmarks.plain_pipeline import PROFILES, Profile, top_five
from benchmarks.processes import payan_server, starting_payan
from benchmarks.timing import Timings, duration, print_figures, print_machine
from benchmarks.workload import BANKS, CITIES, scratch_home, time_answers
from services.settings import Settings

_FEW_RECORDS = 240
"""Among thousands, even a plain search finds five offers that name the very tier and city."""

_GOODS = {
    "lounge": "airport lounge visits",
    "insurance": "cover for lost baggage",
    "fuel": "petrol and diesel",
    "dining": "restaurant meals",
    "education": "course fees",
    "shopping": "clothes and shoes",
}


def main(records: int = 20_000, requests: int = 400) -> None:
    print_machine()
    with scratch_home() as home:
        catalogue = home / "offers.csv"
        write_catalogue(catalogue, records)
        measure("Built-in catalogues", requests)
        measure(f"{records:,} records", requests, PAYAN_CATALOGUE=catalogue)
        measure_one_change(catalogue)
        compare_filters(catalogue)
        write_catalogue(catalogue, _FEW_RECORDS)
        compare_filters(catalogue)


def measure(name: str, requests: int, **env: object) -> None:
    launch = Timings()
    with starting_payan(**env) as server:
        with launch.measure():
            server.wait_until_warm()
        timings, found = time_answers(server, requests)
        memory = peak_memory(server)
    first_start = f"first start {duration(launch.median)}"
    print_figures([(name, f"{timings}; {found} found a benefit; {first_start}; peak {memory}")])


def measure_one_change(path: Path) -> None:
    with payan_server(PAYAN_CATALOGUE=path) as server:
        text = path.read_text("utf-8")
        path.write_text(text.replace(_GOODS["fuel"], "electric charging", 1), "utf-8")
        first = Timings()
        with first.measure():
            server.post("/benefits", json={"card_tier": "Gold"}).raise_for_status()
    print_figures([("The next answer after one row has changed", duration(first.median))])


def compare_filters(path: Path) -> None:
    finder = Finder(Settings(catalogue=path))
    catalogue = finder.catalogues.catalogue(demo=True)

    def ranked(profile: Profile) -> Sequence[Benefit]:
        tier, context, city = profile
        request = {"card_tier": tier, "user_context": context, "location": city}
        benefits = finder.ask(request).answer.ranked_benefits
        assert benefits, "an empty answer would count as a right one"
        return benefits

    plain = misled(lambda profile: top_five(profile, catalogue, finder.embedder))
    size = f"{len(catalogue.records):,} records"
    print_figures([(f"Payan, {size}", misled(ranked)), (f"Plain top 5, {size}", plain)])


def misled(search: Callable[[Profile], Sequence[Benefit | Record]]) -> str:
    def fits(offer: Benefit | Record, profile: Profile) -> bool:
        return profile.tier in offer.tiers and (not offer.cities or profile.city in offer.cities)

    wrong = sum(not all(fits(offer, p) for offer in search(p)) for p in PROFILES)
    return f"{wrong} of {len(PROFILES)} answers hold another city's or tier's offer"


def write_catalogue(path: Path, count: int) -> None:
    offers = list(fictional_offers(count))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(offers[0]))
        writer.writeheader()
        writer.writerows(offers)


def fictional_offers(count: int) -> Iterator[dict[str, object]]:
    """Each names its tier, audience and city in its text, which gives a plain search its chance."""
    chance = random.Random(0)
    for number in range(count):
        category, goods = chance.choice(list(_GOODS.items()))
        lowest, context = chance.choice(list(Tier)), chance.choice(list(Lifestyle))
        city = chance.choice(("", *CITIES))
        value = chance.randrange(100, 50_000, 100)
        yield {
            "id": f"offer-{number}",
            "title": f"{chance.randrange(5, 50)}% off {goods} at Shop {number}",
            "description": (
                f"A {context} with Visa {lowest} or above saves up to ₹{value} in "
                f"{city or 'any city'}."
            ),
            "tiers": ";".join(tier for tier in Tier if tier.rank >= lowest.rank),
            "issuer": chance.choice(("",) * len(BANKS) + BANKS),
            "cities": city,
            "contexts": context,
            "category": category,
            "value": value,
            "conditions": f"spend ₹{chance.randrange(500, 5000, 500)} or more",
            "valid_until": f"{chance.randrange(2024, 2050)}-{chance.randrange(1, 13):02}-28",
        }


if __name__ == "__main__":
    typer.run(main)
