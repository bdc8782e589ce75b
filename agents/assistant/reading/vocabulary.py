"""The word lists of data/assistant/reading/, matched as whole words."""

from functools import cache
from typing import Any

from services.bundled import DATA, read_toml
from services.text.phrases import PhraseList


@cache
def phrases(section: str, name: str) -> PhraseList:
    return PhraseList(_lists()[section][name].split(","))


def names_in(section: str) -> list[str]:
    return list(_lists()[section])


def mentioned(section: str, text: str) -> list[str]:
    """The section's lists that have a phrase in the text."""
    return [name for name in names_in(section) if phrases(section, name).found_in(text)]


@cache
def _lists() -> dict[str, Any]:
    files = sorted((DATA / "assistant" / "reading").glob("*.toml"))
    return {section: lists for file in files for section, lists in read_toml(file).items()}
