"""Reads the card files in data/cards."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from agents.catalogue.cards.card import Card
from services.bundled import DATA
from services.text.decoding import DecodingError, decode

FOLDER = DATA / "cards"


class CardFileError(ValueError):
    """For whoever keeps the files, so in English only."""

    def __init__(self, path: Path, faults: list[str]) -> None:
        super().__init__("\n".join(f"{path.name}: {fault}" for fault in faults))


def read_card(path: Path) -> Card:
    try:
        text, encoding = decode(path.read_bytes())
        if not encoding.is_unicode:
            raise CardFileError(path, [f"It seems to be in {encoding.name}. Save it as UTF-8."])
        fields = tomllib.loads(text)
        return Card.model_validate(fields | {"id": path.stem})
    except (OSError, DecodingError, tomllib.TOMLDecodeError) as error:
        raise CardFileError(path, [str(error)]) from None
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, f['loc'])) or 'card'}: {f['msg']}" for f in error.errors()]
        raise CardFileError(path, faults) from None


@cache
def all_cards() -> Mapping[str, Card]:
    """By id, in the order of the ids."""
    return {path.stem: read_card(path) for path in sorted(FOLDER.glob("*.toml"))}
