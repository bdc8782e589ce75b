"""The patterns of data/guides/drafts, and those that code builds from them."""

import re
from functools import cache
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

from agents.catalogue.cards.facts import PerkKind, TopicId
from agents.catalogue.own_cards.draft import DraftKind
from services.bundled import read_toml

_WORD_START = r"(?!(?<=[a-z])[a-z])"


def _expanded(template: str) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda name: _expanded(templates("words")[name[1]]), template)


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Matches from the start of a word, in any case. `{money}` is an entry of words.toml."""
    return re.compile(f"{_WORD_START}(?:{_expanded(template)})", re.IGNORECASE)


def find(template: str, text: str) -> re.Match[str] | None:
    return pattern(template).search(text)


def has(template: str, text: str) -> bool:
    return find(template, text) is not None


@cache
def templates(file: str) -> dict[str, str]:
    """A file of lists, with each list as one template."""
    entries = read_toml(f"guides/drafts/{file}.toml").items()
    return {name: f"(?:{'|'.join(said)})" for name, said in entries}


AnyOf = Annotated[str, BeforeValidator("|".join)]


class Term(BaseModel):
    """A table of charges.toml, covers.toml, leftovers.toml, lounges.toml or perks.toml."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    says: AnyOf
    needs: tuple[str, ...] = ()
    unless: AnyOf = ""
    about: AnyOf = ""
    name: str = ""
    kind: DraftKind = "perk"
    gives: PerkKind | None = None
    what: str | None = None
    topic: TopicId | None = None
    worth: int
    several: bool = False

    def is_named_in(self, text: str) -> bool:
        return has(self.says, text) and not (self.unless and has(self.unless, text))

    def is_met_by(self, text: str) -> bool:
        return all(has(need, text) for need in self.needs)


@cache
def terms(file: str) -> tuple[Term, ...]:
    entries = read_toml(f"guides/drafts/{file}.toml").items()
    return tuple(Term.model_validate(entry | {"id": key}) for key, entry in entries)


def charge_in(*names: str) -> Term | None:
    """The charge that the first of the texts to name any names, outside its brackets."""
    for name in (re.sub(r"\([^()]*\)", "", name) for name in names):
        if named := [term for term in terms("charges") if has(term.says, name)]:
            return next((term for term in named if term.is_named_in(name)), None)
    return None
