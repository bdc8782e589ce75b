"""From a tap to the finder's drawn answer, beside a Streamlit page of one button."""

import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import typer
from playwright.sync_api import Page

from benchmarks.browser import CARD_FIELD, SUBMIT, WHOLE_ANSWER, chromium, new_visitor
from benchmarks.processes import Server, free_port, payan_server, running
from benchmarks.timing import Timings, print_machine
from benchmarks.workload import scratch_home
from payan import ROOT

_ONE_BUTTON = """\
import streamlit as st

if st.button("Tap"):
    st.session_state.taps = st.session_state.get("taps", 0) + 1
    st.write(f"Taps: {st.session_state.taps}")
"""
_CARDS = {
    "4222 **** **** 2222": "4222",
    "sbi cashback": "CASHBACK SBI",
    "hdfc regalia gold": "Regalia Gold",
    "4111 **** **** 1111": "4111",
    "axis atlas": "Atlas",
}
"""What is typed, and what the answer then calls the card."""
_TAPS = ("First, empty cache", "Next")
_TYPING_SECONDS = 1
"""Both pages are left alone for this long before a tap."""

# A task that is queued during a frame runs once that frame has been laid out and painted.
_STOPWATCH = """([selectors, text]) => {
  const isDrawn = () =>
    selectors.every(selector => document.querySelector(selector)?.checkVisibility())
    && document.querySelector(selectors[0]).textContent.includes(text)
    && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-stale=true], [data-testid=stSkeleton]");
  window.drawnAfter = new Promise(resolve => addEventListener("click", tap => {
    const look = () => isDrawn()
      ? setTimeout(() => resolve(performance.now() - tap.timeStamp))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
    setTimeout(resolve, 60_000);
  }, {once: true, capture: true}));
}"""

Clocks = dict[str, float]
"""The seconds that one tap took, by each clock."""


def main(visitors: int = 15) -> None:
    print_machine()
    bare: dict[tuple[str, str], Timings] = defaultdict(Timings)
    finder: dict[tuple[str, str], Timings] = defaultdict(Timings)
    cards = cycle(_CARDS)
    with (
        scratch_home() as home,
        payan_server() as payan,
        one_button_server(home / "one_button") as baseline,
        chromium() as browser,
    ):
        for visitor in range(visitors + 1):
            with new_visitor(browser) as page:
                page.goto(baseline.url)
                for count, tap in enumerate(_TAPS, start=1):
                    for clock, seconds in press(page, count).items():
                        bare[tap, clock].seconds.append(seconds)
            with new_visitor(browser) as page:
                page.goto(payan.url)
                for tap in _TAPS:
                    for clock, seconds in search(page, next(cards)).items():
                        finder[tap, clock].seconds.append(seconds)
            if visitor == 0:  # Each server's first visit pays for its imports.
                bare.clear()
                finder.clear()
    print("\n| Tap | Clock | One button | The finder | Ratio of medians |\n|---|---|---|---|---|")
    for row in bare:
        ratio = finder[row].median / bare[row].median
        print(f"| {' | '.join(row)} | {bare[row]} | {finder[row]} | {ratio:.1f} |")


@contextmanager
def one_button_server(folder: Path) -> Iterator[Server]:
    """With Payan's own Streamlit settings, so that whatever they save, they save for both."""
    shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
    app, port = folder / "app.py", free_port()
    app.write_text(_ONE_BUTTON)
    command = [sys.executable, "-m", "streamlit", "run", str(app), f"--server.port={port}"]
    with running(command, port) as server:
        server.wait_for("/_stcore/health")
        yield server


def press(page: Page, count: int) -> Clocks:
    button, line = "[data-testid=stButton] button", "[data-testid=stMarkdown]"
    return time_to_draw(page, button, [line], f"Taps: {count}")


def search(page: Page, card: str) -> Clocks:
    page.locator(CARD_FIELD).fill(card)
    return time_to_draw(page, SUBMIT, [".bank-card", *WHOLE_ANSWER], _CARDS[card])


def time_to_draw(page: Page, button: str, parts: Sequence[str], text: str) -> Clocks:
    """Drawn means that every part is painted, the first holds `text`, the script has ended, and
    nothing on the page is left from the last run or is still loading.

    The page's clock starts at the click itself. The driver's, which `benchmarks.rewording` uses,
    adds Playwright's own delay to both pages, and so gives a lower ratio.
    """
    target = page.locator(button).first
    target.hover()
    time.sleep(_TYPING_SECONDS)
    page.evaluate(_STOPWATCH, [parts, text])
    started = time.perf_counter()
    target.click()
    milliseconds: float | None = page.evaluate("window.drawnAfter")
    assert milliseconds, f"{text} was never drawn"
    return {"The page's": milliseconds / 1000, "The driver's": time.perf_counter() - started}


if __name__ == "__main__":
    typer.run(main)
