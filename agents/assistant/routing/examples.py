"""Labelled messages: TOML files that give each label a block of text, one message a line."""

from pathlib import Path
from typing import NamedTuple

from agents.assistant.routing.labels import Label
from services.bundled import DATA, read_toml

TRAINING_FOLDER = DATA / "assistant" / "examples"


class Example(NamedTuple):
    text: str
    label: Label


def read_examples(path: Path) -> list[Example]:
    return [
        Example(line.strip(), Label(label))
        for label, block in read_toml(path).items()
        for line in block.splitlines()
        if line.strip()
    ]


def training_examples() -> list[Example]:
    return [each for path in sorted(TRAINING_FOLDER.glob("*.toml")) for each in read_examples(path)]
