"""The benchmarks of the finder's page must stop their clocks at the right answer, and no sooner."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from benchmarks import tap
from benchmarks.page_client import PageClient


def test_a_tap_is_timed_until_the_new_card_s_whole_answer_is_there(server, visit):
    page = visit(f"{server.url}/?card=sbi-cashback")
    page.locator(".disclaimers").wait_for()

    tap.search(page, "hdfc regalia gold")

    drawn = page.get_by_test_id("stMain").inner_text()
    assert "Regalia Gold" in drawn and "CASHBACK SBI" not in drawn


def test_a_client_without_a_browser_gets_the_answer_to_what_it_typed(server):
    async def search_twice():
        client = await PageClient.open(server.url)
        async with client.socket:
            return [
                await client.submit("find", card=card) for card in ("axis atlas", "hdfc infinia")
            ]

    # Playwright holds this thread's event loop.
    with ThreadPoolExecutor() as pool:
        first, second = pool.submit(asyncio.run, search_twice()).result()

    assert "Atlas" in first and "Infinia" not in first
    assert "Infinia" in second and "Atlas" not in second
