"""A warm answer over HTTP with no model, beside the plain pipeline on a real Ollama."""

import random
from pathlib import Path
from typing import Annotated

import typer

from agents.benefits.finder import Finder
from benchmarks.ollama import SMALL, TINY, Model, load, ollama_server
from benchmarks.options import ModelsFolder, Tiny
from benchmarks.plain_pipeline import PROFILES, Profile, explain, read_prompt, top_five
from benchmarks.processes import payan_server
from benchmarks.timing import Timings, print_figures, print_machine, time_each
from benchmarks.workload import (
    fresh_needs,
    mixed_requests,
    named_requests,
    scratch_home,
    time_answers,
)
from services.settings import Settings


def main(
    requests: int = 400,
    model_requests: int = 3,
    ollama_models: ModelsFolder = None,
    tiny: Tiny = False,
    prompt: Annotated[Path | None, typer.Option(help="Another prompt for the baseline.")] = None,
) -> None:
    print_machine()
    model = TINY if tiny else SMALL
    with scratch_home():
        with payan_server() as server:
            needs, half = fresh_needs(), requests // 2
            mixed, found = time_answers(server, requests - half, mixed_requests(needs=needs))
            named, found_by_name = time_answers(server, half, named_requests(needs))
        payan = Timings(mixed.seconds + named.seconds)
        plain = time_plain_pipeline(model_requests, read_prompt(prompt), model, ollama_models)
    print_figures(
        [
            ("Payan, no model", f"{payan}; {found + found_by_name} found a benefit"),
            ("Of those, by card name with a need", f"{named}; {found_by_name} found a benefit"),
            (f"Top 5, then {model.name}", plain),
            ("Baseline's median over Payan's", f"{plain.median / payan.median:.0f} times"),
            ("Baseline's fastest over Payan's p95", f"{min(plain.seconds) / payan.p95:.0f} times"),
        ]
    )


def time_plain_pipeline(count: int, template: str, model: Model, folder: Path | None) -> Timings:
    finder = Finder(Settings())
    finder.warm()
    catalogue = finder.catalogues.catalogue(demo=True)
    with ollama_server(model, folder) as ollama:
        load(ollama, model)

        def answer(profile: Profile) -> None:
            records = top_five(profile, catalogue, finder.embedder)
            assert explain(profile, records, template, ollama, model.name), "the reply is empty"

        return time_each(answer, random.Random(0).sample(PROFILES, count))


if __name__ == "__main__":
    typer.run(main)
