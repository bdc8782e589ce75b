"""Seeded requests, and a Payan kept apart from the user's data and settings."""

import os
import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from agents.benefits.card import DEMO_TIERS, demo_card
from agents.benefits.vocabulary import Lifestyle, Tier
from benchmarks.processes import Server
from benchmarks.timing import Timings, time_each
from services.language import Language

Request = dict[str, str]

CITIES = ("Chennai", "Mumbai", "Delhi", "Bengaluru", "Hyderabad")
BANKS = ("SBI", "HDFC Bank", "ICICI Bank", "Axis Bank", "DBS Bank")
_NEEDS = ("an airport lounge", "my bag was lost", "cheaper fuel", "eating out", "course fees")
_WARM_UP = 10


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Resets this process's settings, which the servers that it starts inherit."""
    for name in [name for name in os.environ if name.startswith("PAYAN_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PAYAN_HOME=home, PAYAN_LLM="off")
        yield Path(home)


def mixed_requests(count: int) -> list[Request]:
    """Half demo cards and half real ones, in every language. Half of each name a need."""
    choose = random.Random(0).choice
    requests = []
    for number in range(count):
        request: Request = {
            "user_context": choose(list(Lifestyle)),
            "preferred_language": choose(list(Language)),
            "location": choose(CITIES),
        }
        if number % 2:
            request["card_number"] = demo_card(choose(list(DEMO_TIERS))).masked
        else:
            request["card_tier"] = choose(list(Tier))
            request["issuer"] = choose(BANKS)
            request["card_type"] = choose(("debit", "credit"))
        if number % 4 < 2:
            # No two are alike, so that the cache of query vectors cannot flatter the figures.
            request["need"] = f"{choose(_NEEDS)} in {number} days"
        requests.append(request)
    return requests


def time_answers(server: Server, count: int) -> tuple[Timings, int]:
    """Time warm `POST /benefits` calls, one at a time, and count those that found a benefit."""
    statuses: list[int] = []

    def ask(requests: Sequence[Request]) -> Timings:
        statuses.clear()
        return time_each(
            lambda fields: statuses.append(server.post("/benefits", json=fields).status_code),
            requests,
        )

    requests = mixed_requests(_WARM_UP + count)
    ask(requests[:_WARM_UP])
    timings = ask(requests[_WARM_UP:])
    assert set(statuses) <= {200, 404}, f"requests failed with {set(statuses)}"
    return timings, statuses.count(200)
