"""What every provider offers."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

Awaited = Callable[[], bool]
"""Says whether anybody still waits for a reply."""


class Failure(StrEnum):
    ABSENT = "absent"
    BUSY = "busy"
    SLOW = "slow"
    EMPTY = "empty"
    CUT_SHORT = "cut short"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Prompt:
    instructions: str
    text: str
    temperature: float
    max_tokens: int


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def remote(self) -> bool:
        """Whether prompts leave this machine. It can change while Payan runs."""

    def available(self) -> bool: ...

    def ask(self, prompt: Prompt, awaited: Awaited) -> str | Failure: ...

    def stream(self, prompt: Prompt, awaited: Awaited) -> Generator[str | Failure, None, None]:
        """The reply in pieces. A Failure comes last, and voids what came before it."""


def always() -> bool:
    return True
