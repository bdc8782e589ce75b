"""Reads and checks what can be cited: the summaries of regulation, and the ethos."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from agents.sentinel.regulatory.snippet import Snippet, is_web_link
from services.bundled import DATA

INTERNATIONAL = "FATF"
INTERNAL = "internal"

_LABELS = {"copy": "Summary", "secondary": "Summary, from a secondary source"}
_PRINCIPLE = re.compile(r"(?P<title>.+)\n+<!-- rules:(?P<rules>.*)-->\n(?P<text>[\s\S]*\S)\s*")

Filled = Annotated[str, Field(min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Source(_Strict):
    jurisdiction: Annotated[str, Field(pattern=rf"^([A-Z]{{2}}|{INTERNATIONAL})$")]
    title: Filled
    url: str
    basis: Literal["copy", "secondary"]
    read: date


class _Provision(_Strict):
    id: Filled
    source: str
    section: Filled
    rules: frozenset[str]
    summary: Filled


class _Regulation(_Strict):
    version: Filled
    queries: dict[str, Filled]
    sources: dict[str, _Source]
    provisions: list[_Provision]


class _Edition(_Strict):
    version: Filled
    date: date


@dataclass(frozen=True)
class Entry:
    id: str
    kind: Literal["summary", "ethos"]
    jurisdiction: str
    section: str
    text: str
    source_url: str | None
    date: date
    rules: frozenset[str]
    """The detection rules on which it bears."""

    def cited(self, rule_id: str, ethos_version: str) -> Snippet:
        return Snippet(
            rule_id=rule_id,
            id=self.id,
            text=self.text,
            jurisdiction=self.jurisdiction,
            section=self.section,
            source_url=self.source_url,
            date=self.date.isoformat(),
            kind=self.kind,
            ethos_version=ethos_version,
        )


@dataclass(frozen=True)
class Corpus:
    version: str
    ethos_version: str
    queries: Mapping[str, str]
    """What each detection rule searches for."""
    entries: tuple[Entry, ...]


def load_corpus(folder: Path = DATA / "sentinel") -> Corpus:
    """Raises ValueError if an entry could not be traced to its source."""
    regulation = _Regulation(**tomllib.loads((folder / "regulation.toml").read_text("utf-8")))
    _, header, ethos = (folder / "ethos.md").read_text("utf-8").split("+++\n", 2)
    edition = _Edition(**tomllib.loads(header))
    entries = (*_summaries(regulation), *_principles(ethos, edition))
    if len({entry.id for entry in entries}) < len(entries):
        raise ValueError("Two entries of the corpus share an id.")
    for entry in entries:
        if unknown := entry.rules - regulation.queries.keys():
            raise ValueError(f"{entry.id} names rules that have no query: {sorted(unknown)}.")
    return Corpus(regulation.version, edition.version, regulation.queries, entries)


def _summaries(regulation: _Regulation) -> Iterator[Entry]:
    for provision in regulation.provisions:
        source = regulation.sources.get(provision.source)
        if source is None or not is_web_link(source.url):
            raise ValueError(f"{provision.id} has no source with a link.")
        yield Entry(
            id=provision.id,
            kind="summary",
            jurisdiction=source.jurisdiction,
            section=f"{source.title}, {provision.section}",
            # In the text itself, so that the label survives being exported or pasted.
            text=f"{_LABELS[source.basis]}: {provision.summary}",
            source_url=source.url,
            date=source.read,
            rules=provision.rules,
        )


def _principles(ethos: str, edition: _Edition) -> Iterator[Entry]:
    for section in ethos.split("\n## ")[1:]:
        if not (principle := _PRINCIPLE.fullmatch(section)):
            raise ValueError("Each section of the ethos needs a title, its rules and a text.")
        yield Entry(
            id="-".join(["ethos", *re.findall(r"\w+", principle["title"].lower())]),
            kind="ethos",
            jurisdiction=INTERNAL,
            section=f"Compliance ethos {edition.version}, {principle['title']}",
            text=" ".join(principle["text"].split()),
            source_url=None,
            date=edition.date,
            rules=frozenset(principle["rules"].split()),
        )
