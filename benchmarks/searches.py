"""Many visitors search on the finder's page at once, beside one alone. No browser takes part."""

import asyncio
from collections.abc import Iterator, Sequence

import typer

from benchmarks.page_client import PageClient
from benchmarks.processes import payan_server
from benchmarks.timing import Timings, print_figures, print_machine
from benchmarks.workload import Request, fresh_needs, named_requests, scratch_home


def main(visitors: int = 20, rounds: int = 5) -> None:
    print_machine()
    with scratch_home(), payan_server() as server:
        asyncio.run(compare(server.url, visitors, rounds))


async def compare(url: str, count: int, rounds: int) -> None:
    requests = named_requests(fresh_needs())
    # The first visit pays for the pages' imports, and is not reported.
    await search_at_once(url, 1, requests)
    alone = [await search_at_once(url, 1, requests) for _ in range(count)]
    crowds = [await search_at_once(url, count, requests) for _ in range(rounds)]
    print_figures(
        [
            ("One visitor", _pooled(alone)),
            (f"Each of {count} at once", _pooled(crowds)),
            (f"The last of {count} at once", Timings([max(each.seconds) for each in crowds])),
        ]
    )


async def search_at_once(url: str, count: int, requests: Iterator[Request]) -> Timings:
    """From the press until the script has ended and the whole answer has arrived."""
    timings = Timings()

    async def search(client: PageClient, request: Request) -> None:
        typed = {"card": request["card_name"], "location": request["location"]}
        with timings.measure():
            markup = await client.submit("find", need=request["need"], **typed)
        assert "bank-card" in markup and "disclaimers" in markup, f"no answer to {request}"

    clients = [await PageClient.open(url) for _ in range(count)]
    await asyncio.gather(*(search(client, next(requests)) for client in clients))
    await asyncio.gather(*(client.socket.close() for client in clients))
    return timings


def _pooled(runs: Sequence[Timings]) -> Timings:
    return Timings([seconds for run in runs for seconds in run.seconds])


if __name__ == "__main__":
    typer.run(main)
