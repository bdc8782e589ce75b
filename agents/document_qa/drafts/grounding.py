"""Finds the shortest quote that holds every figure of a finding. Without one it is dropped."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby, pairwise

from agents.catalogue.own_cards.quotes import joined_quotes
from agents.document_qa.drafts.finding import Finding
from agents.document_qa.drafts.quantities import SPELT_NUMBERS
from agents.document_qa.drafts.tidying import tidy
from agents.document_qa.drafts.vocabulary import has
from services.amounts.figures import Figure, figures
from services.text.words import words
from vectorstore.statements import CELL_SEPARATOR, Role, Row, Statement, without_marker

_LONGEST_QUOTE = 1500
_FARTHEST_BACK = 12
_NEAR = 2
_LONGEST_VALUE = 16


def quote_for(finding: Finding, statements: Sequence[Statement]) -> str | None:
    typed = [each.model_dump() for each in (finding.fact, finding.limit) if each]
    wanted = _figures_in(finding.summary) | set(_typed_figures(typed))
    first = statements[finding.clause.at]
    last = finding.last or finding.clause.at
    near = [at for at in finding.apart if last < at <= last + _NEAR]
    held = statements[finding.clause.at : max([last, *near]) + 1]
    own = [each for each in held if each.page == first.page]
    elsewhere = [*held[len(own) :], *(statements[at] for at in finding.apart if at not in near)]
    others = [
        (without_marker(_joined(list(run))), page)
        for (page, _block), run in groupby(elsewhere, lambda each: (each.page, each.block))
    ]
    for words_here in _quotes(own, finding.clause.at, statements):
        quote = joined_quotes([(words_here, first.page), *others])
        if len(quote) <= _LONGEST_QUOTE and _holds(quote, wanted):
            return quote
    return None


def quoted_words(statement: Statement) -> str:
    row = statement.row
    return CELL_SEPARATOR.join(cell for _heading, cell in _columns(row)) if row else statement.text


def headings_for(quote: str, first: Statement) -> str:
    """Empty unless the quote opens with that row, and each of its lines has the row's columns."""
    headings = [heading for heading, _cell in _columns(first.row)] if first.row else []
    fits = all(len(line.split(CELL_SEPARATOR)) == len(headings) for line in quote.splitlines())
    opens = quote.startswith(without_marker(quoted_words(first)))
    return CELL_SEPARATOR.join(headings) if any(headings) and fits and opens else ""


def _columns(row: Row) -> Iterator[tuple[str, str]]:
    """Words that are merged across come once. A short value that repeats stays in each column."""
    for cell, pairs in groupby(row.labelled, key=lambda pair: " ".join(pair[1].split())):
        headings = [" ".join(heading.split()) for heading, _cell in pairs]
        is_value = len(cell) <= _LONGEST_VALUE and has(r"\d|^{nil}|^(?:n\.?a|yes|no)\b|^-", cell)
        for heading in headings if is_value else [" / ".join(filter(None, headings))]:
            yield heading, cell


def _quotes(held: list[Statement], first: int, statements: Sequence[Statement]) -> Iterator[str]:
    """Its own statements, and then more and more of what stands above them on the page."""
    page = held[0].page
    yield without_marker(_joined(held))
    for at in range(first - 1, max(first - _FARTHEST_BACK, -1) - 1, -1):
        above = statements[at] if at >= 0 and statements[at].page == page else None
        if (row := held[0].row) and not (above and above.block == held[0].block):
            headings = CELL_SEPARATOR.join(dict.fromkeys(filter(None, row.headings)))
            held.insert(0, Statement(headings, page, held[0].block))
            yield _joined(held)
        if not above or above.role is Role.EXAMPLE:
            return
        held.insert(0, above)
        yield _joined(held)


def _joined(statements: Sequence[Statement]) -> str:
    text = quoted_words(statements[0])
    for before, statement in pairwise(statements):
        runs_on = before.block == statement.block and not statement.row
        text += (" " if runs_on else "\n") + quoted_words(statement)
    return text.strip()


def _holds(quote: str, wanted: set[Figure]) -> bool:
    """A table may give a figure's unit in its heading, so a bare number stands for any."""
    stated = _figures_in(quote) | _figures_in(tidy(quote))
    if has(r"{nil}|no\b|not applicable|lifetime", quote):
        stated.add(Figure(Decimal(0), ""))
    if has("per dollar", quote):
        stated.add(Figure(Decimal(1), ""))
    amounts = {figure.amount for figure in stated}
    return all(
        figure in stated or Figure(figure.amount, "") in stated
        if figure.unit
        else figure.amount in amounts
        for figure in wanted
    )


def _figures_in(text: str) -> set[Figure]:
    spelt = {SPELT_NUMBERS[word] for word in words(text) if word in SPELT_NUMBERS}
    # "Adani One" and "Capital One" are names.
    spelt -= {1} if not re.search(r"\bone\b|^One\b|[.:•] One\b", text) else set()
    return figures(text) | {Figure(Decimal(number), "") for number in spelt}


def _typed_figures(value: object) -> Iterator[Figure]:
    match value:
        case bool():
            return
        case Decimal() | int():
            yield Figure(Decimal(value), "")
        case dict():
            for key, inner in value.items():
                if key not in ("id", "ids", "group", "choose"):
                    yield from _typed_figures(inner)
        case list() | tuple():
            for inner in value:
                yield from _typed_figures(inner)
        case str():
            yield from figures(value) if " " in value else ()
