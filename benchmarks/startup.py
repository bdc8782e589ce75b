"""From launch to the first answer, beside a program that only loads sentence-transformers."""

import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack

import typer
from playwright.sync_api import Browser

from benchmarks.browser import CARD_FIELD, SUBMIT, WHOLE_ANSWER, chromium, new_visitor, wait_to_see
from benchmarks.memory import peak_memory, resident_memory
from benchmarks.processes import PAYAN, payan_server, starting_payan
from benchmarks.timing import Timings, duration, print_figures, print_machine
from benchmarks.workload import scratch_home, time_answers
from services.settings import Settings
from vectorstore.models.torch_model import TorchModel

# It skips Python's clean-up at exit, which Payan's command does not.
_LOAD_ALONE = """\
import os, sys
from sentence_transformers import SentenceTransformer

SentenceTransformer(sys.argv[1], device="cpu", local_files_only=True).encode("warm")
os._exit(0)
"""
_CARD, _NEED = "sbi cashback", "cheaper fuel"
_BASELINE = "Loading sentence-transformers alone"


def main(launches: int = 5) -> None:
    print_machine()
    timings: dict[str, Timings] = defaultdict(Timings)
    with scratch_home(), chromium() as browser:
        model = Settings().embedding_model
        TorchModel("SentenceTransformer", model).fetch()
        memory = [("Memory, first start", used_memory(browser))]
        memory += [("Memory, later starts", used_memory(browser))]
        for _ in range(launches):
            with timings[_BASELINE].measure():
                run([sys.executable, "-c", _LOAD_ALONE, model])
            with timings["`payan benefits` with a need"].measure():
                run([*PAYAN, "benefits", _CARD, "--need", _NEED])
            answer_over_http(timings["Launch to an answer over HTTP"])
            answer_on_the_page(browser, timings["Launch to an answer drawn in Chromium"])
    print("\n| | Median | Against the baseline |\n|---|---|---|")
    for name, taken in timings.items():
        ratio = taken.median / timings[_BASELINE].median
        print(f"| {name} | {duration(taken.median)} | {ratio:.2f} |")
    print_figures(memory)


def run(command: list[str]) -> None:
    subprocess.run(command, check=True, capture_output=True)


def answer_over_http(timings: Timings) -> None:
    with ExitStack() as stack, timings.measure():
        server = stack.enter_context(starting_payan())
        server.wait_for("/_stcore/health")
        reply = server.post("/benefits", json={"card_name": _CARD, "need": _NEED})
        assert reply.json()["recommended_benefit"]["source_chunks"][0]["similarity"]


def answer_on_the_page(browser: Browser, timings: Timings) -> None:
    """The visitor opens the page as soon as it is served, and types a card as soon as they can."""
    with new_visitor(browser) as page, ExitStack() as stack, timings.measure():
        server = stack.enter_context(starting_payan())
        server.wait_for("/_stcore/health")
        page.goto(server.url, wait_until="commit")
        wait_to_see(page, CARD_FIELD, SUBMIT)
        page.locator(CARD_FIELD).fill(_CARD)
        page.locator(SUBMIT).click()
        wait_to_see(page, *WHOLE_ANSWER)


def used_memory(browser: Browser) -> str:
    """After warming up, an answer on the page and 100 over HTTP."""
    with payan_server() as server, new_visitor(browser) as page:
        page.goto(f"{server.url}/?scenario=student")
        wait_to_see(page, *WHOLE_ANSWER)
        time_answers(server, 100)
        return f"{resident_memory(server)}, peak {peak_memory(server)}"


if __name__ == "__main__":
    typer.run(main)
