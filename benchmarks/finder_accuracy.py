"""The finder's accuracy on model-labelled card names, headline benefits and needs."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel

from agents.benefits.answer import Answer
from agents.benefits.errors import NoBenefitsFoundError
from agents.benefits.finder import Finder
from agents.catalogue.errors import UnknownCardError
from agents.catalogue.vocabulary import Lifestyle
from benchmarks.workload import scratch_home
from services.settings import Settings

HELD_OUT = Path(__file__).parent / "finder_held_out"
AS_OF = "2026-12-29"
_EARNS_NOTHING = r"earns? (nothing|no )|(does|do) not earn|nothing is earned|no (cashback|points)"
# A reward's conditions may list the exclusions too, but only a reward states a worth.
_WORTH = r"about \S+ a year"

Ask = Callable[..., Answer]


class Half(StrEnum):
    TUNING = "tuning"
    HELD_OUT = "held_out"


@dataclass(frozen=True)
class Outcome:
    asked: str
    got: str
    right: bool
    wrong_card: bool = False


class Case(BaseModel, extra="forbid"):
    half: Half


class Name(Case):
    name: str
    cards: set[str]

    def judge(self, ask: Ask) -> Iterator[Outcome]:
        answer = ask(card_name=self.name)
        named = {answer.card.id} if answer.card else set()
        choices = {card.id for card in answer.card_choices}
        match len(self.cards):
            case 0:
                right = answer.error_code == UnknownCardError.code
            case 1:
                right = named == self.cards
            case _:
                right = self.cards <= choices
        yield Outcome(
            f"{self.name} (wanted {sorted(self.cards)})",
            f"{answer.error_code or sorted(named)}, choices {sorted(choices)}",
            right,
            wrong_card=not named <= self.cards,
        )


class Headline(Case):
    card: str
    headlines: list[str]

    def judge(self, ask: Ask) -> Iterator[Outcome]:
        for context in (None, *Lifestyle):
            answer = ask(card_id=self.card, user_context=context)
            top = answer.recommended_benefit
            text = f"{top.title}. {top.description}" if top else str(answer.error_code)
            right = any(found(headline, text) for headline in self.headlines)
            yield Outcome(f"{self.card}, {context or 'no context'}", text, right)


class Need(Case):
    card: str
    need: str
    says: list[str] = []
    never: str | None = None
    excluded: bool = False
    nothing: bool = False

    def judge(self, ask: Ask) -> Iterator[Outcome]:
        answer = ask(card_id=self.card, need=self.need)
        top = answer.recommended_benefit
        text = top.explanation if top else answer.message or ""
        right = answer.error_code == NoBenefitsFoundError.code if self.nothing else self._fits(text)
        yield Outcome(f"{self.card}, {self.need}", text, right)

    def _fits(self, text: str) -> bool:
        if self.excluded and (not found(_EARNS_NOTHING, text) or found(_WORTH, text)):
            return False
        if self.never and found(self.never, text):
            return False
        return all(found(pattern, text) for pattern in self.says)


def main(
    show_misses: Annotated[Half | None, typer.Option(help="List this half's misses.")] = None,
) -> None:
    with scratch_home():
        finder = Finder(Settings())

        def ask(**fields: object) -> Answer:
            return finder.ask({"as_of": AS_OF, "preferred_language": "en", **fields}).answer

        outcomes = {
            measure: {
                half: [each for case in cases if case.half is half for each in case.judge(ask)]
                for half in Half
            }
            for measure, cases in measures().items()
        }

    print("| Model-labelled | Tuning half | Held-out half |\n|---|---|---|")
    for measure, halves in outcomes.items():
        print(f"| {measure} | {' | '.join(map(share, halves.values()))} |")
    wrong = (
        sum(each.wrong_card for halves in outcomes.values() for each in halves[half])
        for half in Half
    )
    print(f"| Names answered with a wrong card | {' | '.join(map(str, wrong))} |")

    if show_misses:
        for measure, halves in outcomes.items():
            print(f"\n{measure}: misses")
            for miss in (each for each in halves[show_misses] if not each.right):
                print(f"- {miss.asked}: {miss.got}")


def measures() -> dict[str, Sequence[Name | Headline | Need]]:
    names = [Name(**case) for case in _read("names")]
    return {
        "Cards found by name": [name for name in names if name.cards],
        "Missing cards said to be unknown": [name for name in names if not name.cards],
        "A headline benefit first": [Headline(**case) for case in _read("headlines")],
        "Needs answered rightly": [Need(**case) for case in _read("needs")],
    }


def found(pattern: str, text: str) -> bool:
    """A match never starts inside a number, so "5%" is not found in "1.5%"."""
    return re.search(rf"(?<!\d)(?<!\d[.,])(?:{pattern})", text, re.I | re.S) is not None


def share(outcomes: Sequence[Outcome]) -> str:
    right = sum(outcome.right for outcome in outcomes)
    return f"{right / len(outcomes):.1%} ({right} of {len(outcomes)})"


def _read(name: str) -> list[dict[str, Any]]:
    return list(tomllib.loads((HELD_OUT / f"{name}.toml").read_text("utf-8"))["cases"])


if __name__ == "__main__":
    typer.run(main)
