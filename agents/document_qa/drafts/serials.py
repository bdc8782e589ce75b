"""Takes the serial numbers out of a table that lost its grid, so that none is read as a figure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents.document_qa.drafts.vocabulary import has
from vectorstore.statements import Role, Statement

_BEFORE_A_NAME = re.compile(r"(?<!\S)(?<!Rs\. )(?<!Rs )(?<!INR )(?<!₹ )(\d{1,2}) (?=[A-Z][A-Za-z])")
_COUNTED = (
    r"^(?:{free}|domestic|international|(?:days?|months?|years?|lakhs?|lacs?|crores?|visits?)\b"
    r"|(?:\w+ ){0,2}(?:{rewards}|visits?|tickets?|rounds?) ?"
    r"(?:(?:for|per|on|is|are|a|every)\b|[=/(]))"
)
_NEAR = 12
_SHORTEST_SERIES = 3


def parted_at_serials(statements: Sequence[Statement]) -> list[list[Statement]]:
    """Each serial number is dropped, and opens a new part."""
    serials = _serials(statements)
    parts: list[list[Statement]] = [[]]
    for at, statement in enumerate(statements):
        start = 0
        for serial in serials.get(at, ()):
            if before := statement.text[start : serial.start()].strip():
                parts[-1].append(replace(statement, text=before))
            parts.append([])
            start = serial.end()
        parts[-1].append(replace(statement, text=statement.text[start:]) if start else statement)
    return parts


def _serials(statements: Sequence[Statement]) -> dict[int, list[re.Match[str]]]:
    """By their statements' places. They count upwards, though print may hide one."""
    series: list[list[tuple[int, re.Match[str]]]] = []
    latest: dict[int, list[tuple[int, re.Match[str]]]] = {}
    for at, found in _numbers_before_names(statements):
        number = int(found[1])
        earlier = (latest.get(number - step) for step in (1, 2))
        run = next((run for run in earlier if run and at - run[-1][0] <= _NEAR), None)
        if run is None:
            series.append(run := [])
        run.append((at, found))
        latest = {last: other for last, other in latest.items() if other is not run} | {number: run}
    serials: dict[int, list[re.Match[str]]] = {}
    counted = (each for run in series if len(run) >= _SHORTEST_SERIES for each in run)
    for at, found in sorted(counted, key=lambda each: each[1].start()):
        serials.setdefault(at, []).append(found)
    return serials


def _numbers_before_names(statements: Sequence[Statement]) -> Iterator[tuple[int, re.Match[str]]]:
    for at, statement in enumerate(statements):
        if not statement.row and statement.role in (Role.TERM, Role.HEADING, Role.FRAGMENT):
            for found in _BEFORE_A_NAME.finditer(statement.text):
                if not has(_COUNTED, statement.text[found.end() :]):
                    yield at, found
